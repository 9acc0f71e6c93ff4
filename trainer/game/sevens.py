"""The sevens jackpot: which line a box has made, and what it pays."""

from decimal import Decimal

from trainer.game.cards import Card
from trainer.game.money import in_whole_chips
from trainer.game.settings import Settings
from trainer.game.table import Box, Stage, Table

_CARDS_THAT_COUNT = 3


def _leading_sevens(cards: list[Card]) -> list[Card]:
    others = (position for position, card in enumerate(cards) if card.rank != "7")
    return cards[: next(others, len(cards))]


def cards_that_count(box: Box) -> list[Card]:
    """The first three that the box received, whichever hands they are in."""
    return box.received[:_CARDS_THAT_COUNT]


def may_draw_one_that_counts(table: Table, box: Box) -> bool:
    """The holder has yet to speak, so the prize may still change."""
    to_speak = not (box.absent or box.hands[0].said) and table.stage < Stage.BANK
    return to_speak and len(box.received) < _CARDS_THAT_COUNT


def draws_on_the_pool(box: Box) -> bool:
    return len(_leading_sevens(cards_that_count(box))) == _CARDS_THAT_COUNT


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


def are_suited(run: list[Card]) -> bool:
    """As far as their suits are known."""
    return len({card.suit for card in run} - {""}) < 2


def line(rules: Settings, run: list[Card]) -> Decimal:
    """What the run wins: an amount for two sevens, and a percentage of the pool for three."""
    if len(run) == 2:
        return rules.two_suited_sevens_prize if are_suited(run) else rules.two_sevens_prize
    return rules.three_suited_sevens_percent if are_suited(run) else rules.three_sevens_percent


def prize(table: Table, rules: Settings, run: list[Card]) -> Decimal | None:
    """None where it hangs on a suit or a pool that is unknown."""
    if are_suited(run) and not all(card.suit for card in run):
        return None
    if len(run) == 2:
        return line(rules, run)
    if table.pool is None:
        return None
    share = table.pool * line(rules, run) / 100
    return min(in_whole_chips(share, table.limits.chip, rules.odd_amounts), table.pool)
