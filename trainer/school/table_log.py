"""A practice table's rounds as a table log."""

from collections.abc import Iterator, Sequence
from datetime import datetime, tzinfo

from msgspec.structs import replace

from trainer.audit.rows import PRACTICE_TABLE, Row, rows_of
from trainer.game import events as ev
from trainer.school import NotFoundError, RefusedError, School
from trainer.school.records import open_sitting
from trainer.store import table_logs
from trainer.store.people import Person
from trainer.store.sittings import TABLE, Mode
from trainer.words.language import later


def rows(school: School, viewer: Person, sitting_id: int) -> list[Row]:
    """Only rounds that were cleared: a part of one would audit as a log with rows missing."""
    with school.db.snapshot() as db:
        sitting, trainee, attempt = open_sitting(school, db, viewer, sitting_id)
        running = attempt and not attempt.ended_at
        if sitting.activity != TABLE or running:
            raise NotFoundError
        if sitting.mode == Mode.AUDITION and not sitting.finished:
            raise NotFoundError
        events = table_logs.events_of(db, sitting_id)
    if events is None:
        raise RefusedError(later("This shoe was begun before the table kept a log."))
    ends = [n for n, (_, event) in enumerate(events, 1) if isinstance(event, ev.Clear)]
    if not ends:
        raise RefusedError(later("No round was dealt to its end, so there is no log."))
    return list(_timed(events[: ends[-1]], trainee.name, school.local_now().tzinfo))


def _timed(
    events: Sequence[tuple[datetime, ev.Event]], dealer: str, zone: tzinfo | None
) -> Iterator[Row]:
    time = ""

    def one_by_one() -> Iterator[ev.Event]:
        nonlocal time
        for moment, event in events:
            time = f"{moment.astimezone(zone):%Y-%m-%d %H:%M:%S}"
            yield event

    # Rows are made as events are read, so `time` is that of each row's own event.
    untimed = rows_of(one_by_one(), table=PRACTICE_TABLE, dealer=dealer)
    return (replace(row, time=time) for row in untimed)
