"""The practice table under any valid rulebook. TRAINER_HOUSES=2000 tries more."""

from collections import Counter
from decimal import Decimal
from random import Random
from typing import get_args

import pytest

from tests.dealers import a_moment, any_tap, as_action, faultless, play_until, shoe
from tests.drills.drawn import assert_possible
from tests.play.random_houses import HOW_MANY, but, confirmed, random_book
from tests.tables import asked
from trainer.drills.kit.query import Key
from trainer.files.rulebooks import shipped
from trainer.game import events as ev
from trainer.questions.grading import can_give, is_right
from trainer.questions.question import action
from trainer.shift import as_question, flow
from trainer.shift.marking import mark
from trainer.shift.reasking import Verdict, key_under, verdict_under
from trainer.shift.state import Mode, Options, Phase, Shift, copied
from trainer.words.questions import worded

AMERICAN = confirmed(shipped("american"))


@pytest.mark.parametrize("seed", range(HOW_MANY // 2))
def test_a_shift_ends_whatever_is_tapped_and_each_step_can_be_made_and_asked_again(seed):
    rng = Random(seed)
    book, other = random_book(rng), random_book(rng)
    mode, slips = rng.choice(get_args(Mode)), rng.choice((0, 0.1, 0.4))
    automatic = frozenset(rng.sample(get_args(Phase), rng.choice((0, 0, 2, 4))))
    rounds = None if book.settings.decks <= 2 and rng.random() < 0.6 else 4
    shift = flow.begin(
        book, Options(mode, rng.randint(1, 9), seed % 3 > 0, automatic, rounds), seed
    )
    for _ in range(5000):
        if shift.over:
            return
        posed, slip = as_question.posed(shift, book), rng.random() < slips
        given = as_action(any_tap(posed, rng) if slip else faultless(shift, book, rng))
        marked = mark(shift, book, given)
        assert slip or marked.correct
        assert can_give(posed.controls, posed.accepted[0])
        if mode != "audition" or not slips:
            assert_possible(posed.scene, book)
            assert posed.facts.json.endswith(",[],null]"), "never so in this house"
        if marked:
            question = worded(marked.question)
            assert question.clause in book.clauses
            assert key_under(question, book) == Key(question.accepted, question.rests_on)
            verdict = Verdict(marked.correct, bool(question.rests_on))
            assert verdict_under(question, given, book) == verdict
            if key := key_under(question, other):
                assert can_give(question.controls, key.accepted[0])
            shift = copied(marked.shift)
    raise AssertionError("the shift did not end")


def a_surrender(shift, right):
    return right.action.verb == "take-part" and not right.event.who


def test_a_surrender_is_settled_by_naming_its_half():
    shift, right = a_moment(AMERICAN, a_surrender)
    wager, stake = dict(right.action.values)["wager"], shift.table.wager_of(right.event).stake
    half = mark(shift, AMERICAN, action("take-part", wager=wager, taken=f"{stake / 2:.2f}"))
    assert (half.correct, half.question.clause) == (True, "play.surrender")
    whole = mark(shift, AMERICAN, action("take", wager=wager))
    assert (whole.correct, whole.cost) == (False, -stake / 2)
    short = mark(shift, AMERICAN, action("take-part", wager=wager, taken=f"{stake / 2 - 1:.2f}"))
    assert (short.correct, short.cost) == (False, Decimal(1))


@pytest.mark.parametrize("doubles", [True, False], ids=["allowed", "after-a-slip"])
def test_a_doubled_split_hand_can_lose_its_double_alone_to_a_blackjack(doubles):
    book = but(AMERICAN, peek="no", surrender="no", bank_blackjack_takes_splits=False)
    at = asked(book.settings, "8 8", bank="T A").play("split T stand 3 double 9")
    shift = Shift(Options("practice", 1), 0, at.until(ev.Settle).table, bets_made=True)
    posed = as_question.posed(shift, but(book, double_after_split=doubles))
    assert posed.accepted == (action("take-part", wager="1/2/hand/", taken="100.00"),)
    assert can_give(posed.controls, posed.accepted[0])


def test_naming_the_whole_of_a_lost_stake_is_taking_it():
    shift, right = a_moment(AMERICAN, lambda shift, right: right.action.verb == "take")
    named = action("take-part", **dict(right.action.values), taken=f"{right.event.amount:.2f}")
    assert mark(shift, AMERICAN, named).correct
    assert is_right(as_question.asked(shift, AMERICAN), named)


@pytest.mark.parametrize("found", [True, False])
def test_the_dealer_is_told_what_the_peek_found(found):
    def just_peeked(shift, right):
        return shift.last == ev.Peek() and shift.table.bank.blackjack == found

    question = worded(as_question.posed(a_moment(AMERICAN, just_peeked)[0], AMERICAN))
    assert f"The peek found {'a' if found else 'no'} blackjack." in [s.en for s in question.story]
    assert question.scene.bank[1] == ""
    assert not found or question.accepted == (action("turn", whose=0),)


def test_players_ask_for_what_the_house_offers():
    book, met = but(AMERICAN, double_for_less=True, double_on=(8, 13)), Counter()

    def note(shift, right):
        if isinstance(play := right.event, ev.Play) and right.action.verb == "accept":
            met["for less" if play.amount else play.word] += 1

    for seed in range(6):
        play_until(
            shoe(book, seed, players=7, automatic=["shoe", "deal", "bank", "settle"]), book, note
        )
    assert min(met[each] for each in ("surrender", "even-money", "double", "for less")) >= 2
