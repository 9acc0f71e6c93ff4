"""A finding's round on the drawn table: just before the finding, or after any of its rows."""

from collections.abc import Sequence

from msgspec.structs import replace

from trainer.audit.auditor import Auditor
from trainer.audit.findings import Finding
from trainer.audit.rows import Row
from trainer.game.rulebook import Rulebook
from trainer.questions.scene import Scene
from trainer.web.felt import View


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
