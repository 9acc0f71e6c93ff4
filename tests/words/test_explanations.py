"""The reason that is given for a step must be the reason for it, in that house."""

import re
from random import Random
from types import SimpleNamespace

import pytest
from flask import render_template_string

from tests.dealers import a_moment
from tests.tables import EUROPEAN, PROGRESSIVE, but, dealt
from trainer.drills import DRILLS
from trainer.drills.kit.why import why_due
from trainer.files.rulebooks import shipped
from trainer.game import events as ev
from trainer.game.table import Stage
from trainer.questions.question import action
from trainer.shift.marking import mark
from trainer.shift.spot import staging
from trainer.shift.spot.verdict import PASS, judge
from trainer.words import spot
from trainer.words.language import language
from trainer.words.questions import sentence_of, worded

BOOK = shipped("progressive")


def english(said):
    return sentence_of(language("en"), said)


def drilled(house, skill):
    sittings = (DRILLS[skill].sitting(shipped(house), seed, {}) for seed in range(12))
    return [worded(each) for sitting in sittings for episode in sitting for each in episode]


def test_a_bank_that_stops_short_does_so_because_nothing_depends_on_its_total():
    at = dealt(PROGRESSIVE, "A K", bank="9 5").until(ev.Stop)
    assert why_due(at.table, PROGRESSIVE, at.chores[0]).code == "no-hand-in-play"
    by_the_letter = but(PROGRESSIVE, bank_always_draws=True)
    why = why_due(at.table, by_the_letter, ev.Deal(ev.BANK))
    assert english(why) == "9 + 5 = 14. The bank draws on 16 or less."


def test_a_second_card_against_a_blackjack_is_taken_because_that_bet_waits_on_it():
    at = dealt(EUROPEAN, "A K", bank="K")
    assert at.chores == [ev.Deal(ev.BANK)]
    assert why_due(at.table, EUROPEAN, at.chores[0]).code == "bet-waits-on-a-blackjack"


def test_the_order_of_the_seats_explains_no_cut_where_any_player_may_make_it():
    offers = {each.why.en for each in drilled("european", "cut") if each.clause == "cut.offer"}
    assert offers == {"Any seated player who has not declined may cut."}


def test_a_colleagues_slip_is_explained_with_the_step_that_was_due():
    steps = [q for q in drilled("european", "irregularities") if "colleague" in q.story[0].en]
    told = {(each.accepted[0].verb, "this was due" in each.why.en) for each in steps}
    assert told == {("stop-and-call", True), ("carry-on", False)}


@pytest.mark.parametrize("stage", [Stage.DEAL, Stage.PLAY])
def test_paying_an_undecided_hand_is_corrected_to_the_step_that_is_due(stage):
    def in_mid_round(shift, right):
        return shift.table.stage is stage and isinstance(right.event, ev.Deal)

    shift, right = a_moment(BOOK, in_mid_round, busy=False)
    paid = action("pay", wager=f"{right.event.seat or min(shift.table.boxes)}/1/hand/", payment=1)
    marked = mark(shift, BOOK, paid)
    assert (marked.correct, marked.question.solution) == (False, right.event)
    assert "pay" not in {each.verb for each in marked.question.accepted}


def test_a_draw_that_only_the_letter_allows_is_explained_by_the_banks_total():
    shift, _ = a_moment(BOOK, lambda _, right: right.clause == "bank.nothing-left", players=1)
    drawn = mark(shift, BOOK, action("deal", face="up", to=ev.BANK))
    assert drawn.correct
    assert drawn.question.why.values["total"] == shift.table.bank.total.points


def test_a_burn_that_is_not_due_is_told_so_before_the_step_that_is():
    shift, _ = a_moment(BOOK, lambda _, right: isinstance(right.event, ev.Ask), busy=False)
    marked = mark(shift, BOOK, action("burn", count=1, into="discards"))
    assert marked.question.clause == "deal.burn"
    assert english(marked.question.why).startswith("No burn is due now. It is the first hand")


def test_a_missed_mistake_of_the_banks_is_explained_by_its_total():
    films = (staging.film(BOOK, Random(seed)) for seed in range(200))
    film = next(f for f in films if f.mistake and f.mistake.finding.clause == "bank.draw")
    missed = spot.question_of(spot.worded(film), judge(film, BOOK, action(PASS)), BOOK.settings)
    assert re.match(r"[\dAJQK+ ]+ = \d+.*\bbank (draws|stands).* Due: ", missed.why.en)


@pytest.mark.parametrize(("verb", "says_so"), [("draw", True), ("stand", False)])
def test_a_verdict_says_when_it_accepts_an_answer_other_than_the_one_it_shows(app, verb, says_so):
    question = next(q for q in drilled("progressive", "bank") if q.clause == "bank.nothing-left")
    assert action(verb) in question.accepted
    answer = SimpleNamespace(correct=True, given=action(verb))
    with app.test_request_context(headers={"Accept-Language": "en"}):
        app.preprocess_request()
        shown = render_template_string(
            '{% from "table/verdict.html" import verdict %}{{ verdict(item, book) }}',
            item=SimpleNamespace(question=question, answer=answer),
            book=BOOK,
        )
    assert ("Yours is accepted too." in shown) == says_so


def test_an_exchange_of_chips_is_worked_out_to_the_number_that_is_cut():
    cut = [each for each in drilled("european", "chips") if each.accepted[0].verb == "cut-out"]
    assert cut
    for each in cut:
        count = dict(each.accepted[0].values)["chips"]
        assert each.why.en.endswith(f"= {count}.") or f". {count} \u00d7 " in each.why.en
        assert each.solution.en.startswith(f"Cut out {'one' if count == '1' else count} chip")


def test_the_bank_drill_names_the_button_that_plays_on():
    playing_on = [q for q in drilled("american", "bank") if q.accepted[0].verb == "carry-on"]
    assert {each.solution.en.split(",")[0] for each in playing_on} == {"Play on"}


def test_a_second_stake_is_told_apart_by_its_fingers():
    reasons = {each.accepted[0].verb: each.why.en for each in drilled("european", "signals")}
    assert reasons["means-double"].endswith("One finger means one more card.")
    assert reasons["means-split"].endswith("Two fingers mean two hands.")
