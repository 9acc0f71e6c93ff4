"""A stored question can be asked again: of its own house, and of any other."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.dealers import a_moment, any_tap, as_action, faultless, play_until, shoe
from tests.drills.seen import hand_of
from tests.play.random_houses import but, random_book
from trainer.drills import DRILLS, offered
from trainer.drills.kit.query import Key
from trainer.files.rulebooks import HOUSES, shipped
from trainer.game import events as ev
from trainer.questions.grading import can_give, is_right
from trainer.questions.question import action
from trainer.shift import as_question, flow
from trainer.shift.marking import mark
from trainer.shift.reasking import Verdict, key_under, verdict_under
from trainer.shift.state import Options, saved
from trainer.store.sittings import packed, unpacked
from trainer.words.questions import worded

PROGRESSIVE, EUROPEAN = shipped("progressive"), shipped("european")
BOOKS = [*map(shipped, HOUSES), *(random_book(Random(seed)) for seed in range(3))]


def stored(question):
    return unpacked(packed(worded(question)))


def drawn(book, skill, sittings=6):
    runs = (run for seed in range(sittings) for run in DRILLS[skill].sitting(book, seed, {}))
    return [question for run in runs for question in run]


def verbs(key):
    return key and key.accepted[0].verb


@pytest.mark.parametrize("book", BOOKS, ids=lambda book: book.id)
def test_a_drills_question_has_its_stored_key_at_home_and_a_possible_one_elsewhere(book):
    rng = Random(1)
    others = [*BOOKS, *(random_book(rng) for _ in range(20))]
    for drill in offered(book):
        for question in map(stored, drawn(book, drill.skill, 2)):
            assert key_under(question, book) == Key(question.accepted, question.rests_on)
            for given in (question.accepted[0], action("refuse")):
                verdict = Verdict(is_right(question, given), bool(question.rests_on))
                assert verdict_under(question, given, book) == verdict
            if key := key_under(question, rng.choice(others)):
                assert all(can_give(question.controls, each) for each in key.accepted)


@pytest.mark.parametrize("mode", ["practice", "audition"])
@pytest.mark.parametrize("book", BOOKS, ids=lambda book: book.id)
def test_a_step_at_the_table_has_its_stored_key_and_verdict_at_home(book, mode):
    rng = Random(2)
    shift = shoe(book, 5, mode)
    for _ in range(250):
        if shift.over:
            break
        posed, asked = as_question.posed(shift, book), as_question.asked(shift, book)
        given = as_action(
            any_tap(posed, rng) if rng.random() < 0.2 else faultless(shift, book, rng)
        )
        if marked := mark(shift, book, given):
            for question in map(stored, (posed, asked, marked.question)):
                assert key_under(question, book) == Key(question.accepted, question.rests_on)
                verdict_under(question, given, rng.choice([*BOOKS, random_book(rng)]))
            verdict = Verdict(marked.correct, bool(marked.question.rests_on))
            assert verdict_under(marked.question, given, book) == verdict
            # A quiz never holds against anyone what the table would not.
            if not (is_right(asked, given) or asked.rests_on):
                assert verdict == Verdict(correct=False, assumed=False)
            shift = marked.shift


def test_a_question_stored_without_its_facts_cannot_be_asked():
    question = stored(replace(drawn(EUROPEAN, "totals")[0], facts=None))
    assert key_under(question, EUROPEAN) is None
    assert verdict_under(question, question.accepted[0], EUROPEAN) is None


def test_a_double_is_judged_by_its_total_whichever_house_has_a_hole_card():
    doubles = [
        (question.why.values["total"], verbs(key_under(question, PROGRESSIVE)))
        for question in drawn(EUROPEAN, "requests", 20)
        if question.why.code == "no-double-on-this-total"
    ]
    assert {(8, "accept"), (12, "accept")} <= set(doubles)
    assert {verb for _, verb in doubles} == {"accept"}


def test_a_blackjack_is_paid_at_the_other_houses_odds_in_the_tables_own_chips():
    six_to_five = replace(but(EUROPEAN, blackjack_pays="6:5"), limits=random_book(Random(3)).limits)
    blackjacks = [q for q in drawn(EUROPEAN, "payouts") if q.clause == "pay.blackjack"]
    assert blackjacks
    for question in blackjacks:
        halves = int(hand_of(question).bets[0].stake * 12 / 5)
        paid = action("pay", payment=f"{halves / 2:.2f}")
        assert key_under(question, six_to_five).accepted == (paid,)


@pytest.mark.parametrize("skill", ["absent", "sevens"])
def test_what_a_house_does_not_have_is_moot_there(skill):
    assert {key_under(question, EUROPEAN) for question in drawn(PROGRESSIVE, skill)} == {None}


def test_a_seat_that_the_house_lacks_is_moot():
    for question in drawn(EUROPEAN, "totals"):
        assert (key_under(question, but(EUROPEAN, seats=4)) is None) == (question.scene.focus > 4)


def test_a_step_that_the_controls_would_misname_is_moot():
    peeking = but(PROGRESSIVE, peek="ace-or-ten")

    def peeks(book):
        return [question for question in drawn(book, "bank") if question.clause == "deal.peek"]

    assert {verbs(key_under(question, peeking)) for question in peeks(PROGRESSIVE)} == {"peek"}
    # With no hole card on the table, one is due first, which "draw" does not say.
    assert {key_under(question, peeking) for question in peeks(EUROPEAN)} == {None}


def test_a_quiz_scores_a_payment_and_takes_any_order_until_the_order_is_confirmed():
    def first_of_several(shift, right):
        hands = [hand for hand in shift.table.hands() if hand.unsettled("hand")]
        several = len({hand.seat for hand in hands}) == len(hands) > 1
        plain = not any(hand.blackjack for hand in hands)
        return right.action.verb == "pay" and right.clause == "pay.result" and several and plain

    def seats(question):
        return {dict(each.values)["wager"][0] for each in question.accepted}

    shift, right = a_moment(EUROPEAN, first_of_several, busy=False)
    before = saved(shift)
    question = as_question.asked(shift, EUROPEAN)
    assert (question.accepted[0], question.rests_on) == (right.action, ())
    assert len(seats(question)) > 1
    assert question.after.seats[right.event.seat - 1].hands[0].bets[0].outcome == "pay"
    assert saved(shift) == before
    confirmed = replace(EUROPEAN, basis={**EUROPEAN.basis, "settling_order": "confirmed"})
    assert seats(as_question.asked(shift, confirmed)) == {str(right.event.seat)}


def test_a_quiz_does_not_score_a_step_that_an_assumption_decides():
    shift, _ = a_moment(EUROPEAN, lambda shift, right: isinstance(right.event, ev.Burn))
    assert "burn_cards" in as_question.asked(shift, EUROPEAN).rests_on


def test_acting_on_a_request_that_only_an_assumption_forbids_is_not_scored():
    book = but(PROGRESSIVE, double_on=(11,))
    book = replace(book, basis={**book.basis, "double_on": "assumed"})

    def refused_double(shift, right):
        asks = right.action.verb == "refuse" and getattr(right.event, "word", "") == "double"
        return asks and len(shift.table.boxes[right.event.seat].received) == 2

    shift, right = a_moment(book, refused_double)
    marked = mark(shift, book, action("deal", face="up", to=right.event.seat))
    assert (marked.correct, marked.question.rests_on) == (False, ("double_on",))


@pytest.mark.parametrize("rounds", [1, 9])
def test_a_shift_of_so_many_rounds_has_them_however_short_the_shoe(rounds):
    book, met = but(EUROPEAN, decks=1), []
    shift = flow.begin(book, Options("audition", 5, rounds=rounds), 1)
    play_until(shift, book, lambda shift, right: met.append(right.action.verb))
    assert met.count("clear") == rounds
    assert met.count("marker") > rounds // 4
