"""What is said of a trainee, on how much evidence, and when it stops being said."""

from datetime import timedelta
from random import Random

import pytest
from msgspec.structs import replace

from tests.believers import PLANTED, Planted, newcomer
from tests.play.random_houses import random_book
from trainer.drills import DRILLS, offered
from trainer.drills.changes.contrast import but_for
from trainer.files.rulebooks import HOUSES, shipped
from trainer.game.cards import parse_card
from trainer.school import diagnosis
from trainer.school.demo.practising import set_clock
from trainer.school.demo.responses import Learner
from trainer.school.diagnosis.occasions import parts_ways
from trainer.school.diagnosis.probes import Prober
from trainer.school.diagnosis.suspects import ANOTHER_HOUSE, suspects
from trainer.shift.state import Options
from trainer.store import rulebooks, scored_answers
from trainer.words.questions import worded

SOFT_17, SPLIT_21 = PLANTED[:2]


@pytest.fixture(autouse=True)
def quickly(school):
    with school.db.unsynced():
        yield


def holding(school, planted, *skills, seed=1):
    trainee = newcomer(school, planted.house, Learner(0, planted.book(school), habit=1), seed)
    for skill in skills:
        trainee.drill(skill)
    return trainee


def said_of(trainee):
    return diagnosis.findings(trainee.school, trainee.person).beliefs


def everything(trainee):
    with trainee.school.db.reading() as db:
        return scored_answers.latest(
            db, trainee.person.id, trainee.school.now() - timedelta(99), 9999, ()
        )


def drawn(book, skill, sittings):
    runs = (run for seed in range(sittings) for run in DRILLS[skill].sitting(book, seed, {}))
    return [question for run in runs for question in run]


def test_the_count_is_of_soft_17s_right_answers_included(school):
    trainee = holding(school, SOFT_17, "bank")
    believer, trainee.learner = trainee.learner, Learner()
    trainee.drill("bank")
    trainee.learner = believer
    trainee.drill("bank")
    trainee.drill("bank")

    def is_soft_17(answer):
        values = [parse_card(card).value for card in answer.question.scene.bank if card]
        return 1 in values and sum(values) == 7 and answer.clause.startswith("bank.")

    soft = list(filter(is_soft_17, everything(trainee)))
    [belief] = said_of(trainee)
    assert SOFT_17.is_it(belief.suspect)
    assert [each.followed for each in belief.occasions] == [not each.correct for each in soft]
    assert 3 <= len(belief.followed) < len(soft)


def test_a_stand_that_goes_unsaid_at_the_table_is_a_right_answer(school):
    """Else one who has learnt the rule, and pays at once, would never be seen to have."""
    trainee = holding(school, Planted("european", "bank-draws-on"))
    only_the_bank = Options("practice", 1, False, frozenset({"shoe", "bets", "deal", "play"}), 50)
    trainee.deal(only_the_bank)
    assert said_of(trainee)
    trainee.learner = Silent()
    trainee.deal(only_the_bank)
    assert said_of(trainee) == []


class Silent(Learner):
    def respond(self, question, rng):
        onward = [each for each in question.accepted if each.verb != "stand"] or question.accepted
        return super().respond(replace(question, accepted=tuple(onward)), rng)


def test_two_mistakes_are_not_enough(school):
    trainee = holding(school, SPLIT_21, "payouts", "payouts")
    assert sum(not each.correct for each in everything(trainee)) == 2
    assert said_of(trainee) == []
    trainee.drill("payouts")
    [belief] = said_of(trainee)
    assert (belief.suspect.name, len(belief.followed), belief.skill) == (
        SPLIT_21.name,
        3,
        "payouts",
    )


def test_a_belief_fades_once_the_rule_is_learnt(school):
    trainee = holding(school, SPLIT_21, *["payouts"] * 6)
    trainee.learner, still_said = Learner(), []
    for _ in range(4):
        trainee.drill("payouts")
        still_said.append(bool(said_of(trainee)))
    assert still_said == [True, True, True, False]


def test_old_answers_say_nothing(school):
    trainee = holding(school, SOFT_17, *["bank"] * 3)
    assert said_of(trainee)
    set_clock(school, school.now() + timedelta(weeks=diagnosis.WEEKS, days=1))
    assert said_of(trainee) == []


