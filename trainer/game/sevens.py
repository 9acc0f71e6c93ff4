"""The sevens jackpot: which line a box has made, and what it pays."""

from decimal import Decimal

from trainer.game.cards import Card
from trainer.game.money import in_whole_chips
from trainer.game.settings import Settings
from trainer.game.table import Box, Table


def _leading_sevens(cards: list[Card]) -> list[Card]:
    others = (position for position, card in enumerate(cards) if card.rank != "7")
    return cards[: next(others, len(cards))]


def cards_that_count(box: Box) -> list[Card]:
    """The first three that the box received, whichever hands they are in."""
    return box.received[:3]


def draws_on_the_pool(box: Box) -> bool:
    return len(_leading_sevens(cards_that_count(box))) == 3


def winning_run(box: Box, rules: Settings) -> list[Card]:
    """The sevens that win a prize: two, three or none."""
    if len(box.received) < 2 or box.received[1].rank != "7":  # every run takes in the second card
        return []
    run = _leading_sevens(cards_that_count(box))
    if len(run) < 2:
        run = _leading_sevens(cards_that_count(box)[1:])
        if len(run) < 2 or rules.sevens_start == "first-card":
            return []
    if all(hand.total.bust for hand in box.hands) and not rules.sevens_on_bust:
        return []
    return run


def prize(table: Table, rules: Settings, run: list[Card]) -> Decimal | None:
    """None where it hangs on a suit or a pool that is unknown."""
    suits = {card.suit for card in run}
    suited = len(suits - {""}) < 2
    if suited and "" in suits:
        return None
    if len(run) == 2:
        return rules.two_suited_sevens_prize if suited else rules.two_sevens_prize
    if table.pool is None:
        return None
    percent = rules.three_suited_sevens_percent if suited else rules.three_sevens_percent
    share = in_whole_chips(table.pool * percent / 100, table.limits.chip, rules.odd_amounts)
    return min(share, table.pool)
