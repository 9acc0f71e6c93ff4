"""What counts toward a target, and when it is met."""

from random import Random

import pytest

from tests.assignments.giving import ANA, BETO, answer, give, set_zone, standings, states
from tests.exams.desk import Sitter, amounts, publish, step_in
from tests.responses import wrong_response
from tests.web.test_practice_table import Dealer
from tests.web.visitors import rows
from trainer.drills import offered
from trainer.files.rulebooks import HOUSES, shipped
from trainer.school import School
from trainer.school.assignments import subjects, targets
from trainer.school.floor import count_ahead
from trainer.store import activity, assignments


def test_a_bad_start_drops_out_and_a_met_target_stays_met(carmen, ana, school):
    give(carmen)
    assert states(school) == ["not-started"]
    answer(ana, "-" * 15 + "+" * 7)
    assert states(school) == ["on-track"]
    assert "7 right of the last 10" in ana.read("/today")
    answer(ana, "+")
    assert states(school) == ["done"]
    answer(ana, "-" * 12)
    assert states(school) == ["done"]
    assert states(school, BETO) == ["not-started"]


def test_a_drill_is_met_exactly_when_some_run_is_good_enough():
    rng = Random(5)
    for _ in range(500):
        amount, percent = rng.randint(5, 12), rng.randint(50, 100)
        given = [(n, rng.random() < 0.7, rng.random() < 0.2) for n in range(1, rng.randint(1, 40))]
        scored = [each for each in given if not each[2]]
        runs = [scored[n : n + amount] for n in range(len(scored) - amount + 1)]
        good = [run[-1][0] for run in runs if sum(a[1] for a in run) * 100 >= amount * percent]
        found = targets.of_a_drill(given, amount, percent, counts_assumed=False)
        assert found.met_at == (good[0] if good else None)
        assert (found.percent == 100) == bool(good)


def test_only_later_answers_in_that_skill_and_house_count(carmen, ana, school, clock):
    answer(ana, "+" * 12)
    clock.advance(minutes=1)
    give(carmen)
    answer(ana, "+" * 10, house="european")
    answer(ana, "+" * 10, skill="signals")
    assert states(school) == ["not-started"]


def test_replayed_mistakes_do_not_count(carmen, ana, school):
    give(carmen)
    answer(ana, "-" * 6)
    sitting = int(ana.post("/today/mistakes").location.rpartition("/")[2])
    for item in ana.items(sitting):
        ana.answer(sitting, item)
    assert rows(school, "SELECT count(*) FROM marks WHERE mode = 'mistakes'") == [(12,)]
    progress = standings(school)[0].progress
    assert (progress.right, progress.amount) == (0, 6)


def test_a_drill_that_rests_on_assumptions_can_be_done_and_says_so(carmen, ana, school):
    give(carmen, skill="shuffle", house="european")
    assert "the drill rests on assumptions" in ana.read("/today")
    answer(ana, "+" * 10, "shuffle", "european")
    assert rows(school, "SELECT DISTINCT assumed FROM marks") == [(1,)]
    assert states(school) == ["done"]


def test_elsewhere_an_assumed_answer_neither_helps_nor_harms(carmen, ana, school):
    give(carmen, skill="requests", answers=5, percent=100)
    assert "rests on assumptions" not in ana.read("/today")
    for _ in range(3):
        ana.sit(
            "requests", right=lambda i: not (i.question.rests_on and wrong_response(i.question))
        )
    assert rows(school, "SELECT count(*) FROM marks WHERE NOT correct")[0][0] > 5
    assert states(school) == ["done"]


@pytest.mark.parametrize("house", HOUSES)
def test_the_shipped_drills_that_rest_on_assumptions(school, house):
    skills = [drill.skill for drill in offered(shipped(house))]
    found = [each for each in skills if subjects.rests_on_assumptions(school, house, each)]
    assert found == ([] if house == "progressive" else ["shuffle", "cut"])


def deal(dealer, clock, steps, seconds):
    for _ in range(steps):
        clock.advance(seconds=seconds)
        dealer.tap()


