"""Drills: each turns a rulebook, a seed and a case into a short run of questions."""

from trainer.drills import (
    absent,
    ace_table,
    bank,
    bets,
    burn_and_deal,
    chips,
    cut,
    insurance,
    irregularities,
    payouts,
    requests,
    results,
    sevens,
    shuffle,
    signals,
    totals,
)
from trainer.drills.kit.drill import Drill
from trainer.game.rulebook import Rulebook

# By chapter, in the order suggested to a beginner.
COURSE = {
    "cards": (shuffle.DRILL, cut.DRILL, burn_and_deal.DRILL, totals.DRILL),
    "play": (signals.DRILL, requests.DRILL, bank.DRILL, ace_table.DRILL),
    "money": (chips.DRILL, results.DRILL, payouts.DRILL, insurance.DRILL),
    "table": (bets.DRILL, absent.DRILL, sevens.DRILL, irregularities.DRILL),
}
DRILLS: dict[str, Drill] = {drill.skill: drill for drills in COURSE.values() for drill in drills}


def offered(book: Rulebook) -> list[Drill]:
    return [drill for drill in DRILLS.values() if drill.offered(book.settings)]


def drill_for(book: Rulebook, clause: str) -> Drill:
    """The drill that teaches the clause. Where two do, the one with fewer other things in it."""
    teaching = (drill for drill in offered(book) if clause in drill.clauses)
    return min(teaching, key=lambda drill: len(drill.clauses))
