"""Drills: each turns a rulebook, a seed and a case into a short run of questions."""

from trainer.drills import absent, ace_table, burn_and_deal, cut, shuffle
from trainer.drills.drill import Drill
from trainer.game.rulebook import Rulebook

DRILLS: dict[str, Drill] = {
    drill.skill: drill
    for drill in (shuffle.DRILL, cut.DRILL, burn_and_deal.DRILL, absent.DRILL, ace_table.DRILL)
}


def offered(book: Rulebook) -> list[Drill]:
    return [drill for drill in DRILLS.values() if drill.offered(book.settings)]
