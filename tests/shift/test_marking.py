from decimal import Decimal
from random import Random
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.dealers import a_moment, any_tap, as_action, faultless, play_until, response_for, shoe
from trainer.files.rulebooks import HOUSES, shipped
from trainer.game import events as ev
from trainer.game.table import Stage
from trainer.questions.grading import read_response
from trainer.questions.question import action
from trainer.shift import as_question
from trainer.shift.marking import mark
from trainer.shift.state import Phase, copied
from trainer.words.amounts import read_amount
from trainer.words.questions import worded

BOOK = shipped("progressive")


def asked_for(word, verb="accept"):
    return lambda shift, right: (
        getattr(right.event, "word", "") == word and right.action.verb == verb
    )


def settling(verb, clause="pay.result"):
    return lambda shift, right: right.action.verb == verb and right.clause == clause


@settings(max_examples=30, derandomize=True, deadline=None)
@given(
    seed=st.integers(0, 10**9),
    house=st.sampled_from(HOUSES),
    mode=st.sampled_from(["practice", "audition"]),
    automatic=st.sets(st.sampled_from(get_args(Phase)), max_size=4),
    slips=st.sampled_from([0, 0.1, 0.4]),
)
def test_a_shoe_ends_whatever_the_trainee_taps_and_a_right_step_is_never_wrong(
    seed, house, mode, automatic, slips
):
    book, rng = shipped(house), Random(seed)
    shift = shoe(book, seed, mode, rng.randint(1, 7), automatic=automatic)
    for _ in range(5000):
        if shift.over:
            return
        question, slip = as_question.posed(shift, book), rng.random() < slips
        response = any_tap(question, rng) if slip else faultless(shift, book, rng)
        marked = mark(shift, book, read_response(question.controls, response, read_amount))
        assert slip or marked.correct
        if marked:
            assert worded(marked.question).clause in book.clauses
            shift = copied(marked.shift)
    raise AssertionError("the shoe did not end")


def test_the_verbs_are_the_same_at_every_step_of_every_round():
    seen = set()

    def note(shift, right):
        seen.add(tuple(control.verb for control in as_question.posed(shift, BOOK).controls))

    play_until(shoe(BOOK, 1, automatic=["shoe"]), BOOK, note)
    assert len(seen) == 1


def test_dealing_the_card_accepts_the_request_for_it():
    shift, right = a_moment(BOOK, asked_for("hit"), players=1)
    seat = right.event.seat
    marked = mark(shift, BOOK, action("deal", face="up", to=seat))
    assert marked.correct
    assert len(marked.shift.table.boxes[seat].received) == len(shift.table.boxes[seat].received) + 1


def test_a_card_to_a_player_who_stood_is_wrong_and_is_not_dealt():
    shift, right = a_moment(BOOK, asked_for("stand"))
    marked = mark(shift, BOOK, action("deal", face="up", to=right.event.seat))
    assert (marked.correct, marked.question.skill) == (False, "requests")
    assert marked.shift.table.shoe.drawn == shift.table.shoe.drawn


def test_moving_on_from_a_stand_under_12_is_wrong_and_the_player_is_asked_again():
    shift, right = a_moment(BOOK, asked_for("stand", "refuse"))
    marked = mark(shift, BOOK, action("turn", whose=0))
    assert (marked.correct, marked.question.clause) == (False, "play.stand")
    assert marked.shift.waiting[0].seat == right.event.seat
    assert marked.shift.waiting[0].word != "stand"


@pytest.mark.parametrize("verb", ["accept", "refuse", "close-bets", "stand"])
def test_a_word_that_changes_nothing_at_a_real_table_is_not_marked(verb):
    shift, _ = a_moment(BOOK, lambda shift, right: isinstance(right.event, ev.Ask))
    assert mark(shift, BOOK, action(verb)) is None


@pytest.mark.parametrize(("by", "cost"), [(5, 5), (-5, -5)])
def test_a_wrong_payment_has_its_cost(by, cost):
    shift, right = a_moment(BOOK, settling("pay"))
    paid = {**dict(right.action.values), "payment": f"{right.event.amount + by:.2f}"}
    marked = mark(shift, BOOK, action("pay", **paid))
    assert (marked.correct, marked.question.skill, marked.cost) == (False, "payouts", cost)
    assert not marked.question.rests_on


def test_taking_a_winner_costs_the_player_the_stake_and_the_winnings():
    shift, right = a_moment(BOOK, settling("pay"))
    marked = mark(shift, BOOK, action("take", wager=dict(right.action.values)["wager"]))
    assert (marked.question.skill, marked.cost) == ("results", -2 * right.event.amount)


