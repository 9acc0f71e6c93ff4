from datetime import date

from tests.assignments.giving import ANA, BETO, answer, give, standings, states
from tests.exams.desk import amounts, publish


def change_house(supervisor):
    supervisor.post("/floor/groups/1", title="Mornings", house="european", version=1)
    return supervisor.read("/floor/groups/1")


def test_unfinished_work_follows_the_group_and_a_met_target_stays_met(carmen, visit, school):
    give(carmen, answers=5)
    answer(visit("ana"), "+++++")
    assert "Assignments moved to the new house: 1." in change_house(carmen)
    assert (states(school, ANA), states(school, BETO)) == (["done"], ["not-started"])
    answer(visit("beto"), "+++++", house="european")
    assert states(school, BETO) == ["done"]


def test_finished_work_and_another_houses_stay_as_they_were(carmen, visit, school):
    give(carmen, answers=5)
    give(carmen, house="american", skill="cut")
    for trainee in ("ana", "beto"):
        answer(visit(trainee), "+++++")
    assert "moved" not in change_house(carmen)
    assert [each.assignment.house for each in standings(school)] == ["progressive", "american"]


def test_what_cannot_follow_is_told(carmen, raul, school):
    publish(raul, amounts(school, 1))
    give(carmen, "exam")
    give(carmen, skill="sevens")
    told = change_house(carmen)
    assert "new house lacks them: 1. Exams still assigned, in the old house: 1." in told
    assert [each.assignment.kind for each in standings(school)] == ["exam"]


def test_work_that_starts_again_has_a_week_and_both_sides_are_told(carmen, visit, school, clock):
    give(carmen)
    answer(visit("ana"), "+++++++")
    clock.advance(days=7)  # the due date
    assert "Given a later due date, as they start again: 1." in change_house(visit("carmen"))
    note = "The group changed house on Mon, Jan 14, so this started again."
    assert f"Due by the end of Sun, Jan 20. {note}" in visit("ana").read("/")
    for page in ("/floor/assignments/1", "/trainees/1/assignments"):
        assert note in visit("carmen").read(page)
    clock.advance(days=1)
    answer(visit("ana"), "+", house="european")
    assert states(school) == ["on-track"]
    clock.advance(days=5)
    assert states(school) == ["behind"]
    clock.advance(days=1)
    assert states(school) == ["overdue"]


def test_a_due_date_moves_only_as_far_as_it_must(carmen, visit, school, clock):
    give(carmen, due_on="2030-01-08")
    give(carmen, skill="results", due_on="2030-01-31")
    give(carmen, skill="payouts", starts_on="2030-01-11", due_on="2030-01-12")
    clock.advance(days=3)
    assert "house: 3. Given a later due date, as they start again: 1." in change_house(
        visit("carmen")
    )
    assert [(each.due.day, each.assignment.restarted_on) for each in standings(school)] == [
        (11, date(2030, 1, 10)),
        (12, None),
        (31, date(2030, 1, 10)),
    ]


def test_starting_again_does_not_make_a_short_assignment_a_long_one(carmen, visit, school, clock):
    give(carmen, due_on="2030-01-08")
    clock.advance(days=10)
    change_house(visit("carmen"))
    clock.advance(days=1)
    visit("carmen").post("/floor/groups/1", title="Mornings", house="american", version=2)
    assert [each.due for each in standings(school)] == [date(2030, 1, 19)]