def test_table_time_is_active_time_and_guided_dealing_is_none(carmen, ana, school, clock):
    give(carmen, "table", minutes=3)
    give(carmen, skill="shuffle", answers=5)
    deal(Dealer(ana, mode="guided"), clock, 6, 50)
    assert states(school) == ["not-started"] * 2
    dealer = Dealer(ana)
    deal(dealer, clock, 2, 3600)
    assert "2 of 3 minutes so far" in ana.read("/today")
    deal(dealer, clock, 4, 15)
    assert states(school) == ["done", "not-started"]
    with school.db.reading() as db:
        assert activity.active_ms(db, [ANA, BETO], "progressive") == {ANA: 480_000, BETO: 0}
        assert activity.active_ms(db, [ANA], house="european") == {ANA: 0}
        assert activity.begun(db, [ANA, BETO]) == activity.last_active(db, [ANA]).keys() == {ANA}


def test_an_audition_counts_once_it_is_closed(carmen, ana, school, clock):
    give(carmen, "table", minutes=2)
    dealer = Dealer(ana, mode="audition")
    deal(dealer, clock, 3, 50)
    assert states(school) == ["not-started"]
    dealer.post("close")
    assert states(school) == ["done"]


def test_what_is_remembered_equals_a_recount(carmen, ana, school, school_url, tmp_path, clock):
    rng = Random(3)
    for amount in (5, 9, 30):
        give(carmen, answers=amount)
    list(count_ahead(school))
    for _ in range(8):
        clock.advance(minutes=5)
        answer(ana, rng.choices("++-", k=4))
        fresh = School(tmp_path, clock, school_url)
        assert standings(school) == standings(fresh)
        fresh.db.close()


def sit(trainee, number=1, wrong=()):
    sitter = Sitter(trainee, number=number)
    sitter.write_all(wrong)
    sitter.hand_in()


def test_an_exam_is_done_when_it_is_passed(visit, carmen, ana, school):
    publish(visit("raul"), amounts(school, 1))
    give(carmen, "exam")
    assert 'href="/floor/exams/1?group=1"' in carmen.get("/floor/assignments/1").text
    assert ana.get("/today").text.count('href="/exams/1"') == 1
    sit(ana, wrong=[1])
    assert states(school) == ["behind"]
    assert "You have no attempts left" in ana.read("/today")
    step_in(carmen, "another", ANA)
    sit(ana, 2)
    assert states(school) == ["done"]


@pytest.mark.parametrize(("allowed", "state"), [(1, "done"), (2, "not-started")])
def test_an_earlier_pass_counts_only_if_it_left_no_attempt(
    visit, carmen, ana, school, clock, allowed, state
):
    publish(visit("raul"), amounts(school, 1), attempts=allowed)
    sit(ana)
    clock.advance(minutes=1)
    give(carmen, "exam")
    assert states(school) == [state]


def test_nobody_is_overdue_with_what_is_no_longer_on_offer(visit, carmen, ana, school, clock):
    publish(raul := visit("raul"), amounts(school, 1))
    give(carmen, "exam")
    give(carmen, "table", house="european")
    raul.post("/desk/exams/1/withdraw")
    set_zone(school, "UTC", hidden=["european"])
    assert standings(school) == []
    assert ana.post("/today/assignments/2").status_code == 404
    assert carmen.read("/floor/assignments?show=finished").count("No longer on offer") == 2
    assert "no longer on offer" in carmen.read("/floor/assignments/1")


def test_the_exams_of_a_person_are_those_that_have_begun(visit, carmen, school, clock):
    raul, parts = visit("raul"), amounts(school, 1)
    for _ in range(3):
        publish(raul, parts)
    give(carmen, "exam")
    give(carmen, "exam", exam=2, to="person-1", starts_on="2030-01-08")
    give(carmen, "exam", exam=3)
    carmen.post("/floor/assignments/3/cancel")
    with school.db.reading() as db:
        assert assignments.exam_ids_for(db, ANA, clock()) == {1}
        clock.advance(hours=15)
        assert assignments.exam_ids_for(db, ANA, clock()) == {1, 2}
        assert assignments.exam_ids_for(db, BETO, clock()) == {1}