def test_one_who_guesses_between_two_buttons_gets_no_diagnosis(school):
    for seed in range(5):
        trainee = newcomer(school, "european", Learner(slips=0.5), seed)
        for _ in range(6):
            trainee.drill("requests")
        assert said_of(trainee) == []


def test_an_assumed_rule_is_never_held_against_anyone(school):
    book = school.book("progressive")
    trainee = newcomer(school, book.id, Learner(0, but_for(book, "peek", "ace-or-ten"), 1), 1)
    for _ in range(4):
        trainee.drill("bank")
    assert said_of(trainee) == []


def test_two_beliefs_are_both_said_and_not_taken_for_a_house(school):
    both = but_for(SOFT_17.book(school), "lowest_stand", "any")  # as in the American house
    trainee = newcomer(school, "progressive", Learner(0, both, 1), 1)
    for skill in ("bank", "ace-table", "requests", "requests") * 3:
        trainee.drill(skill)
    assert {each.suspect.name for each in said_of(trainee)} == {SOFT_17.name, "lowest_stand"}


def test_a_dealer_from_another_house_gets_one_diagnosis(school):
    planted = Planted("progressive", ANOTHER_HOUSE, "american")
    skills = "shuffle", "cut", "requests", "bank", "ace-table", "requests", "bank"
    [belief] = said_of(holding(school, planted, *skills))
    assert planted.is_it(belief.suspect)


def test_what_the_house_has_since_made_its_rule_is_no_mistake(school):
    trainee = holding(school, SOFT_17, *["bank"] * 3)
    old = school.book("progressive")
    for changes, names in (({"decks": 8}, [SOFT_17.name]), ({SOFT_17.name: True}, [])):
        rules = replace(old.settings, **changes)
        new = replace(old, version=2, settings=rules, letter=rules)
        with school.db.writing() as db:
            version_id = rulebooks.keep(db, new)
        inquiry = diagnosis.Inquiry(everything(trainee), new, version_id, suspects(new, ()))
        assert [each.suspect.name for each in inquiry.beliefs()] == names


@pytest.mark.parametrize("planted", PLANTED, ids=str)
def test_the_drill_that_is_offered_exercises_the_rule(school, planted):
    book, believed = school.book(planted.house), planted.book(school)

    def tells(skill):
        return any(parts_ways(q, believed) and not q.rests_on for q in drawn(book, skill, 2))

    telling = [drill.skill for drill in offered(book) if tells(drill.skill)]
    assert said_of(holding(school, planted, *telling * 6))[0].skill in telling


def test_a_lead_is_followed_up_with_questions_on_that_rule(school):
    trainee, book = holding(school, SPLIT_21), school.book("progressive")
    assert diagnosis.follow_ups(school, trainee.person, book, Random(1)) == []
    trainee.drill("payouts")
    trainee.drill("signals")
    asked = diagnosis.follow_ups(school, trainee.person, book, Random(1))
    assert [question.clause for question in asked[:2]] == ["pay.split-21"] * 2
    assert len(asked) == 6


def test_a_rule_is_checked_before_its_drill_comes_up_and_left_alone_once_known(school):
    trainee, book = newcomer(school, "progressive", Learner(), 1), school.book("progressive")
    for _ in range(20):
        set_clock(school, school.now() + timedelta(days=1))
        trainee.daily_sitting()
    for planted in (each for each in PLANTED if each.house == book.id):
        believed = planted.book(school)
        assert sum(parts_ways(each.question, believed) for each in everything(trainee)) >= 2
    assert diagnosis.follow_ups(school, trainee.person, book, Random(1)) == []


def test_any_house_can_be_probed():
    for seed in range(12):
        book = random_book(Random(seed))
        prober = Prober(book, suspects(book, map(shipped, HOUSES)))
        asked = prober.questions(diagnosis.Inquiry([], book, 1, prober.suspects), Random(seed))
        assert [worded(each).rests_on for each in asked] == [()] * 4


@pytest.mark.parametrize("planted", [PLANTED[6], PLANTED[11], PLANTED[13]], ids=str)
def test_the_requests_drill_dwells_on_the_rules_that_differ_between_houses(school, planted):
    asked, believed = drawn(school.book(planted.house), "requests", 10), planted.book(school)
    assert sum(parts_ways(question, believed) for question in asked) >= 12
