"""A log's rows, in few enough words for a button."""

from collections.abc import Sequence

from trainer.audit.rows import BY_STAFF, COUNTED, Row
from trainer.drills.kit.why import spelled
from trainer.game.events import BANK
from trainer.words import names
from trainer.words.language import Language, later
from trainer.words.places import place

# Every action of the log, by the part of the game that it belongs to.
GROUPS = {
    later("Cards dealt"): {
        "deal": later("Card"),
        "deal-down": later("Face down"),
        "reveal": later("Card turned"),
        "burn": later("Burn"),
        "peek": later("Peek"),
    },
    later("Players' requests"): {
        "hit": later("Asks for a card"),
        "stand": later("Stands"),
        "double": later("Doubles"),
        "split": later("Splits"),
        "surrender": later("Surrenders"),
        "even-money": later("Even money"),
        "touch": later("Touches the cards"),
        "advise": later("A backer advises"),
        "appeal": later("Disputes the ruling"),
    },
    later("Bets and payments"): {
        "bet": later("Bet placed"),
        "pay": later("Pay"),
        "take": later("Take"),
        "push": later("Push"),
        "change-bet": later("Bet changed"),
        "spoken-bet": later("Bet by word of mouth"),
        "no-consent": later("Bet behind without consent"),
        "absent": later("Rides for an absent holder"),
        "back": later("The holder is back"),
        "forfeit": later("Withdrawn to the bank"),
        "hand-back": later("Handed back"),
    },
    later("Irregularities and rulings"): {
        "ruling": later("Supervisor's ruling"),
        "dead": later("Dead hand"),
        "void": later("Round void"),
        "insurance-missed": later("Insurance not offered"),
        "face-up-card": later("Card face up in the shoe"),
        "unseen-card": later("Card drawn in error, unseen"),
        "seen-card": later("Card drawn in error, seen"),
        "shoe-runs-out": later("The shoe runs out"),
    },
    later("Making up the shoe"): {
        "shoe": later("New shoe"),
        "hand-over": later("Cards handed over"),
        "count": later("Counted"),
        "wash": later("Washed"),
        "fan": later("Fanned"),
        "fan-up": later("Fanned, faces up"),
        "shuffle": later("Shuffled"),
        "comb": later("Combed"),
        "seated": later("Player seated"),
        "offer-cut": later("Cut offered"),
        "decline": later("Cut declined"),
        "authorise": later("Cut authorised"),
        "cut": later("Cut made"),
        "marker": later("Last-round card placed"),
    },
    later("The table"): {
        "change-dealer": later("Change of dealer"),
        "min": later("Minimum"),
        "max": later("Maximum"),
        "chip": later("Smallest chip"),
        "jackpot-stake": later("Jackpot stake"),
        "pool": later("Jackpot meter"),
    },
}
ACTIONS = {action: name for group in GROUPS.values() for action, name in group.items()}


def whose(lang: Language, row: Row) -> str:
    if row.who and row.action in BY_STAFF:
        return place(lang, row.who)
    if not row.seat:
        return "" if row.seat is None else names.spot_name(lang, str(BANK))
    return names.spot_name(lang, f"{row.seat}/{row.hand}/{row.wager}/{row.who or ''}")


def what(lang: Language, row: Row) -> str:
    amount = "" if row.amount is None else lang.show(row.amount)
    card = spelled([row.card]) if row.card else ""
    figure = f"({amount})" if amount and row.action in COUNTED else amount
    return " ".join(filter(None, (lang.say(ACTIONS[row.action]), card, figure)))


def told(lang: Language, rows: Sequence[Row]) -> str:
    return "; ".join(": ".join(filter(None, (whose(lang, r), what(lang, r)))) for r in rows)
