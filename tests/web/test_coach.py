from collections import Counter
from datetime import timedelta
from random import Random

import pytest

from tests.responses import right_response, wrong_response
from tests.web.house_forms import soup
from tests.web.visitors import rows
from trainer.drills import DRILLS
from trainer.files.rulebooks import shipped
from trainer.school import coach, people, practice, records, schedule
from trainer.store.scores import Score, Tally
from trainer.store.sittings import Mode


def sit(school, mode, right=lambda question: True, seed=0):
    """The skills that Ana was asked about."""
    ana = people.find(school, 1)
    sitting, asked = coach.start(school, ana, mode, seed), []
    while item := practice.turn(school, ana, sitting).asking:
        asked.append(item.question)
        slip = not right(item.question) and wrong_response(item.question)
        response = slip or right_response(item.question)
        practice.answer(school, ana, sitting, practice.Reply(item.number, response, "en"))
    return asked


def mastery(school):
    standings = coach.standings(school, people.find(school, 1), shipped("progressive"))
    return {each.skill: each.mastery for each in standings}


def test_a_beginner_starts_at_the_beginning_of_the_course(school):
    asked = sit(school, Mode.TODAY)
    assert {question.skill for question in asked} == set(list(DRILLS)[:5])
    assert 20 <= len(asked) <= 25
    assert rows(school, "SELECT count(*), count(DISTINCT skill) FROM reviews") == [(5, 5)]


@pytest.mark.parametrize("weakness", ["payouts", "cut", "requests"])
def test_a_learner_who_is_weak_in_one_skill_is_given_mostly_that_skill(school, clock, weakness):
    rng, later = Random(5), Counter()
    for day in range(14):
        asked = sit(
            school, Mode.TODAY, lambda q: rng.random() < (0.4 if q.skill == weakness else 0.98), day
        )
        later.update(question.skill for question in asked if day >= 7)
        clock.advance(days=1)
    assert later[weakness] > later.total() / 2


def test_a_steady_learner_meets_every_skill_and_comes_to_master_some(school, clock):
    for day in range(16):
        sit(school, Mode.TODAY, seed=day)
        clock.advance(days=1)
    assert "new" not in mastery(school).values()
    assert list(mastery(school).values()).count("mastered") >= len(DRILLS) / 2


def test_follow_up_questions_take_the_place_of_others(school, clock):
    rng, lengths = Random(3), []
    for day in range(8):
        lengths.append(len(sit(school, Mode.TODAY, lambda q: rng.random() < 0.8, day)))
        clock.advance(days=1)
    assert 19 <= min(lengths) <= sum(lengths) / len(lengths) <= 24


def test_one_question_on_a_rule_is_no_review_of_its_skill(clock):
    checked = [schedule.reviewed("cut", [], Score(Tally(1, 1)), clock())]
    assert schedule.standing("cut", checked, Tally(), clock()).mastery == "new"
    reviews = [schedule.reviewed("cut", checked, Score(Tally(4, 4)), clock())]
    due = schedule.standing("cut", reviews, Tally(), clock()).due
    clock.advance(days=1)
    reviews.append(schedule.reviewed("cut", reviews, Score(Tally(2, 2)), clock()))
    standing = schedule.standing("cut", reviews, Tally(), clock())
    assert (standing.due, standing.good_days) == (due, 1)


def test_a_drill_by_itself_earns_no_mastery(visit, school, clock):
    for _ in range(4):
        visit("ana").sit("signals")
        clock.advance(days=1)
    assert mastery(school)["signals"] == "new"


def standing_after(clock, days, idle=0, assumed=False):
    """`days` is a list of days, each a list of sittings' right answers out of ten."""
    reviews = []
    for day in days:
        clock.advance(days=1)
        for right in day:
            score = Score(assumed=Tally(10, right)) if assumed else Score(Tally(10, right))
            reviews.append(schedule.reviewed("cut", reviews, score, clock()))
    return schedule.standing("cut", reviews, Tally(), clock() + timedelta(days=idle))


@pytest.mark.parametrize(
    ("days", "idle", "expected"),
    [
        ([[10, 10, 10]], 0, "learning"),
        ([[10], [9]], 0, "learning"),
        ([[10], [9], [10]], 0, "mastered"),
        ([[10], [8], [10], [10]], 0, "learning"),
        ([[10], [10], [10], [8]], 0, "lapsed"),
        ([[10], [10], [10]], 45, "mastered"),
        ([[10], [10], [10]], 46, "lapsed"),
        ([[10], [10], [10], [5], [10], [10], [10]], 0, "mastered"),
    ],
)
def test_mastery_takes_three_separate_good_days_and_can_lapse(clock, days, idle, expected):
    assert standing_after(clock, days, idle).mastery == expected


def test_answers_that_rest_on_an_assumption_earn_no_mastery(clock):
    assert standing_after(clock, [[10]] * 5, assumed=True).mastery == "learning"


