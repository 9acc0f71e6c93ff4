"""When an assignment begins and falls due, and a later date for one person."""

from datetime import date, datetime

import pytest

from tests.assignments.giving import BETO, answer, give, resend, set_zone, standings, states
from tests.web.visitors import rows, words


@pytest.mark.parametrize(
    ("zone", "day", "begins", "ends"),
    [
        ("America/Montevideo", "2030-01-10", "2030-01-10T03:00Z", "2030-01-11T03:00Z"),
        ("Pacific/Auckland", "2030-01-10", "2030-01-09T11:00Z", "2030-01-10T11:00Z"),
        # Days of 23 and 25 hours, and one that has no midnight.
        ("Europe/Madrid", "2030-03-31", "2030-03-30T23:00Z", "2030-03-31T22:00Z"),
        ("America/New_York", "2030-11-03", "2030-11-03T04:00Z", "2030-11-04T05:00Z"),
        ("America/Santiago", "2030-09-08", "2030-09-08T04:00Z", "2030-09-09T03:00Z"),
    ],
)
def test_a_day_is_the_casinos_from_its_start_to_its_end(
    carmen, school, clock, zone, day, begins, ends
):
    set_zone(school, zone)
    give(carmen, starts_on=day, due_on=day)
    seen = []
    for edge in (begins, ends):
        clock.moment = datetime.fromisoformat(edge)
        clock.advance(seconds=-1)
        seen += states(school)
        clock.advance(seconds=1)
        seen += states(school)
    assert seen == ["upcoming", "not-started", "not-started", "overdue"]


@pytest.mark.parametrize("zone", ["Pacific/Honolulu", "Pacific/Auckland"])
def test_the_day_shown_is_the_day_chosen(carmen, ana, school, zone):
    set_zone(school, zone)
    give(carmen, starts_on="2030-01-06")
    assert "Due by the end of Mon, Jan 14." in ana.read("/today")


def test_behind_is_less_of_the_work_than_of_the_time_once_half_has_gone(
    visit, carmen, ana, school, clock
):
    give(carmen)
    answer(ana, "+" * 4)
    answer(visit("beto"), "+" * 5)
    clock.advance(days=3)
    assert states(school) == ["on-track"]
    clock.advance(days=1)
    assert states(school) + states(school, BETO) == ["behind", "on-track"]
    clock.advance(days=4)
    assert states(school) == ["overdue"]
    answer(visit("ana"), "+" * 6)
    assert states(school) == ["done"]


def longer(supervisor, **typed):
    usual = {"assignment": [1], "due_on": "2030-01-20", "reason": "Off <sick>"}
    return supervisor.post("/trainees/1/assignments", **{**usual, **typed})


def test_one_person_is_given_longer_once_and_on_record(visit, carmen, school, clock):
    give(carmen)
    clock.advance(days=9)
    carmen = visit("carmen")
    assert [longer(carmen).status_code for _ in range(2)] == [303, 303]
    assert states(school) + states(school, BETO) == ["not-started", "overdue"]
    logged = (
        "SELECT actor_id, subject_id, reason FROM history JOIN history_reasons ON entry_id = id"
    )
    assert rows(school, logged) == [(3, 1, "Off <sick>")]
    assert "to Sun, Jan 20: Off <sick>" in carmen.read("/floor/assignments/1")
    assert "Due by the end of Sun, Jan 20." in visit("ana").read("/today")


def test_a_later_date_for_all_overtakes_one_persons(carmen, school):
    give(carmen)
    longer(carmen)
    resend(carmen, "/floor/assignments/1", due_on="2030-01-25")
    assert standings(school)[0].due == date(2030, 1, 25)


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ({"reason": " "}, "Give the reason"),
        ({"reason": "x" * 301}, "300 characters"),
        ({"due_on": "2030-01-14"}, "after the due date"),
        ({"due_on": "9999-12-31"}, "within a year"),
        ({"due_on": "soon"}, "Choose a date"),
        ({"assignment": []}, "Tick the assignments"),
        ({"assignment": [2]}, "Tick the assignments"),
    ],
)
def test_a_later_date_that_makes_no_sense_is_refused(carmen, school, typed, fault):
    give(carmen)
    give(carmen, to="person-2", skill="cut")
    response = longer(carmen, **typed)
    assert response.status_code == 400
    assert fault in words(response)
    assert "reason" in typed or "Off &lt;sick&gt;" in response.text
    assert rows(school, "SELECT * FROM extensions") == []
