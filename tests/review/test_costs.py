"""A drill's wrong answer costs what the same step would at the table."""

from decimal import Decimal
from random import Random

import pytest

from tests.responses import every_response
from trainer.drills import DRILLS, offered
from trainer.files.rulebooks import HOUSES, shipped
from trainer.game import events as ev
from trainer.questions.grading import is_right, read_response
from trainer.questions.question import action
from trainer.shift.answer_cost import cost_of_a_wrong_answer
from trainer.words.amounts import read_amount

BOOK = shipped("progressive")


def questions(skill, book=BOOK, sittings=4):
    drawn = (DRILLS[skill].sitting(book, seed, {}) for seed in range(sittings))
    return [question for sitting in drawn for episode in sitting for question in episode]


def costs(question, verb, **values):
    return cost_of_a_wrong_answer(question, action(verb, **values), BOOK)


@pytest.mark.parametrize("skill", ["payouts", "insurance", "sevens"])
def test_a_wrong_payment_costs_the_difference(skill):
    paid = [q for q in questions(skill) if q.accepted[0].verb == "pay"]
    assert paid
    for question in paid:
        owed = question.solution.amount
        assert costs(question, "pay", payment=owed + 5) == 5
        assert costs(question, "pay", payment=owed - 1) == -1


def test_a_wrong_outcome_costs_what_would_change_hands():
    seen = set()
    for question in questions("results", sittings=12):
        if not isinstance(due := question.solution, ev.Settle):
            assert costs(question, "pay") == 0
            continue
        hand = question.scene.seats[due.seat - 1].hands[due.hand - 1]
        stake, ranks = hand.bets[0].stake, sorted(card[0] for card in hand.cards)
        split = len(question.scene.seats[due.seat - 1].hands) > 1
        blackjack = not split and len(ranks) == 2 and ranks[0] == "A" and ranks[1] in "TJQK"
        gains = {"take": -stake, "push": 0, "pay": stake * Decimal("1.5") if blackjack else stake}
        for verb in gains.keys() - {due.outcome}:
            assert costs(question, verb) == gains[verb] - gains[due.outcome]
        seen |= {due.outcome, question.clause}
    assert seen >= {"take", "push", "pay", "play.bust", "pay.blackjack"}


def test_a_jackpot_that_is_missed_or_made_up():
    asked = questions("sevens")
    assert {bool(question.at_stake) for question in asked} == {True, False}
    for question in asked:
        if question.at_stake:
            assert costs(question, "no-prize") == -question.at_stake
        else:
            assert costs(question, "pay", payment=1000) == 1000


def test_an_absent_players_chips_that_go_the_wrong_way():
    by_key = {question.accepted[0].verb: question for question in questions("absent")}
    due, back = by_key["to-the-bank"], by_key["hand-back"]
    assert costs(due, "hand-back") == costs(due, "ride", amount=5) == due.at_stake
    assert costs(back, "to-the-bank") == -back.at_stake
    assert costs(by_key["draw"], "stand") == 0


@pytest.mark.parametrize("house", HOUSES)
def test_any_wrong_answer_can_be_costed_and_only_settling_costs_anything(house):
    book, rng, costly = shipped(house), Random(1), set()
    for drill in offered(book):
        for question in questions(drill.skill, book, sittings=1):
            responses = list(every_response(question))
            for response in rng.sample(responses, min(8, len(responses))):
                given = read_response(question.controls, response, read_amount)
                if not is_right(question, given) and cost_of_a_wrong_answer(question, given, book):
                    costly.add(drill.skill)
    assert (
        {"results", "payouts"} <= costly <= {"results", "payouts", "insurance", "sevens", "absent"}
    )


def test_the_cost_is_stored_and_told(visit):
    ana = visit("ana")
    item = ana.items(sitting := ana.start("payouts"))[0]
    told = ana.send(sitting, 1, {"verb": "pay", "payment": item.question.at_stake + 5})
    assert "It would cost the house 5." in told.text
    assert "cost the house 5, and the players 0" in ana.read(f"/sittings/{sitting}/record")
