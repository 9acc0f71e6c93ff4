"""The six-week course."""

from datetime import date

import pytest

from tests.assignments.giving import form_of, give, offer, resend, standings
from tests.exams.desk import amounts, publish
from tests.web.house_forms import soup
from tests.web.visitors import rows, words
from trainer.drills import offered
from trainer.files.rulebooks import HOUSES, shipped

COURSE = "/floor/assignments/course?house=progressive"


@pytest.mark.parametrize("house", HOUSES)
def test_it_has_every_drill_of_the_house_in_order_over_six_weeks(carmen, school, house):
    give(carmen, "course", house=house)
    given = [each.assignment for each in standings(school)]
    assert [each.skill for each in given if each.skill] == [
        d.skill for d in offered(shipped(house))
    ]
    assert {each.week for each in given} == {1, 2, 3, 4, 5, 6}
    last = given[-1]
    assert (last.kind, last.starts_on, last.due_on) == (
        "table",
        date(2030, 2, 11),
        date(2030, 2, 17),
    )


def test_a_weeks_items_show_when_it_begins(visit, carmen, clock):
    def shown():
        return soup(visit("ana").get("/today")).select_one("#assignments").text

    give(carmen, "course")
    clock.advance(days=6, hours=14, minutes=59)
    assert "The cut" in shown()
    assert "Hand signals" not in shown()
    assert "More begin on Mon, Jan 14." in shown()
    clock.advance(minutes=1)
    assert "Hand signals" in shown()


def test_assigning_it_twice_makes_no_duplicates(carmen, school):
    give(carmen, "course", to="person-1")
    once = len(standings(school))
    give(carmen, "course")
    assert len(standings(school)) == once
    resend(carmen, COURSE, **{"week-cut": 2})
    give(carmen, "course")
    give(carmen, "course", to="person-2")
    assert "Cancel it first" in words(offer(carmen, "course", starts_on="2030-01-08"))
    assert rows(school, "SELECT count(*) FROM assignments") == [(2 * once,)]


def test_editing_it_alters_only_what_is_assigned_afterwards(visit, carmen, school):
    publish(visit("raul"), amounts(school, 1))
    give(carmen, "course", to="person-1")
    before = standings(school)
    edits = {"week-cut": 0, "week-totals": 6, "answers-totals": 40, "weekly-1": 5, "exam": 1}
    assert resend(carmen, COURSE, **edits).status_code == 303
    assert standings(school) == before
    give(carmen, "course", to="person-2")
    given = {
        (a.skill or a.kind, a.week, a.amount) for a in (s.assignment for s in standings(school, 2))
    }
    assert given >= {("totals", 6, 40), ("table", 1, 5), ("exam", 6, 0)}
    assert "cut" not in {name for name, _, _ in given}


def test_a_withdrawn_exam_leaves_the_course(visit, carmen, school):
    publish(raul := visit("raul"), amounts(school, 1))
    resend(carmen, COURSE, exam=1)
    raul.post("/desk/exams/1/withdraw")
    give(carmen, "course")
    assert rows(school, "SELECT DISTINCT kind FROM assignments ORDER BY 1") == [
        ("drill",),
        ("table",),
    ]


def test_two_supervisors_do_not_overwrite_each_other_and_it_can_be_reset(visit, carmen):
    standard = form_of((dora := visit("dora")).get(COURSE))
    resend(carmen, COURSE, **{"week-cut": 3})
    response = dora.post(COURSE, **{**standard, "week-cut": 4})
    assert "Somebody changed this" in words(response)
    assert form_of(response)["week-cut"] == "4"
    assert form_of(dora.get(COURSE))["week-cut"] == "3"
    resend(dora, COURSE, reset="y")
    assert form_of(dora.get(COURSE)) == {**standard, "version": "2"}


def test_a_course_that_makes_no_sense_is_refused(carmen):
    assert "From 5 to 500" in words(resend(carmen, COURSE, **{"answers-cut": 501}))
    empty = {name: 0 for name in form_of(carmen.get(COURSE)) if name.startswith("week")}
    assert "Leave something" in words(resend(carmen, COURSE, **empty))
    assert "over already" in words(offer(carmen, "course", starts_on="2029-11-01"))


def test_the_whole_course_is_cancelled_and_given_from_another_date(carmen, school):
    give(carmen, "course")
    give(carmen, skill="sevens")
    carmen.post("/floor/assignments/1/cancel", course="y")
    assert [each.assignment.skill for each in standings(school)] == ["sevens"]
    give(carmen, "course", starts_on="2030-01-08")
    assert standings(school)[-1].due == date(2030, 2, 18)
