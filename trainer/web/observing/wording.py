"""An observer's taps: the cells that a button carries, and what one that was made says."""

from trainer.audit.rows import Row
from trainer.game.events import BANK
from trainer.game.money import exact
from trainer.game.rulebook import Rulebook
from trainer.school.observing.recordings import rows_in
from trainer.school.observing.tapping import Cells
from trainer.store.observations import StoredTap
from trainer.words.language import Language, later
from trainer.words.rows import told

TAPS = {
    "same-bets": later("Same bets again"),
    "next-round": later("Next round"),
    "round": later("Round counted"),
}


def cells_of(row: Row) -> Cells:
    amount = "" if row.amount is None else exact(row.amount).removesuffix(".00")
    seat = "bank" if row.seat == BANK else str(row.seat or "")
    return Cells(row.action, seat, str(row.hand), row.who or "", row.wager, amount=amount)


def tap_told(lang: Language, book: Rulebook, tap: StoredTap) -> str:
    if tap.clause:
        text = book.clauses[tap.clause].title[lang.code]
    else:
        text = told(lang, rows_in(tap)) or lang.say(TAPS.get(tap.kind, TAPS["next-round"]))
    return f"{text} ({tap.note})" if tap.note else text
