"""The pages on what changed, and the drill that they start."""

import pytest
from bs4 import BeautifulSoup
from flask import render_template_string
from msgspec.structs import replace
from sqlalchemy import update

from tests.play.random_houses import but
from tests.web.visitors import rows, words
from trainer.drills.changes.differences import differences
from trainer.drills.examples.settings import example
from trainer.files.rulebooks import HOUSES, shipped
from trainer.game.settings import NAMES
from trainer.store import rulebooks, schema

DESK = "/desk/houses/changes"


@pytest.fixture
def ids(school):
    return dict(school.version_ids)


def stored(school, book):
    """A version that is not in force."""
    with school.db.writing() as db:
        return rulebooks.keep(db, replace(book, version=9))


def start(visitor, old, new):
    response = visitor.post("/changes", old=old, new=new)
    assert "/sittings/" in response.location
    return int(response.location.rpartition("/")[2])


def test_a_newcomer_is_asked_where_they_come_from(visit):
    page = BeautifulSoup(visit("ana").get("/changes").text, "html.parser")
    assert len(page.select("#old option[value]:not([value=''])")) == len(HOUSES) - 1
    assert not page.select(".difference")


def test_each_difference_is_shown_with_both_answers(visit, ids):
    page = visit("ana").read(f"/changes?old={ids['european']}")
    assert "Before: A player may stand on any total. Accept." in page
    assert "Now: A player needs 12 or more to stand. Refuse." in page


def test_the_verdict_gives_the_old_answer(visit, ids):
    ana = visit("ana")
    sitting = start(ana, ids["european"], ids["progressive"])
    name = shipped("european").name.en
    verdicts = {
        item.question.clause: words(ana.answer(sitting, item, right=False))
        for item in ana.items(sitting)
    }
    assert f"By the old rule ({name}, version 1): Accept." in verdicts["play.stand"]
    assert f"There was no such step before ({name}, version 1)." in verdicts["sevens.prizes"]
    assert "What changed?" in ana.read(f"/sittings/{sitting}/record")


def test_only_the_same_pair_is_resumed(visit, ids):
    ana = visit("ana")
    first = start(ana, ids["european"], ids["progressive"])
    assert start(ana, ids["european"], ids["progressive"]) == first
    assert start(ana, ids["american"], ids["progressive"]) != first


def test_the_pit_boss_can_try_the_drill_or_make_a_quiz(visit, ids):
    pair = {"old": str(ids["progressive"]), "new": str(ids["european"])}
    response = visit("raul").get(DESK, query_string=pair)
    page = BeautifulSoup(response.text, "html.parser")
    for action in ("/changes", "/desk/exams/changes"):
        fields = page.select(f"form[action='{action}'] input:not([name=csrf_token])")
        assert {field["name"]: field["value"] for field in fields} == pair
    _, unshown = words(response).split("Differences that no question shows")
    assert "No number of shuffles is set." in unshown


def test_a_change_of_wording_leaves_nothing_to_drill(visit, school, ids):
    raul, old = visit("raul"), stored(school, shipped("progressive"))
    page = raul.read(f"{DESK}?old={old}&new={ids['progressive']}")
    assert "Every answer is the same" in page
    assert "Make a quiz" not in page
    refused = raul.post("/changes", old=old, new=ids["progressive"])
    assert "No answer that was right before is wrong now." in raul.read(refused.location)
    assert rows(school, "SELECT * FROM sittings") == []


def test_a_later_version_is_compared_with_the_one_before_it(visit, school, ids):
    raul, new = visit("raul"), stored(school, but(shipped("european"), blackjack_pays="6:5"))
    assert "1 difference changes an answer" in raul.read(f"{DESK}?new={new}")


def test_no_drill_leads_to_rules_that_are_not_in_force(visit, school, ids):
    raul, new = visit("raul"), stored(school, but(shipped("european"), blackjack_pays="6:5"))
    assert "Try the drill" not in raul.read(f"{DESK}?old={ids['european']}&new={new}")
    refused = raul.post("/changes", old=ids["european"], new=new)
    assert "only lead to a house's current rules" in raul.read(refused.location)
    assert rows(school, "SELECT * FROM sittings") == []


@pytest.mark.parametrize("version", ["999", "-1", "one", "9" * 30])
def test_an_unknown_version_is_not_found(visit, version):
    raul = visit("raul")
    assert raul.get(f"/changes?old={version}").status_code == 404
    assert raul.get(f"{DESK}?old=1&new={version}").status_code == 404
    assert raul.post("/changes", old=version, new=1).status_code == 404


@pytest.mark.parametrize("house", HOUSES)
def test_every_example_can_be_drawn(app, house):
    book = shipped(house)
    found = [each for name in NAMES if (each := example(book, name))]
    source = """{% from "changes/example.html" import differences, example %}
    {% for each in found %}{{ example(each, book) }}{% endfor %}"""
    with app.test_request_context():
        page = BeautifulSoup(render_template_string(source, found=found, book=book), "html.parser")
    assert len(page.select("link")) == 1
    assert len(page.select(".in-force dd")) == len(found)
    assert len(page.select("dd")) == sum(len(each.readings) for each in found)


def test_an_example_says_when_two_changes_make_its_answer(visit, school, ids):
    def page(**was):
        old = stored(school, but(shipped("progressive"), **was))
        return visit("ana").read(f"/changes?old={old}")

    assert "bears on this answer" not in page(blackjack_pays="6:5")
    assert "bears on this answer" not in page(blackjack_pays="6:5", decks=8)
    new = but(shipped("european"), odd_amounts="up")
    found = differences(but(shipped("european"), blackjack_pays="6:5"), new)
    assert {each.name: each.alone for each in found}["odd_amounts"] is False


@pytest.mark.parametrize(("change", "told"), [({"decks": 8}, True), ({}, False)])
def test_today_tells_of_rules_that_changed_since_the_last_sitting(visit, school, change, told):
    ana, old = visit("ana"), stored(school, but(shipped("progressive"), **change))
    ana.sit("signals")
    with school.db.writing() as db:
        db.execute(update(schema.sittings).values(rulebook_version_id=old))
    assert (f"/changes?old={old}" in ana.get("/today").text) == told
    ana.sit("signals")
    assert "The rules have changed" not in ana.read("/today")
