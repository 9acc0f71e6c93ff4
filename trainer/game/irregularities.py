"""Mishaps at the table. The dealer stops and calls; the supervisor orders the house's remedy."""

from typing import Literal, cast

from trainer.game.clauses import Clause
from trainer.game.settings import Remedy, Settings

Mishap = Literal[
    "face_up_card",
    "unseen_card",
    "seen_card",
    "bank_overdraws",
    "bank_missed",
    "box_missed",
    "box_short",
    "shoe_runs_out",
]


def remedy(rules: Settings, mishap: Mishap) -> tuple[Remedy, Clause]:
    clause = Clause(f"irregular.{mishap.replace('_', '-')}")
    return cast(Remedy, getattr(rules, f"remedy_{mishap}")), clause
