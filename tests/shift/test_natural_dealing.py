"""What a competent dealer does without thinking is not a mistake, and one slip is one mistake."""

import pytest

from tests.dealers import a_moment
from trainer.files.rulebooks import HOUSES, shipped
from trainer.game import events as ev
from trainer.game.table import Stage
from trainer.questions.question import action
from trainer.shift import as_question
from trainer.shift.marking import mark
from trainer.words.questions import worded

BOOK = shipped("progressive")


def a_blackjack(shift):
    return next((h for h in shift.table.hands() if h.blackjack and h.unsettled("hand")), None)


@pytest.mark.parametrize("house", HOUSES)
@pytest.mark.parametrize(("shown", "right"), [(range(2, 10), True), ((1, 10), False)])
def test_a_blackjack_may_be_paid_at_once_unless_the_bank_could_match_it(house, shown, right):
    def wanted(shift, due):
        asking = isinstance(due.event, ev.Ask) and shift.table.bank.cards[0].value in shown
        return asking and a_blackjack(shift)

    book = shipped(house)
    shift, due = a_moment(book, wanted)
    hand = a_blackjack(shift)
    paid = f"{hand.wagers[0].stake * 3 // 1 / 2:.2f}"
    marked = mark(shift, book, action("pay", wager=f"{hand.seat}/1/hand/", payment=paid))
    right = right or shift.table.peeked  # and found nothing, or nobody would be asked
    assert marked.correct == right
    assert not right or as_question.posed(marked.shift, book).accepted == (due.action,)


@pytest.mark.parametrize("house", ["progressive", "european"])
def test_lost_insurance_may_be_taken_before_the_bank_draws_on(house):
    def insured(shift):
        return next((h for h in shift.table.hands() if h.wager("insurance")), None)

    def wanted(shift, due):
        return due.event == ev.Deal(ev.BANK) and shift.table.bank.cards[1:] and insured(shift)

    book = shipped(house)
    shift, due = a_moment(book, wanted)
    marked = mark(shift, book, action("take", wager=f"{insured(shift).seat}/1/insurance/"))
    assert marked.correct
    assert as_question.posed(marked.shift, book).accepted == (due.action,)


def insurance_waiting(verb):
    def wanted(shift, due):
        waiting = isinstance(due.event, ev.Insure) and shift.waiting[1:]
        return waiting and due.action.verb == verb and not shift.table.away

    return wanted


@pytest.mark.parametrize(("verb", "right"), [("accept", True), ("refuse", False)])
def test_moving_on_from_an_insurance_accepts_it_and_closes_the_offer(verb, right):
    shift, _ = a_moment(BOOK, insurance_waiting(verb), mode="audition", players=7)
    first = next(h for h in shift.table.hands() if not h.blackjack)
    assert not shift.table.boxes[first.seat].absent
    marked = mark(shift, BOOK, action("ask", box=first.seat))
    assert marked.correct == right
    assert not any(isinstance(request, ev.Insure) for request in marked.shift.waiting)


def next_to_ask(shift, after):
    later = (h for h in shift.table.hands() if h.seat > after and h.total.points < 21)
    return next((h.seat for h in later if not shift.table.boxes[h.seat].absent), None)


def test_a_bust_that_is_taken_late_is_one_mistake():
    def wanted(shift, due):
        box = due.clause == "play.bust" and shift.table.boxes[due.event.seat]
        return box and not box.hands[1:] and next_to_ask(shift, box.seat) == box.seat + 1

    shift, due = a_moment(BOOK, wanted, mode="audition", busy=False)
    moved_on = mark(shift, BOOK, action("ask", box=due.event.seat + 1))
    repaired = mark(moved_on.shift, BOOK, due.action)
    assert (moved_on.correct, repaired.correct) == (False, True)
    assert repaired.shift.waiting == moved_on.shift.waiting != []


def test_a_box_that_is_asked_out_of_turn_answers():
    def wanted(shift, due):
        return isinstance(due.event, ev.Ask) and next_to_ask(shift, due.event.seat)

    shift, due = a_moment(BOOK, wanted, mode="audition")
    seat = next_to_ask(shift, due.event.seat)
    marked = mark(shift, BOOK, action("ask", box=seat))
    assert (marked.correct, marked.shift.waiting[0].seat) == (False, seat)


def test_a_box_that_the_first_pass_skips_is_one_mistake():
    def wanted(shift, due):
        return isinstance(due.event, ev.Deal) and len(shift.table.boxes) == 4

    shift, _ = a_moment(BOOK, wanted, mode="audition", busy=False, automatic=["bets"])
    first, skipped, *rest = shift.table.boxes
    mistakes = 0
    for seat in (first, *rest, 0, first, skipped, *rest):
        marked = mark(shift, BOOK, action("deal", face="up", to=seat))
        shift, mistakes = marked.shift, mistakes + (marked.counts and not marked.correct)
    assert mistakes == 1


def test_a_payment_that_no_outcome_could_justify_is_marked_and_priced():
    def standing(shift):
        return next((h for h in shift.table.hands() if h.said == "stand"), None)

    shift, _ = a_moment(
        BOOK, lambda s, due: due.event == ev.Reveal(0) and standing(s), mode="audition"
    )
    hand = standing(shift)
    marked = mark(
        shift, BOOK, action("pay", wager=f"{hand.seat}/{hand.number}/hand/", payment="9999.00")
    )
    assert (marked.question.skill, marked.cost) == ("payouts", 9999 - hand.wagers[0].stake)


def test_a_bet_cannot_be_settled_before_it_has_a_card():
    shift, due = a_moment(BOOK, lambda s, due: isinstance(due.event, ev.BetBehind), mode="audition")
    marked = mark(shift, BOOK, action("take", wager=f"{due.event.seat}/1/hand/"))
    assert not marked.correct
    assert marked.shift.table.hand(due.event.seat).wagers[0].outcome is None


def told(shift):
    return " ".join(line.en for line in worded(as_question.posed(shift, BOOK)).story)


def test_a_backers_stake_is_told_with_their_insurance():
    shift, due = a_moment(BOOK, lambda s, due: isinstance(due.event, ev.Insure) and due.event.who)
    stake = shift.table.hand(due.event.seat).wager("hand", due.event.who).stake
    assert f"Their bet is {stake:,}." in told(shift)


def test_split_sevens_are_told_in_their_order_when_the_prize_is_due():
    def wanted(shift, due):
        prize = shift.table.stage is Stage.SETTLE and due.clause == "sevens.prizes"
        return prize and shift.table.boxes[due.event.seat].hands[1:]

    shift, due = a_moment(BOOK, wanted)
    assert f"Seat {due.event.seat} received 7" in told(shift)