def lower_box_loses(shift, right):
    table = shift.table
    if table.stage is not Stage.SETTLE or not isinstance(right.event, ev.Settle):
        return False
    hand = table.hand(min(table.boxes))
    loses = hand.total.points < table.bank.total.points <= 21 and not hand.blackjack
    return hand.seat < right.event.seat and loses and hand.unsettled("hand")


def test_the_wrong_order_is_unscored_while_assumed_but_a_wrong_result_in_it_is_scored():
    shift, _ = a_moment(BOOK, lower_box_loses)
    wager = f"{min(shift.table.boxes)}/1/hand/"
    early = mark(shift, BOOK, action("take", wager=wager))
    assert (early.correct, early.question.clause, early.cost) == (False, "pay.order", 0)
    assert early.question.rests_on == ("settling_order",)
    pushed = mark(shift, BOOK, action("push", wager=wager))
    assert (pushed.correct, pushed.question.rests_on) == (False, ())
    assert pushed.cost > Decimal(0)


def bank_has_17(shift, right):
    return right.event == ev.Stop(ev.BANK) and shift.table.bank.total.points == 17


@pytest.mark.parametrize(("mode", "cards_gained"), [("practice", 0), ("audition", 1)])
def test_only_an_audition_plays_on_from_the_wrong_step(mode, cards_gained):
    shift, _ = a_moment(BOOK, bank_has_17, mode=mode)
    marked = mark(shift, BOOK, action("deal", face="up", to=0))
    assert not marked.correct
    assert len(marked.shift.table.bank.cards) == len(shift.table.bank.cards) + cards_gained


def test_one_slip_is_one_mistake_in_an_audition():
    def first_card(shift, right):
        return isinstance(right.event, ev.Deal) and len(shift.table.boxes) == 4 and shift.round == 2

    shift, _ = a_moment(BOOK, first_card, mode="audition", busy=False, automatic=["bets"])
    verdicts = []
    for seat in list(shift.table.boxes)[1:]:  # the first box is passed over
        marked = mark(shift, BOOK, action("deal", face="up", to=seat))
        shift = marked.shift
        verdicts.append((marked.correct, marked.counts))
    assert verdicts == [(False, True), (False, False), (False, False)]
    right = as_question.posed(shift, BOOK).accepted[0]
    assert mark(shift, BOOK, as_action(response_for(shift, BOOK, right))).correct


@pytest.mark.parametrize(
    ("phase", "verbs"),
    [
        ("bank", {"turn", "deal", "stand"}),
        ("settle", {"take", "push", "pay", "clear", "to-the-bank", "hand-back"}),
        ("bets", {"accept", "refuse", "close-bets"}),
    ],
)
def test_with_the_rest_running_by_itself_only_one_phase_is_left(phase, verbs):
    met = set()
    for seed in range(8):
        shift = shoe(BOOK, seed, automatic=set(get_args(Phase)) - {phase})
        play_until(shift, BOOK, lambda shift, right: met.add(right.action.verb))
    assert met == verbs


def test_a_busy_night_makes_rare_things_common():
    def rare_things(busy):
        met = []

        def note(shift, right):
            rare = isinstance(right.event, ev.Insure | ev.BetBehind) or right.clause == "play.split"
            met.append(rare)

        for seed in range(12):
            play_until(shoe(BOOK, seed, busy=busy, automatic=["shoe", "deal"]), BOOK, note)
        return sum(met)

    assert rare_things(busy=True) > 3 * rare_things(busy=False)


def test_a_prize_for_a_jackpot_bet_that_lost_is_a_fault_in_the_sevens():
    def losing_bets(shift):
        boxes = shift.table.boxes.values()
        return [b for b in boxes if b.hands[0].wager("jackpot") and b.received[1].rank != "7"]

    shift, _ = a_moment(BOOK, lambda *at: settling("pay")(*at) and losing_bets(at[0]))
    wager = f"{losing_bets(shift)[0].seat}/1/jackpot/"
    marked = mark(shift, BOOK, action("pay", wager=wager, payment="1000.00"))
    question = worded(marked.question)
    assert (marked.correct, marked.cost) == (False, 1000)
    assert (question.skill, question.clause) == ("sevens", "sevens.prizes")
    assert "sevens in a row" in question.why.en


def test_a_burn_that_is_not_due_is_explained_as_one():
    shift, _ = a_moment(BOOK, settling("pay"))
    question = mark(shift, BOOK, action("burn", count=1, into="discards")).question
    assert (question.clause, question.why.code) == ("deal.burn", "no-burn-now")
