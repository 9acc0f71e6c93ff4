"""How often things happen at the table. A busy night makes the rare things common."""

from random import Random

from trainer.shift.state import Shift

# On a quiet night, and on a busy one.
_RATES = {
    "odd bet": (0.05, 0.15),
    "walk away": (0.02, 0.1),
    "come back": (0.25, 0.25),
    "jackpot": (0.25, 0.6),
    "behind": (0.02, 0.35),
    "late bet": (0.03, 0.2),
    "insure": (0.25, 0.8),
    "even money": (0.6, 0.8),
    "surrender": (0.3, 0.6),
    "double for less": (0.2, 0.4),
    "mischief": (0.03, 0.12),
    "signal": (0.4, 0.4),
    "decline the cut": (0.3, 0.5),
    "shallow cut": (0.15, 0.4),
    "telling card": (0.0, 0.45),
}


def happens(shift: Shift, rng: Random, what: str) -> bool:
    return rng.random() < _RATES[what][shift.options.busy]
