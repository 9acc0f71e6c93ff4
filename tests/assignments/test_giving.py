"""Giving, starting, changing and following assignments."""

import csv
from datetime import date
from random import Random

import pytest
from sqlalchemy import Engine, event, text

from tests.assignments.giving import (
    ANA,
    BETO,
    CARMEN,
    answer,
    form_of,
    give,
    offer,
    resend,
    standings,
    states,
)
from tests.web.house_forms import soup
from tests.web.visitors import rows, words
from trainer.school import people
from trainer.school.assignments import giving
from trainer.school.demo.assignments import populate
from trainer.store import groups
from trainer.store.people import Role


def run(school, sql):
    with school.db.writing() as db:
        db.execute(text(sql))


def enrol(school, username, group_id=1):
    person, _ = people.add(school, username, username.title(), {Role.TRAINEE})
    with school.db.writing() as db:
        groups.join(db, group_id, Role.TRAINEE, [person.id])
    return person.id


def test_joiners_get_a_groups_assignment_and_leavers_drop_out(carmen, school):
    give(carmen)
    eva = enrol(school, "eva")
    run(school, "DELETE FROM memberships WHERE person_id = 2")
    run(school, "UPDATE people SET active = false WHERE id = 1")
    assert (states(school, eva), states(school, BETO)) == (["not-started"], [])
    names = soup(carmen.get("/floor/assignments/1")).select("#holders li p a")
    assert [each.text for each in names] == ["Eva"]
    run(school, "UPDATE groups SET archived = true")
    assert states(school, eva) == []


def test_the_same_thing_given_twice_is_one_assignment(carmen, school):
    give(carmen)
    give(carmen)
    give(carmen, to="person-1")
    assert rows(school, "SELECT count(*) FROM assignments") == [(1,)]


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ({"answers": "4"}, "From 5 to 500"),
        ({"percent": "ninety"}, "From 50 to 100"),
        ({"due_on": "2030-01-06"}, "before the start"),
        ({"starts_on": "2030-01-01", "due_on": "2030-01-06"}, "already passed"),
        ({"starts_on": "0001-01-01"}, "within a year"),
        ({"due_on": "2030-02-30"}, "Choose a date"),
        ({"house": "european"}, "not on offer"),
        ({"to": "group-2"}, "Choose one from the list"),
        ({"to": "person-4"}, "Choose one from the list"),
    ],
)
def test_a_bad_form_is_shown_again_as_it_was_typed(carmen, school, typed, fault):
    response = offer(carmen, skill="sevens", **typed)
    assert response.status_code == 400
    assert fault in words(response)
    kept = {name: value for name, value in typed.items() if name != "to"}
    assert form_of(response).items() >= {"skill": "sevens", **kept}.items()
    assert rows(school, "SELECT * FROM assignments") == []


def test_there_is_a_limit_to_what_is_under_way(carmen, monkeypatch):
    monkeypatch.setattr(giving, "MOST_UNDER_WAY", 1)
    give(carmen)
    assert "under way at most" in words(offer(carmen, skill="cut"))


@pytest.mark.parametrize(("kind", "mode"), [("drill", "drill"), ("table", "practice")])
def test_one_tap_starts_it_in_its_house_and_another_resumes(carmen, ana, school, kind, mode):
    give(carmen, kind, house="european")
    action = soup(ana.get("/today")).select_one("#assignments form")["action"]
    place = ana.post(action).location
    assert ana.post(action).location == place
    assert ana.get(place).status_code == 200
    made = "SELECT mode, house FROM sittings JOIN rulebook_versions v ON v.id = rulebook_version_id"
    assert rows(school, made) == [(mode, "european")]


def test_one_click_assigns_a_drill_once_while_it_is_open(carmen, ana, school, clock):
    def cure(**more):
        fields = {"house": "progressive", "skill": "totals", **more}
        return carmen.post("/trainees/1/assignments/drill", **fields)

    assert cure(next="/trainees/1/overview").location == "/trainees/1/overview"
    assert cure(next="//elsewhere").location == "/"
    assert [each.due for each in standings(school)] == [date(2030, 1, 14)]
    answer(ana, "+" * 20)
    clock.advance(minutes=1)
    cure()
    assert sorted(states(school)) == ["done", "not-started"]
    assert [cure(skill="x").status_code, cure(house="x").status_code] == [404, 404]
    assert cure(skill="sevens", house="european").status_code == 400


