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
