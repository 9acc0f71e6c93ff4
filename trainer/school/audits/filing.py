"""File what an observer recorded."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict, replace
from sqlalchemy import Connection

from trainer.audit.rows import Row
from trainer.files.audited.summary import Entry, Share, Summary
from trainer.files.audited.summing import MOST_MISTAKES, summarise
from trainer.files.faults import BadFileError
from trainer.files.log_cells import LONGEST_NOTE
from trainer.game.rulebook import Rulebook
from trainer.school import NotFoundError, RefusedError, School, sight
from trainer.school.audits.names import known_to
from trainer.store.audits import filing
from trainer.store.people import Person, Role
from trainer.words.language import later

LONGEST_TITLE, MOST_ROUNDS = 80, 100_000


class Heading(Struct, frozen=True):
    source: filing.Source
    rulebook_version_id: int
    title: str
    day: date


def check(db: Connection, supervisor: Person, dealer_id: int | None, title: str) -> None:
    if Role.SUPERVISOR not in supervisor.roles:
        raise NotFoundError
    if dealer_id and sight.own_trainee(db, supervisor, dealer_id).erased_at:
        raise RefusedError(later("This person has been erased."))
    if len(title) > LONGEST_TITLE:
        raise RefusedError(later("Give a title of up to %(n)s characters."), n=LONGEST_TITLE)


def add(
    school: School,
    db: Connection,
    supervisor: Person,
    heading: Heading,
    summary: Summary,
    dealer_id: int | None,
    once: str,
) -> int:
    """`dealer_id` dealt the rounds for which the log names nobody."""
    check(db, supervisor, dealer_id, heading.title)
    if summary.practice:  # a record holds only real dealing
        heading, dealers = replace(heading, source="practice"), dict.fromkeys(summary.shares)
    else:
        names = known_to(db, supervisor)
        dealers = {name: names.match(name) if name else dealer_id for name in summary.shares}
    filed = {"uploader_id": supervisor.id, "filed_at": school.now(), "once": once}
    return filing.add(db, summary, dealers, **asdict(heading), **filed)


def _file_once(
    school: School,
    supervisor: Person,
    heading: Heading,
    summary: Summary,
    dealer_id: int | None,
    once: str,
) -> int:
    once = f"{supervisor.id}:{once}"
    with school.db.writing() as db:
        if earlier := filing.first_with(db, "once", once):
            return earlier.id
        same = filing.first_with(db, "digest", summary.digest) if summary.digest else None
        if same and same.source == "upload" and same.uploader_id == supervisor.id:
            return same.id  # they downloaded the recording's log, and uploaded it first
        return add(school, db, supervisor, heading, summary, dealer_id, once)


def file_rows(
    school: School,
    supervisor: Person,
    book_version_id: int,
    rows: Sequence[Row],
    dealer_id: int | None,
    title: str,
    once: str,
    day: date | None = None,
    logged_as: str = "",
) -> int:
    """Gives the audit's id: the same one for the same `once`. Lines are counted under a header.

    `logged_as` is how the rows name `dealer_id`, whoever else has that name.
    """
    numbered = (replace(row, line=line) for line, row in enumerate(rows, start=2))
    try:
        summary = summarise(Path(), numbered, school.version(book_version_id))
    except BadFileError as error:
        raise RefusedError(error.cause[0], **error.cause[1]) from error
    shares = {"" if name == logged_as else name: each for name, each in summary.shares.items()}
    summary = replace(summary, shares=shares)
    heading = Heading("observed", book_version_id, title, day or school.local_now().date())
    return _file_once(school, supervisor, heading, summary, dealer_id, once)


def _noted(book: Rulebook, number: int, clause: str, note: str) -> Entry:
    """Which sentence was broken is not known, so it is advice only if all of them are assumed."""
    if clause not in book.clauses:
        raise NotFoundError(clause)
    assumed = all(book.assumes(*line.settings) for line in book.clauses[clause].lines)
    return Entry("advice" if assumed else "mistake", clause, str(number), note=note[:LONGEST_NOTE])


def file_tally(
    school: School,
    supervisor: Person,
    book_version_id: int,
    rounds: int,
    faults: Sequence[tuple[int, str, str]],
    dealer_id: int | None,
    title: str,
    once: str,
    day: date | None = None,
) -> int:
    """As `file_rows`, for rounds that were only counted. A fault is its round, clause and note."""
    if rounds < 1:
        raise RefusedError(later("The log has no rounds, so nothing was checked."))
    if rounds > MOST_ROUNDS or len(faults) > MOST_MISTAKES:
        message = later("A count takes up to %(rounds)s rounds and %(faults)s mistakes.")
        raise RefusedError(message, rounds=MOST_ROUNDS, faults=MOST_MISTAKES)
    book = school.version(book_version_id)
    entries = [_noted(book, *fault) for fault in faults]
    share = Share(rounds, advice=sum(each.kind == "advice" for each in entries), entries=entries)
    heading = Heading("tally", book_version_id, title, day or school.local_now().date())
    return _file_once(school, supervisor, heading, Summary({"": share}), dealer_id, once)
