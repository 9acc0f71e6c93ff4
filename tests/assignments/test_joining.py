"""Joining a group after its work began, and being in two groups."""

from datetime import date

from tests.assignments.giving import ANA, answer, give, set_zone, standings, states
from tests.web.house_forms import soup
from trainer.store import groups
from trainer.store.people import Role

EVA = 7


def enrol_eva(supervisor):
    assert supervisor.post("/floor/groups/1/trainees", name="Eva").status_code == 303


def test_a_late_joiner_has_a_week_for_the_courses_past_weeks(carmen, visit, school, clock):
    give(carmen, "course")
    clock.advance(days=17)
    enrol_eva(carmen := visit("carmen"))
    assert "overdue" in states(school, ANA)
    assert set(states(school, EVA)) == {"not-started", "upcoming"}
    due = {each.assignment.week: each.due for each in standings(school, EVA)}
    assert [due[week] for week in (1, 2, 3, 4)] == [date(2030, 1, 30)] * 3 + [date(2030, 2, 3)]
    assert "to Wed, Jan 30: joined the group after it began" in carmen.read("/floor/assignments/1")
    sooner = {"assignment": 1, "due_on": "2030-01-29", "reason": "Late"}
    assert carmen.post(f"/trainees/{EVA}/assignments", **sooner).status_code == 400
    clock.advance(days=6)
    assert "overdue" not in states(school, EVA)
    clock.advance(days=1)
    assert "overdue" in states(school, EVA)


def test_the_day_of_joining_is_the_casinos_and_short_work_stays_short(carmen, visit, school, clock):
    set_zone(school, "America/Montevideo")
    give(carmen, due_on="2030-01-08")
    clock.advance(days=3, hours=17)  # 23:00 on the 10th
    enrol_eva(visit("carmen"))
    assert standings(school, EVA)[0].due == date(2030, 1, 11)


def test_falling_behind_is_counted_from_the_day_of_a_move(carmen, visit, school, clock):
    give(visit("dora"), to="group-2")
    clock.advance(days=6)
    visit("ines").post("/people/groups/members", person=ANA, to=2, act="move", **{"from": 1})
    answer(visit("ana"), "+")
    assert states(school) == ["on-track"]


def test_only_its_own_groups_supervisor_gives_longer_or_learns_the_group(carmen, visit, school):
    with school.db.writing() as db:
        groups.join(db, 2, Role.TRAINEE, [ANA])
    give(dora := visit("dora"), to="group-2")
    path = "/trainees/1/assignments"
    longer = {"assignment": 1, "due_on": "2030-01-20", "reason": "Away"}
    assert not soup(carmen.get(path)).select("[name=assignment]")
    assert [each.post(path, **longer).status_code for each in (carmen, dora)] == [404, 303]
    for page in ("/floor/history", "/trainees/1/sign-off/record"):
        assert "Away" in carmen.read(page)
        assert "Nights" not in carmen.read(page)


def test_one_persons_work_is_in_the_house_that_they_are_judged_by(carmen, school):
    carmen.post("/floor/groups", title="Upstairs", house="european")
    carmen.post("/floor/groups/members", person=ANA, to=3, act="add")
    give(carmen, to="person-1")
    assert standings(school)[0].assignment.house == "european"