def test_a_raised_target_leaves_done_whoever_had_met_the_old_one(visit, carmen, ana, school):
    give(carmen)
    answer(ana, "+" * 10)
    answer(beto := visit("beto"), "+" * 9)
    assert resend(carmen, "/floor/assignments/1", answers=40).status_code == 303
    answer(beto, "+")
    assert states(school) + states(school, BETO) == ["done", "on-track"]
    assert "32 right of 40 answers" in beto.read("/today")


def test_two_edits_do_not_overwrite_each_other(carmen, school):
    give(carmen)
    stale = form_of(carmen.get(path := "/floor/assignments/1"))
    for _ in range(2):
        assert carmen.post(path, **{**stale, "answers": 30}).status_code == 303
    response = carmen.post(path, **{**stale, "percent": 99})
    assert "Somebody changed this" in words(response)
    assert form_of(response)["percent"] == "99"
    assert rows(school, "SELECT amount, percent, version FROM assignments") == [(30, 80, 2)]


def test_the_start_moves_only_until_it_has_begun(carmen, school):
    give(carmen, starts_on="2030-01-10")
    resend(carmen, path := "/floor/assignments/1", starts_on="2030-01-07")
    assert states(school) == ["not-started"]
    assert "It has begun" in words(resend(carmen, path, starts_on="2030-01-10"))


def test_a_cancelled_assignment_leaves_every_page(carmen, ana):
    give(carmen)
    for _ in range(2):
        assert carmen.post("/floor/assignments/1/cancel").status_code == 303
    assert "Your assignments" not in ana.read("/today")
    assert "Nothing is assigned yet" in carmen.read("/floor/assignments")


def test_the_board_and_its_export_say_who_is_where(visit, carmen, ana, school, clock):
    enrol(school, "eva")
    enrol(school, "other", group_id=2)
    give(visit("dora"), to="group-2")
    give(carmen)
    give(carmen, to="person-2", skill="cut", due_on="2030-01-08")
    answer(ana, "+" * 10)
    answer(visit("beto"), "+")
    clock.advance(days=5)
    page = soup((carmen := visit("carmen")).get("/floor/assignments"))
    assert [each.get_text(" ") for each in page.select("#lagging li")] == [
        "Beto Overdue: 1 Falling behind: 1",
        "Eva Not started: 1",
    ]
    assert "Falling behind: 1 Not started: 1 Target met: 1" in page.get_text(" ")
    exported = carmen.get("/floor/assignments?format=csv").data.decode("utf-8-sig")
    assert [(r[0], r[1], r[6], r[7]) for r in csv.reader(exported.splitlines())][1:] == [
        ("Ana", "Hand totals", "Target met", "100"),
        ("Beto", "The cut", "Overdue", "0"),
        ("Beto", "Hand totals", "Falling behind", "10"),
        ("Eva", "Hand totals", "Not started", "0"),
    ]


def test_another_groups_assignment_is_seen_but_not_opened(visit, carmen, school):
    with school.db.writing() as db:
        groups.join(db, 2, Role.TRAINEE, [ANA])
    give(visit("dora"), to="group-2")
    page = carmen.get("/trainees/1/assignments").text
    assert "Hand totals" in page
    assert "Nights" not in page
    assert "/floor/assignments/1" not in page


def test_more_trainees_take_no_more_queries(carmen, school):
    def queries():
        asked = []
        event.listen(Engine, "before_cursor_execute", note := lambda *args: asked.append(args))
        carmen.read("/floor/assignments")
        event.remove(Engine, "before_cursor_execute", note)
        return len(asked)

    give(carmen, "course")
    few = queries()
    for n in range(10):
        give(carmen, to=f"person-{enrol(school, f'new{n}')}")
    assert queries() == few


def test_the_demo_has_somebody_overdue_and_somebody_given_longer(carmen, school):
    populate(school, {"supervisor": people.find(school, CARMEN)}, Random(1))
    both = standings(school, ANA) + standings(school, BETO)
    assert sum(each.state == "overdue" for each in both) == 1
    assert sum(bool(each.extension) for each in both) == 1


def test_a_persons_usual_house_is_their_groups_whichever_they_last_tried(carmen, ana, school):
    ana.post("/house", house="american")
    give(carmen, to="person-1")
    assert standings(school)[0].assignment.house == "progressive"
