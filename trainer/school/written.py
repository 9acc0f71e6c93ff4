"""The pit boss's bank of written questions."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection

from trainer.files.faults import fault
from trainer.files.questions.checks import UnfitError, checked, read_tags
from trainer.files.questions.gift import read_gift
from trainer.files.questions.gift_export import write_gift
from trainer.files.questions.reading import Found
from trainer.questions.written import Written
from trainer.school import NotFoundError, RefusedError, School
from trainer.school.paging import Page, page_of
from trainer.store import history, people
from trainer.store import written as bank
from trainer.store.people import Person
from trainer.store.written import Revision, Stored
from trainer.words.language import later

PAGE = 50


class Filter(NamedTuple):
    words: str = ""
    tag: str = ""
    retired: bool = False


class Listing(NamedTuple):
    questions: list[Stored]
    page: Page
    tags: dict[str, int]


class Prospect(NamedTuple):
    """A question of a file, and how it stands with the bank."""

    found: Found
    held_as: int | None  # the bank's question that is, or once was, this one
    repeats: int | None  # an earlier line
    worded_like: int | None

    @property
    def is_new(self) -> bool:
        return not self.held_as and not self.repeats


class Imported(NamedTuple):
    ids: list[int]  # of those that were there already too
    added: int


class ChangedMeanwhileError(RefusedError):
    def __init__(self) -> None:
        super().__init__(
            later(
                "Somebody changed this question while you were editing, so yours is not saved. "
                "Theirs is under Revisions. Save again to put yours in its place."
            )
        )


def _ids(db: Connection, wanted: Filter) -> list[int]:
    return bank.ids_found(db, wanted.words, wanted.tag, retired=wanted.retired)


def listing(school: School, wanted: Filter, page_number: int) -> Listing:
    with school.db.reading() as db:
        ids = sorted(_ids(db, wanted), reverse=True)
        page = page_of(len(ids), PAGE, page_number)
        shown = ids[page.rows]
        held = bank.by_ids(db, shown)
        return Listing([held[each] for each in shown], page, bank.tags(db))


def tags_in_use(school: School) -> dict[str, int]:
    with school.db.reading() as db:
        return bank.tags(db)


def _existing(db: Connection, question_id: int) -> Stored:
    found = bank.by_ids(db, [question_id])
    if not found:
        raise NotFoundError
    return found[question_id]


def find(school: School, question_id: int) -> Stored:
    with school.db.reading() as db:
        return _existing(db, question_id)


def revisions(school: School, question_id: int) -> list[tuple[Revision, Person | None]]:
    """Newest first, each with who made it."""
    with school.db.reading() as db:
        made = bank.revisions_of(db, question_id)
        editors = {editor: people.by_id(db, editor) for editor in {each.editor_id for each in made}}
        return [(each, editors[each.editor_id]) for each in made]


def _add_tags(db: Connection, added: Iterable[tuple[int, Iterable[str]]]) -> int:
    wanted: dict[int, set[str]] = {}
    for question_id, tags in added:
        wanted.setdefault(question_id, set()).update(tags)
    held = bank.tags_of(db, wanted)
    merged = cache(read_tags)  # most questions of a file have the same ones
    changed = {n: merged((*held[n], *new)) for n, new in wanted.items() if new - set(held[n])}
    bank.set_tags(db, changed)
    return len(changed)


def add(school: School, author: Person, question: Written, tags: Iterable[str] = ()) -> Imported:
    """A question that the bank has already is not added again; it takes the tags, and is in use."""
    prepared, tags = bank.prepared(checked(question)), read_tags(tags)
    with school.db.writing() as db:
        held = list(bank.holding(db, [prepared.digest], ever=False).values())
        ids = held or bank.add(db, [prepared], author.id, school.now())
        bank.set_retired(db, held, False)
        _add_tags(db, [(ids[0], tags)])
        return Imported(ids, 0 if held else 1)


def edit(
    school: School,
    editor: Person,
    question_id: int,
    version: int,
    question: Written,
    tags: Iterable[str],
) -> Stored:
    """Any change but of tags makes a new revision."""
    question, tags = checked(question), read_tags(tags)
    with school.db.writing() as db:
        was = _existing(db, question_id)
        if (was.question, was.tags) == (question, tags):  # as on the second of two clicks
            return was
        if was.version != version:
            raise ChangedMeanwhileError
        if was.question != question and not bank.revise(db, was, question, editor.id, school.now()):
            raise ChangedMeanwhileError
        if was.tags != tags:
            bank.set_tags(db, {question_id: tags})
        return _existing(db, question_id)


def _chosen(db: Connection, which: Filter | Sequence[int]) -> list[int]:
    return _ids(db, which) if isinstance(which, Filter) else list(bank.by_ids(db, which))


def tag(school: School, which: Filter | Sequence[int], tags: Iterable[str], on: bool) -> int:
    """Put the tags on, or take them off. Gives how many questions changed."""
    tags = read_tags(tags)
    if not tags:
        raise UnfitError(later("Type the tag first."))
    with school.db.writing() as db:
        ids = _chosen(db, which)
        if on:
            return _add_tags(db, ((each, tags) for each in ids))
        held = {n: own for n, own in bank.tags_of(db, ids).items() if set(own) & set(tags)}
        bank.set_tags(db, {n: tuple(set(own) - set(tags)) for n, own in held.items()})
        return len(held)


def retire(school: School, actor: Person, which: Filter | Sequence[int], retired: bool) -> int:
    with school.db.writing() as db:
        ids = bank.set_retired(db, _chosen(db, which), retired)
        if ids:
            kind = "questions-retired" if retired else "questions-restored"
            history.record(db, school.now(), actor.id, kind, questions=ids)
        return len(ids)


def export_gift(school: School, which: Filter | Sequence[int]) -> str:
    with school.db.reading() as db:
        held = bank.by_ids(db, _chosen(db, which))
    return write_gift((held[each].question, held[each].tags) for each in sorted(held))


def prospects(school: School, found: Sequence[Found]) -> list[Prospect]:
    digests = [bank.digest(each.question) for each in found]
    stems = [bank.stem(each.question) for each in found]
    with school.db.reading() as db:
        held, alike = bank.holding(db, digests, ever=True), bank.worded_alike(db, stems)
    first: dict[str, int] = {}
    listed = []
    for each, digest, stem in zip(found, digests, stems, strict=True):
        listed.append(Prospect(each, held.get(digest), first.get(digest), alike.get(stem)))
        first.setdefault(digest, each.line)
    return listed


def import_found(
    school: School, author: Person, found: Sequence[Found], tags: Iterable[str] = ()
) -> Imported:
    """Those that the bank has, or had before an edit, only take the tags."""
    tags = read_tags(tags)
    prepared = [bank.prepared(each.question) for each in found]
    digests = [each.digest for each in prepared]
    with school.db.writing() as db:
        ids = bank.holding(db, digests, ever=True)
        new: dict[str, bank.Prepared] = {}
        for each in prepared:
            if each.digest not in ids:
                new.setdefault(each.digest, each)
        ids.update(zip(new, bank.add(db, [*new.values()], author.id, school.now()), strict=True))
        _add_tags(db, ((ids[d], (*tags, *f.tags)) for d, f in zip(digests, found, strict=True)))
        if new:
            history.record(db, school.now(), author.id, "questions-imported", added=len(new))
        return Imported([ids[digest] for digest in dict.fromkeys(digests)], len(new))


def import_gift(
    school: School, author: Person, text: str, tags: Iterable[str] = (), language: str = "en"
) -> list[int]:
    """The ids, in the text's order. With no preview to show it, any problem refuses the whole."""
    reading = read_gift(Path("GIFT"), text, language)
    for line, (message, values), _ in reading.problems:
        raise fault(reading.path, line, message, **values)
    return import_found(school, author, reading.found, tags).ids