def test_a_skill_comes_back_sooner_after_a_bad_day_and_always_within_a_month(clock):
    def days_until_due(days):
        return (standing_after(clock, days).due - clock()).days

    assert days_until_due([[10], [3]]) < days_until_due([[10], [10]])
    assert days_until_due([[], [], [], [], [10]] * 30) == 30


def test_mistakes_come_back_with_fresh_variations_and_do_not_count(visit, school):
    ana = visit("ana")
    assert ana.post("/today/mistakes").location == "/today"
    items = ana.items(ana.sit("payouts", right=lambda item: item.number > 2))

    def shown():
        return ana.read("/progress").partition("Skills Export")[2].partition("Latest sittings")[0]

    scores = shown()
    assert "Payouts" in scores

    asked = sit(school, Mode.MISTAKES, right=lambda question: False)
    assert [question.scene for question in asked[::2]] == [
        item.question.scene for item in items[:2]
    ]
    for replayed, fresh in zip(asked[::2], asked[1::2], strict=True):
        assert (fresh.clause, fresh.scene == replayed.scene) == (replayed.clause, False)
    assert shown() == scores

    assert len(sit(school, Mode.MISTAKES)) == 4
    assert "None to go over" in ana.read("/today")


def test_a_mistake_at_the_practice_table_can_be_gone_over(visit, school):
    ana = visit("ana")
    ana.post("/table", mode="practice", players=2, phases="shoe")
    ana.post("/table/1/answers/1", verb="wash")
    sitting = int(ana.post("/today/mistakes").location.rpartition("/")[2])
    assert "Hand over" in ana.read(f"/sittings/{sitting}")
    assert [ana.answer(sitting, item).status_code for item in ana.items(sitting)] == [200, 200]
    assert "None to go over" in ana.read("/today")


def test_today_says_when_the_days_sitting_is_done(visit, school, clock):
    assert "Never dealt before?" in visit("ana").read("/today")
    sit(school, Mode.TODAY)
    said = visit("ana").read("/today")
    assert ("Done for today" in said, "Never dealt before?" in said) == (True, False)
    clock.advance(days=1)
    assert "Done for today" not in visit("ana").read("/today")


@pytest.mark.parametrize(
    ("right", "first"),
    [(True, "/drills/progressive/requests"), (False, "/drills/progressive/signals")],
)
def test_a_result_leads_on_to_the_next_drill_once_this_one_is_passed(visit, right, first):
    ana = visit("ana")
    result = soup(ana.get(f"/sittings/{ana.sit('signals', right=lambda item: right)}/record"))
    assert result.select_one("form:has(.primary)")["action"] == first


def test_going_again_at_the_table_keeps_its_options(visit, school):
    ana = visit("ana")
    ana.post("/table", mode="audition", players=2, busy="y", phases="deal")
    again = soup(ana.get(ana.post("/table/1/close").location)).select_one("form:has(.primary)")
    ana.post(again["action"], **{each["name"]: each["value"] for each in again.select("input")})
    first, second = (records.result(school, people.find(school, 1), n).options for n in (1, 2))
    assert first == second


def sprint(ana, clock, verdicts):
    sitting = int(ana.post("/today/sprint").location.rpartition("/")[2])
    assert "Timed" in ana.read(f"/sittings/{sitting}")
    items = iter(ana.items(sitting))
    for right in verdicts:
        clock.advance(seconds=2)
        ana.answer(sitting, next(items), right, ms=1500)
    clock.advance(seconds=183 - 2 * len(verdicts))
    assert ana.answer(sitting, next(items)).location == f"/sittings/{sitting}/record"
    return ana.read(f"/sittings/{sitting}")


def test_a_sprint_ends_on_the_servers_clock_and_keeps_a_personal_best(visit, school, clock):
    ana = visit("ana")
    assert "Points: 3. A personal best." in sprint(ana, clock, [True, True, False, True, True])
    assert "Points: 2. Best before this: 3." in sprint(ana, clock, [True, True])
    assert rows(school, "SELECT count(*), max(CAST(assumed AS INT)) FROM marks") == [(7, False)]
    assert "Your best: 3." in ana.read("/today")


def test_only_timed_sittings_count_against_the_pace_target(visit, clock):
    ana = visit("ana")
    ana.sit("signals")
    assert "met:" not in ana.read("/progress")
    sprint(ana, clock, [True] * 5)
    assert "met: 1.5 s aim" in ana.read("/progress")


def test_going_over_mistakes_resumes_once_they_are_all_put_right(visit):
    ana = visit("ana")
    ana.sit("payouts", right=lambda item: item.number > 1)
    place = ana.post("/today/mistakes").location
    sitting = int(place.rpartition("/")[2])
    ana.answer(sitting, ana.items(sitting)[0])
    assert ana.post("/today/mistakes").location == place


def test_a_beginners_first_steps_go_after_a_few_drills(ana):
    for skill in ("shuffle", "cut", "totals", "signals", "bank"):
        assert "Never dealt before?" in ana.read("/today")
        sitting = ana.start(skill)
        ana.answer(sitting, ana.items(sitting)[0])
    assert "Never dealt before?" not in ana.read("/today")
