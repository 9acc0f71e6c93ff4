"""The supervisor's first screen."""

from tests.signoff.floor import sign
from tests.web.house_forms import soup


def section(visitor, name):
    return " ".join(soup(visitor.get("/floor")).select_one(f"#{name}").get_text(" ").split())


def test_the_weakest_come_first_with_the_answers_behind_it(visit):
    visit("ana").sit("totals")
    visit("beto").sit("totals", right=lambda item: item.number > 5)
    carmen = visit("carmen")
    listed = section(carmen, "not-yet")
    assert "Beto Weakest skill: Hand totals, 7 of 12" in listed
    assert listed.index("Beto") < listed.index("Ana")
    behind = soup(carmen.get("/floor")).select_one("a[href*=answers]")["href"]
    assert len(soup(carmen.get(behind)).select("a[href*='/record/']")) == 12


def test_an_assignment_is_listed_once_it_is_overdue(visit, clock):
    carmen = visit("carmen")
    carmen.post("/trainees/1/assignments/drill", skill="cut", house="progressive")
    assert "Nobody" in section(carmen, "overdue")
    clock.advance(days=9)
    assert "Ana" in section(visit("carmen"), "overdue")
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
    link = soup(carmen.get("/floor?group=1")).select_one(".badge-link")["href"]
    assert soup(carmen.get(link)).select_one("[data-state]").text == "In training"
