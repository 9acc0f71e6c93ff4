"""Mishaps at the table. The dealer stops and calls; the supervisor orders the house's remedy."""

from typing import Literal, get_args

from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.settings import Remedy, Settings, applies, listed_values
from trainer.game.table import Table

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
# These have a remedy only if the house sets one.
OpenMishap = Literal[
    "empty_box",
    "card_after_stand",
    "insurance_missed",
    "burn_missed",
    "hole_card_shown",
    "wrong_payment",
    "bet_changed",
]
AnyMishap = Mishap | OpenMishap
UNSET = "unset"


def can_happen(rules: Settings, mishap: AnyMishap) -> bool:
    return applies(f"remedy_{mishap}", rules)


def remedy(rules: Settings, mishap: AnyMishap) -> tuple[str | None, Clause]:
    cure = getattr(rules, f"remedy_{mishap}")
    return None if cure == UNSET else cure, Clause(f"irregular.{mishap.replace('_', '-')}")


def may_void(rules: Settings, mishap: AnyMishap) -> bool:
    """The house voids the round for it, or leaves that open to the supervisor."""
    cure, _ = remedy(rules, mishap)
    return "void-round" in ((cure,) if cure else listed_values(f"remedy_{mishap}"))


def running_out(table: Table, rules: Settings, wanted: int) -> ev.ShoeRunsOut | None:
    """What comes of wanting more cards than the shoe has left. None while it has enough."""
    shoe = table.shoe
    if not shoe.decks or shoe.drawn + wanted <= shoe.size:
        return None
    too_few_discards = len(table.cards()) + wanted > shoe.size
    return ev.ShoeRunsOut(void=too_few_discards or rules.remedy_shoe_runs_out == "void-round")


def remedies(rules: Settings) -> tuple[str, ...]:
    """What a dealer of this house chooses among: each remedy that it has set, and its rivals."""
    rivals = (
        cure
        for mishap in get_args(OpenMishap)
        if can_happen(rules, mishap) and remedy(rules, mishap)[0]
        for cure in listed_values(f"remedy_{mishap}")
        if cure != UNSET
    )
    return tuple(dict.fromkeys((*get_args(Remedy), *map(str, rivals))))
