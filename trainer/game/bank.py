"""The bank's hand: turning the hole card, drawing and stopping, and the ace table."""

from collections.abc import Sequence

from trainer.game import events as ev
from trainer.game.cards import DECK, HIGHEST_SOFT_DRAW, Card, Total, total
from trainer.game.clauses import Clause
from trainer.game.rulings import Step, Steps
from trainer.game.settings import Settings
from trainer.game.table import Hand, Table

ACE_TABLE_SECOND_CARDS = range(1, 6)
ACE_TABLE_THIRD_CARDS = range(1, 11)
_CARD_OF_VALUE = {card.value: card for card in DECK}


def draws_on(count: Total, rules: Settings) -> bool:
    if count.points <= rules.bank_draws_to:
        return True
    return count.soft and count.points == HIGHEST_SOFT_DRAW and rules.bank_draws_soft_17


def lowest_stand(rules: Settings) -> int:
    return rules.bank_draws_to + 1


def ace_table(rules: Settings) -> dict[tuple[int, int], bool]:
    """Whether the bank draws again, by the values of the two cards that follow its ace."""
    return {
        (second, third): draws_on(total(_CARD_OF_VALUE[v] for v in (1, second, third)), rules)
        for second in ACE_TABLE_SECOND_CARDS
        for third in ACE_TABLE_THIRD_CARDS
    }


def ace_table_cell(cards: Sequence[Card]) -> tuple[int, int] | None:
    if len(cards) == 3 and cards[0].is_ace and cards[1].value in ACE_TABLE_SECOND_CARDS:
        return cards[1].value, cards[2].value
    return None


def may_have_blackjack(table: Table) -> bool:
    """As far as anyone at the table can tell."""
    bank = table.bank
    if table.peeked or bank.is_shown:
        return bank.blackjack
    return not bank.cards or bank.cards[0].is_ace or bank.cards[0].is_ten


def due(table: Table, rules: Settings) -> Steps:
    bank = table.bank
    if bank.face_down:
        return (Step(ev.Reveal(ev.BANK), Clause.HOLE_CARD),)
    clause = Clause.BANK_DRAW
    if ace_table_cell(bank.cards) and rules.ace_table:
        clause = Clause.ACE_TABLE
    if not draws_on(bank.total, rules):
        return (Step(ev.Stop(ev.BANK, bank.total.bust), clause),)
    if any(map(in_play, table.hands())) or rules.bank_always_draws:
        return (Step(ev.Deal(ev.BANK), clause),)
    if may_have_blackjack(table) and any(map(_waits_on_a_blackjack, table.hands())):
        return (Step(ev.Deal(ev.BANK), Clause.NOTHING_LEFT),)
    return (Step(ev.Stop(ev.BANK), Clause.NOTHING_LEFT),)


def in_play(hand: Hand) -> bool:
    seen_to_bust = hand.total.bust and not hand.face_down
    if seen_to_bust or hand.blackjack or hand.said == "surrender":
        return False
    return bool(hand.unsettled("hand"))


def _waits_on_a_blackjack(hand: Hand) -> bool:
    return bool(hand.unsettled("insurance") or (hand.unsettled("hand") and not hand.total.bust))
