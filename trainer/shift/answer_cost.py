"""What a wrong answer would cost: it is put as a step, and costed like one at the table."""

from decimal import Decimal
from typing import Any

from trainer.drills.absent import AbsentChips
from trainer.drills.kit import facts as drill_facts
from trainer.drills.kit.settlements import Owed
from trainer.game import absent
from trainer.game import events as ev
from trainer.game.money import ZERO
from trainer.game.rulebook import Rulebook
from trainer.game.settings import Settings
from trainer.game.settling import if_it_wins
from trainer.game.table import Hand, Table
from trainer.play.cost import cost
from trainer.questions.question import Action, Question, action
from trainer.shift import facts
from trainer.shift.answer_keys import judged
from trainer.shift.controls import chore_of

_SETTLING = ("pay", "take", "take-part", "push", "no-prize")


def cost_of_a_wrong_answer(question: Question[Any], given: Action, book: Rulebook) -> Decimal:
    """To the house, and negative where a player is shorted. Nothing where no chips would move."""
    rules = book.settings
    if question.facts is None:
        return ZERO
    if question.facts.of != "drill":
        step = judged(facts.opened(question.facts).shift, book, given)
        return cost(step.layer.table, rules, step.done, step.right.event) if step else ZERO
    kept = drill_facts.opened(question.facts)
    table, query = kept.table, kept.query
    if isinstance(query, Owed):
        return cost(table, rules, _settlement(table, rules, query, given), None)
    if isinstance(query, AbsentChips):
        due = absent.fate(table, rules, query.seat).chore
        return cost(table, rules, _ending(table, query.seat, given), due)
    return ZERO


def _settlement(table: Table, rules: Settings, asked: Owed, given: Action) -> ev.Chore | None:
    if given.verb not in _SETTLING:
        return None
    if given == action("pay"):  # with no amount named, it is paid as the winner it was taken for
        hand = table.boxes[asked.seat].hands[asked.hand - 1]
        wager = hand.wager(asked.wager)
        still_in = hand if hand.blackjack else Hand(hand.seat, hand.number, hand.wagers)
        step = wager and if_it_wins(table, rules, still_in, wager)
        return step.chore if step else None
    wager_named = f"{asked.seat}/{asked.hand}/{asked.wager}/"
    verb = "pay" if given.verb == "no-prize" else given.verb  # of nothing
    return chore_of(table, action(verb, wager=wager_named, **dict(given.values)))


def _ending(table: Table, seat: int, given: Action) -> ev.Chore | None:
    if given.verb == "ride":  # at the table, the cards are cleared and the chips left standing
        return ev.Clear()
    ends = given.verb in ("to-the-bank", "hand-back")
    return chore_of(table, action(given.verb, box=seat)) if ends else None
