"""A finding's round on the drawn table: just before the finding, or after any of its rows."""

from collections.abc import Sequence

from msgspec.structs import replace

from trainer.audit.auditor import Auditor
from trainer.audit.findings import Finding
from trainer.audit.rows import BY_STAFF, Row
from trainer.files import log_words
from trainer.game.events import BANK
from trainer.game.rulebook import Rulebook
from trainer.questions.scene import Scene
from trainer.web.felt import View
from trainer.web.visitor import lang


def _after(book: Rulebook, rows: Sequence[Row]) -> Scene:
    auditor = Auditor(book)
    for row in rows:
        auditor.feed(row)
    return auditor.scene(rows[-1].table)


def drawn(
    book: Rulebook, finding: Finding, rows: Sequence[Row], upto: int | None
) -> tuple[Scene, View]:
    """`upto` counts the rows that have been played."""
    assert finding.scene
    scene, seat = finding.scene, finding.seat
    if upto:
        # The limits and the meter may have been given rounds earlier.
        scene = replace(_after(book, rows[:upto]), limits=scene.limits, pool=scene.pool)
        seat = rows[upto - 1].seat
    if seat and seat <= len(scene.seats) and scene.seats[seat - 1].hands:
        scene = replace(scene, focus=seat)
    at_fault = seat is not None and (not upto or rows[upto - 1].line == finding.line)
    return scene, View(set(), set(), {str(seat)} if at_fault else set(), [])


def word(known: dict[str, tuple[str, ...]], name: str) -> str:
    return log_words.word(lang(), known, name)


def cells(row: Row) -> tuple[str, str, str]:
    """The action, whose it is, and its card or amount, in the words of a log."""
    whose = (
        word(log_words.BANK, "bank") if row.seat == BANK else row.seat,
        row.hand > 1 and lang().say("hand %(n)s", n=row.hand),
        word(log_words.STAFF, row.who) if row.who and row.action in BY_STAFF else row.who,
        row.wager != "hand" and word(log_words.WAGERS, row.wager),
    )
    what = (row.card and str(row.card), row.amount is not None and lang().show(row.amount))
    return (
        word(log_words.ACTIONS, row.action),
        " · ".join(str(each) for each in whose if each),
        " · ".join(str(each) for each in what if each),
    )
