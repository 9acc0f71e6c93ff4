"""The supervisor's first screen."""

import pytest

from tests.signoff.floor import sign
from tests.web.house_forms import soup
from trainer.school import floor


def section(visitor, name):
    return " ".join(soup(visitor.get("/floor")).select_one(f"#{name}").get_text(" ").split())


def test_the_weakest_come_first_with_the_answers_behind_it(visit, clock):
    visit("beto").sit("totals")
    clock.advance(days=15)
    visit("ana").sit("totals")
    visit("beto").sit("totals", right=lambda item: item.number > 5)
    carmen = visit("carmen")
    listed = section(carmen, "in-training")
    assert "Beto Weakest skill: Hand totals, 7 of 12" in listed
    assert listed.index("Beto") < listed.index("Ana")
    behind = soup(carmen.get("/floor")).select_one("a[href*=answers]")["href"]
    assert len(soup(carmen.get(behind)).select("a[href*='/record/']")) == 12


@pytest.mark.parametrize(
    ("totals_wrong", "named"),
    [(0, "The cut, 1 of 4"), (2, "The cut, 1 of 4"), (3, "Hand totals, 9 of 12")],
)
def test_a_skill_with_few_answers_is_weakest_only_with_more_mistakes(visit, totals_wrong, named):
    beto = visit("beto")
    beto.sit("totals", right=lambda item: item.number > totals_wrong)
    for skill, rights in (("signals", [False]), ("cut", [True, False, False, False])):
        sitting = beto.start(skill, "progressive")
        for item, right in zip(beto.items(sitting), rights, strict=False):
            assert beto.answer(sitting, item, right).status_code == 200
    assert f"Beto Weakest skill: {named}" in section(visit("carmen"), "in-training")


def test_a_long_list_has_pages_in_order_and_is_exported_whole(visit, monkeypatch):
    monkeypatch.setattr(floor, "A_PAGE", 1)
    visit("beto").sit("totals", right=lambda item: item.number > 5)
    carmen = visit("carmen")

    def names(page):
        return [each.text for each in page.select("#in-training .name")]

    first = soup(carmen.get("/floor?group=1"))
    onward = first.select_one("#in-training [rel=next]")["href"]
    assert onward == "/floor?group=1&in_training=2#in-training"
    assert (names(first), names(soup(carmen.get(onward)))) == (["Beto"], ["Ana"])
    assert first.select_one("[href='#in-training'] b").text == "2"
    for number, listed in (("9", "Ana"), ("0", "Beto"), ("two", "Beto")):
        assert names(soup(carmen.get(f"/floor?in_training={number}"))) == [listed]
    exported = carmen.get("/floor?in_training=2&format=csv").text.splitlines()[1:]
    assert [line.partition(",")[0] for line in exported] == ["Beto", "Ana"]


def test_an_assignment_is_listed_once_it_is_overdue(visit, clock):
    carmen = visit("carmen")
    carmen.post("/trainees/1/assignments/drill", skill="cut", house="progressive")
    assert "Overdue" not in section(carmen, "in-training")
    clock.advance(days=9)
    assert "Overdue: 1 Beto" in section(visit("carmen"), "in-training")
    assert "The cut" in visit("carmen").get("/floor?format=csv").text


def test_another_groups_supervisor_sees_nobody(visit):
    dora = visit("dora")
    assert "No trainees yet" in dora.read("/floor")
    assert "Ana" not in dora.get("/floor?format=csv").text


def test_within_a_group_people_are_judged_by_its_house(visit):
    carmen = visit("carmen")
    carmen.post("/floor/groups", title="Upstairs", house="european")
    carmen.post("/floor/groups/members", person=1, to=3, act="add")
    sign(carmen, reason="Dealt the European game abroad")

    def ready(group_id):
        return [
            each.text for each in soup(carmen.get(f"/floor?group={group_id}")).select("#ready a")
        ]

    assert (ready(1), ready(3)) == ([], ["Ana"])
    assert "Ana" in soup(carmen.get("/floor?group=1")).select_one("#in-training").text
    assert "Progressive In training" in carmen.read("/trainees/1/overview?group=1")
    assert "European Certified" in carmen.read("/trainees/1/overview?group=3")


def test_a_weak_skill_is_assigned_from_the_trainees_overview(visit):
    visit("beto").sit("totals", right=lambda item: item.number > 5)
    carmen = visit("carmen")
    row = soup(carmen.get("/trainees/2/overview")).select_one(".weak li")
    assert len(soup(carmen.get(row.a["href"])).select("a[href*='/record/']")) == 5
    fields = {each["name"]: each["value"] for each in row.select("input")}
    page = soup(carmen.client.post(row.form["action"], data=fields, follow_redirects=True))
    assert "Already assigned" in page.select_one(".weak li").text
    assert "Hand totals" in page.select_one("#assigned").text
