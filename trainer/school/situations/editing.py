"""Change a situation. A change is kept at once, and only on top of the revision it was made to."""

from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import Connection

from trainer.game.events import Event
from trainer.game.rulebook import Rulebook
from trainer.play.builder import edits
from trainer.play.builder.layout import Layout
from trainer.play.builder.rehearsal import Rehearsal, lost_ticks
from trainer.school import RefusedError, School
from trainer.school.situations import shelf
from trainer.store import situations
from trainer.store.situations import Caption, Stored
from trainer.words.language import later

Edit = Callable[[Layout, Rulebook], Layout]


class OvertakenError(Exception):
    """The situation was changed elsewhere since this page was drawn. Nothing was changed."""


class Dropped(NamedTuple):
    """A tick whose step no longer arises."""

    round: int
    name: str
    was: Event | None


def _at(db: Connection, situation_id: int, revision: int) -> Stored:
    stored = shelf.held(db, situation_id)
    if stored.revision != revision:
        raise OvertakenError
    if stored.retired:
        raise RefusedError(later("This situation is retired. Restore it to change it."))
    return stored


def _save(school: School, db: Connection, stored: Stored, **changes: object) -> None:
    if not situations.change(db, stored, changed_at=school.now(), **changes):
        raise OvertakenError


def is_made(school: School, situation_id: int, key: str) -> bool:
    """The last change is the one that came with this key, so it has overtaken only itself."""
    with school.db.reading() as db:
        return situations.last_changed_by(db, situation_id, key)


def lay(
    school: School, situation_id: int, revision: int, edit: Edit, key: str | None = None
) -> list[Dropped]:
    with school.db.reading() as db:
        stored = _at(db, situation_id, revision)
    # Played outside the write lock: the revision still guards the save.
    book = school.book(stored.house)
    layout = edit(stored.layout, book)
    shelf.check_size(layout)
    lost = lost_ticks(layout, book)
    for number, name in lost:
        layout = edits.with_tick(layout, number, name, ticked=False)
    if layout != stored.layout:
        with school.db.writing() as db:
            _save(school, db, stored, layout=layout, change_key=key)
            situations.keep_for_undo(db, stored)
    return _as_they_were(stored.layout, layout, book, lost)


def _as_they_were(
    before: Layout, after: Layout, book: Rulebook, lost: list[tuple[int, str]]
) -> list[Dropped]:
    comparable = lost and len(before.rounds) <= len(after.rounds)
    steps = Rehearsal(before, book).steps() if comparable else ()
    events = {(step.round, step.name): step.moment.event for step in steps}
    return [Dropped(number, name, events.get((number, name))) for number, name in lost]


def undo(school: School, situation_id: int, revision: int, key: str | None = None) -> None:
    with school.db.writing() as db:
        stored = _at(db, situation_id, revision)
        if kept := situations.last_kept(db, situation_id):
            situations.forget_kept(db, situation_id, kept[0])
            _save(school, db, stored, layout=kept[1], change_key=key)


def caption(
    school: School, situation_id: int, revision: int, given: Caption, key: str | None = None
) -> None:
    shelf.check_caption(given)
    with school.db.writing() as db:
        stored = _at(db, situation_id, revision)
        if given != stored.caption:
            _save(school, db, stored, caption=given, change_key=key)
