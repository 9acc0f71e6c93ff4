"""The opening deal, up to the moment when the first box is asked."""

from functools import cache

from trainer.game import events as ev
from trainer.game import insurance
from trainer.game.cards import Card
from trainer.game.clauses import Clause
from trainer.game.rulings import Step, Steps
from trainer.game.settings import Settings
from trainer.game.table import Table


def due(table: Table, rules: Settings) -> Steps:
    bank = table.bank
    short = None
    for box in table.boxes.values():
        if not box.received:
            return card_for(box.seat)
        if short is None and len(box.received) == 1:
            short = box
    if not bank.cards:
        return card_for(ev.BANK)
    if short:
        offers = insurance.first_ace_offers(table, rules)
        return offers or card_for(short.seat)
    if len(bank.cards) == 1 and rules.hole_card:
        return (Step(ev.Deal(ev.BANK, down=True), Clause.HOLE_CARD),)
    return insurance.table_offer(table, rules) or _peek_due(table, rules)


@cache
def card_for(seat: int, hand: int = 1, clause: Clause = Clause.DEAL_ORDER) -> Steps:
    """A card, face up: the commonest step, so each is made only once."""
    return (Step(ev.Deal(seat, hand), clause),)


def _peek_due(table: Table, rules: Settings) -> Steps:
    if table.bank.face_down and peeks_under(table.bank.cards[0], rules):
        return (Step(ev.Peek(), Clause.PEEK),)
    return ()


def peeks_under(shown: Card, rules: Settings) -> bool:
    return (shown.is_ace and rules.peek != "no") or (shown.is_ten and rules.peek == "ace-or-ten")
