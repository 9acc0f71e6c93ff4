"""What is told of the cards: their names, their sum, and those that are not seen."""

from collections.abc import Sequence

from trainer.game import events as ev
from trainer.game.cards import Card, total
from trainer.game.rulings import Note
from trainer.game.table import Table

_SUITS = str.maketrans({"c": "♣", "d": "♦", "h": "♥", "s": "♠", "T": "10"})


def spelled(cards: Sequence[Card]) -> str:
    return " ".join(map(str, cards)).translate(_SUITS)


def counted(cards: Sequence[Card]) -> Note:
    count = total(cards)
    aces = sum(card.is_ace for card in cards)
    if count.bust:
        code = "total-bust" if aces else "total-over"
    elif count.soft:
        code = "total-soft" if aces == 1 else "total-aces"
    else:
        code = "total-ace-low" if aces else "total"
    ranks = " + ".join(card.rank.replace("T", "10") for card in cards)
    return Note(code, {"cards": ranks, "total": count.points})


def unseen(chore: ev.Chore) -> ev.Chore:
    """The chore without the cards that it turned out to draw."""
    if isinstance(chore, ev.Burn):
        return ev.Burn(chore.count, chore.to)
    return ev.Deal(chore.seat, chore.hand, chore.down) if isinstance(chore, ev.Deal) else chore


def peeked(table: Table) -> list[Note]:
    """What the dealer has seen of a card that is still face down."""
    if not (table.peeked and table.bank.face_down):
        return []
    return [Note("peek-found-a-blackjack" if table.bank.blackjack else "peek-found-nothing")]
