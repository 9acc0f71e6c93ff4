"""The facts that explain a step, and how they bear on it. The rule itself is in the step's clause.

Nothing here decides: each function is given what the engine ruled.
"""

from trainer.drills.kit.why.cards import counted, peeked, spelled, unseen
from trainer.drills.kit.why.payments import why_no_prize
from trainer.drills.kit.why.requests import measured, ruled, why_ruled
from trainer.drills.kit.why.steps import why_due, why_instead

__all__ = [
    "counted",
    "measured",
    "peeked",
    "ruled",
    "spelled",
    "unseen",
    "why_due",
    "why_instead",
    "why_no_prize",
    "why_ruled",
]
