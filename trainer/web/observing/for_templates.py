"""What the observer's templates use, as `observing`."""

from functools import partial
from types import SimpleNamespace

from trainer.audit import rows as log
from trainer.drills.kit.why import spelled
from trainer.files.log_cells import LONGEST_NAME, LONGEST_NOTE
from trainer.files.log_words import STAFF
from trainer.game.cards import RANKS
from trainer.web.observing import wording
from trainer.web.visitor import spoken
from trainer.words import findings
from trainer.words import rows as row_words
from trainer.words.names import SUIT_NAMES

_OF_A_WAGER = ("bet", *log.OUTCOMES)
_OF_A_HAND = (*_OF_A_WAGER, *log.PLAYS, "deal", "deal-down", "reveal")
# The fields of a row, with the actions that may have them without needing them.
_OPTIONAL = {
    "seat": ("offer-cut", "cut", "ruling", "insurance-missed"),
    "hand": _OF_A_HAND,
    "backer": (*log.BETS, *log.OUTCOMES, *log.PLAYS),
    "staff": log.BY_STAFF,
    "wager": _OF_A_WAGER,
    "card": ("deal-down", "reveal", "burn"),
    "amount": ("pay", "take", "double", "forfeit", "hand-back"),
    "count": log.COUNTED,
}


def _fields_of(action: str) -> list[str]:
    needed = {"seat" if name == "box" else name for name in log.NEEDS[action]}
    return [name for name, actions in _OPTIONAL.items() if name in needed or action in actions]


FOR_TEMPLATES = SimpleNamespace(
    **{each.__name__: spoken(each) for each in (row_words.what, row_words.whose, row_words.told)},
    **{each.__name__: spoken(each) for each in (findings.title, findings.money)},
    in_full=spoken(partial(findings.in_full, spell=spelled)),
    summary=spoken(findings.summary),
    cells=lambda rows: [wording.cells_of(row) for row in rows],
    fields_of=_fields_of,
    log=log,
    ACTIONS=row_words.ACTIONS,
    GROUPS=row_words.GROUPS,
    TAPS=wording.TAPS,
    ADVICE=findings.ADVICE,
    RANKS=RANKS,
    SUIT_NAMES=SUIT_NAMES,
    STAFF=STAFF,
    LONGEST_NAME=LONGEST_NAME,
    LONGEST_NOTE=LONGEST_NOTE,
)
