"""A casino's own house: copied or imported, changed as a draft, and published."""

import re
from itertools import chain, count
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from trainer.files.rulebook_drafts import Draft
from trainer.files.rulebooks import HOUSES, shipped
from trainer.game.rulebook import Rulebook, Text
from trainer.school import NotFoundError, RefusedError, School
from trainer.store import history, houses, rulebooks
from trainer.store.houses import House
from trainer.store.people import Person
from trainer.words.language import later

MOST_HOUSES = 50
STALE = later(
    "Somebody saved a change while you had this page open, so nothing was done. "
    "The page now shows their change too: check it, and try again."
)


class Editing(Struct, frozen=True):
    """A house as its pit boss has it: the draft, or else the version that a change starts from."""

    house: House
    draft: Draft

    @property
    def book(self) -> Rulebook:
        return self.draft.book


def everything(school: School) -> list[Editing]:
    with school.db.reading() as db:
        return [_editing(school, house) for house in houses.own(db)]


def find(school: School, house: str) -> Editing:
    with school.db.reading() as db:
        return _found(school, db, house)


def copy(school: School, version_id: int, name: Text) -> str:
    with school.db.writing() as db:
        book = replace(school.version(version_id), summary=Text("", ""), version=1)
        return add(school, db, Draft(book, version_id), name).id


def bring_in(school: School, book: Rulebook, name: Text | None = None) -> str:
    """A file's house as a new draft: as it is, or under another name."""
    with school.db.writing() as db:
        return add(school, db, Draft(replace(book, version=1) if name else book), name).id


def add(school: School, db: Connection, draft: Draft, name: Text | None) -> House:
    """A new `name` brings a new id. Asked twice for the same house, it makes one."""
    own = [_editing(school, house) for house in houses.own(db)]
    book = replace(draft.book, name=name or draft.book.name)
    for each in own:
        if each.book == replace(book, id=each.book.id if name else book.id):
            return each.house
    taken = {*HOUSES, *(each.house.id for each in own)}
    if name:
        book = replace(book, id=_free_id(name, taken))
    if book.id in taken:
        raise RefusedError(later("The house in this file is here already."))
    _check_name(book, own)
    if len(own) >= MOST_HOUSES:
        raise RefusedError(later("A casino can have %(most)s houses at most."), most=MOST_HOUSES)
    return houses.add(db, replace(draft, book=book))


def change(school: School, house: str, revision: int, draft: Draft) -> None:
    """Changes the draft, or begins one. Shipped houses are not found here."""
    with school.db.writing() as db:
        editing = _found(school, db, house)
        if draft == editing.draft:
            return
        if draft.book.name != editing.book.name:
            _check_name(draft.book, [_editing(school, each) for each in houses.own(db)])
        changed_back = editing.house.version_id and draft.book == _current(school, editing.house)
        _save(db, replace(editing.house, draft=None if changed_back else draft, revision=revision))


def replace_draft(school: School, book: Rulebook, revision: int) -> None:
    draft = find(school, book.id).draft
    change(school, book.id, revision, draft.becoming(replace(book, version=draft.book.version)))


def discard(school: School, house: str, revision: int, current: int | None = None) -> None:
    """A house that was never published goes with its draft. `current` is as for `publish`."""
    with school.db.writing() as db:
        for found in houses.own(db, house):
            if current not in (None, found.version_id or 0):
                raise RefusedError(later("Somebody has published this draft meanwhile."))
            if found.draft:
                _save(db, replace(found, draft=None, revision=revision))
            if not found.version_id:
                houses.remove(db, house)


def publish(
    school: School, person: Person, house: str, revision: int, current: int | None = None
) -> int:
    """`current` is the id of the version in force when the draft was shown, or 0 for none."""
    with school.changing_houses() as db:
        found = _found(school, db, house).house
        if found.draft is None and found.version_id == current:
            raise RefusedError(later("Somebody has discarded this draft, so nothing is published."))
        return publish_in(school, db, person, replace(found, revision=revision))


def publish_in(school: School, db: Connection, person: Person, house: House) -> int:
    """The id of the new version, or of the current one if there is no draft."""
    if house.draft is None:
        assert house.version_id
        return house.version_id
    if house.draft.flagged:
        raise RefusedError(later("Look at the flagged wording before you publish."))
    number = max(house.draft.book.version, rulebooks.last_number(db, house.id) + 1)
    version_id = rulebooks.keep(db, replace(house.draft.book, version=number))
    _save(db, replace(house, version_id=version_id, draft=None))
    details = {"house": house.id, "version": number, "version_id": version_id}
    history.record(db, school.now(), person.id, "rules", None, **details)
    return version_id


def _save(db: Connection, house: House) -> None:
    if not houses.save(db, house):
        raise RefusedError(STALE)


def _found(school: School, db: Connection, house: str) -> Editing:
    for found in houses.own(db, house):
        return _editing(school, found)
    raise NotFoundError(house)


def _current(school: School, house: House) -> Rulebook:
    assert house.version_id
    return school.version(house.version_id)


def _editing(school: School, house: House) -> Editing:
    return Editing(house, house.draft or Draft(_current(school, house), house.version_id))


def _check_name(book: Rulebook, own: list[Editing]) -> None:
    """Choosers show nothing but the name."""
    others = chain(map(shipped, HOUSES), (each.book for each in own))
    names = (other.name for other in others if other.id != book.id)
    if any(
        name[code].casefold() == book.name[code].casefold()
        for name in names
        for code in ("en", "es")
    ):
        raise RefusedError(later("Another house has that name. Choose a different one."))


def _free_id(name: Text, taken: set[str]) -> str:
    letters = normalize("NFKD", name.en).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall(r"[a-z0-9]+", letters))[:32].rstrip("-") or "house"
    return next(
        each for each in chain([stem], (f"{stem}-{n}" for n in count(2))) if each not in taken
    )
