"""A settlement in the log, beside what the engine says was owed."""

from collections.abc import Iterator

from msgspec.structs import replace

from trainer.audit.checks.case import Case
from trainer.audit.findings import Code
from trainer.game import bank
from trainer.game import events as ev
from trainer.game.cards import DECK, Card, total
from trainer.game.clauses import Clause
from trainer.game.rulings import Step
from trainer.game.settings import Settings
from trainer.game.settling import owed
from trainer.game.table import Hand, Stage, Table

DECIDED_BY = {"hand": Clause.RESULT, "insurance": Clause.INSURANCE, "jackpot": Clause.SEVENS}
_ONE_OF_EACH_VALUE = tuple({card.value: card for card in DECK}.values())


def owed_on(table: Table, rules: Settings, done: ev.Settle) -> Step | None:
    hand, wager = table.hand(done.seat, done.hand), table.wager_of(done)
    return owed(table, rules, hand, wager) if hand and wager else None


def is_right(table: Table, rules: Settings, done: ev.Settle) -> bool:
    step = owed_on(table, rules, done)
    if step is None or not isinstance(step.chore, ev.Settle):
        return False
    unknown = done.amount is None or step.chore.amount is None
    return step.chore.outcome == done.outcome and (unknown or step.chore.amount == done.amount)


def at_the_end(table: Table) -> Table:
    return replace(table, stage=Stage.SETTLE)


def as_owed(case: Case, done: ev.Settle) -> ev.Settle:
    """With the right amount, so that a wrong one is not also taken for a wrong moment."""
    step = owed_on(at_the_end(case.table), case.rules, done)
    return step.chore if step and isinstance(step.chore, ev.Settle) else done


def settled(table: Table) -> Iterator[ev.Settle]:
    for hand in table.hands():
        for wager in hand.wagers:
            if wager.outcome:
                yield ev.Settle(
                    hand.seat, wager.outcome, wager.moved, hand.number, wager.who, wager.kind
                )


def has_a_right_reading(case: Case, view: Table, done: ev.Settle) -> bool:
    return is_right(view, case.rules, done) or any(
        is_right(replace(table, stage=view.stage), rules, done) for table, rules in case.readings()
    )


def cards_are_in_doubt(case: Case, seat: int) -> bool:
    """A request may have no row; or an absent box's draw was taken for a card that has none."""
    muddle = case.found(Code.CARD_OUT_OF_ORDER)
    missed = muddle is not None and muddle.due == ev.Deal(seat) and not case.now.ruled
    return case.doubts(seat, Code.CARD_NOT_DUE) or (missed and case.table.boxes[seat].absent)


def rows_are_missing(case: Case, done: ev.Settle) -> bool:
    """Whether the payment fits a row that an earlier finding may have been the want of."""
    if cards_are_in_doubt(case, done.seat):
        return True
    return case.doubts(done.seat, Code.HAND_PASSED_OVER) and case.table.boxes[done.seat].absent


def fits_one_more_bank_card(case: Case, done: ev.Settle) -> bool:
    """The bank has stopped short: its last card may have no row, or may be yet to come."""
    if not case.doubts(ev.BANK, Code.BANK_STOPPED_SHORT):
        return False
    held = case.table.bank.cards
    return _one_explains_it_all(case, ([*held, card] for card in _ONE_OF_EACH_VALUE), done)


def a_bank_card_may_be_missing(case: Case) -> bool:
    """Whether one more draw, somewhere before its last, would make every payment right."""
    held = case.table.bank.cards
    hands = (
        [*held[:place], card, *held[place:]]
        for place in range(1 + case.rules.hole_card, len(held))
        for card in _ONE_OF_EACH_VALUE
    )
    drawn_rightly = (
        cards
        for cards in hands
        if all(bank.draws_on(total(cards[:count]), case.rules) for count in range(2, len(cards)))
    )
    return _one_explains_it_all(case, drawn_rightly)


def _one_explains_it_all(case: Case, banks: Iterator[list[Card]], *also: ev.Settle) -> bool:
    table = None
    for cards in banks:
        if not bank.draws_on(count := total(cards), case.rules):
            table = table or case.shown()
            table.bank = Hand(ev.BANK, cards=cards, total=count)
            if all(is_right(table, case.rules, each) for each in (*also, *settled(table))):
                return True
    return False
