import pytest
from bs4 import BeautifulSoup

from trainer.drills import offered
from trainer.files.rulebooks import HOUSES, shipped


def clauses(visitor, house):
    page = BeautifulSoup(visitor.get(f"/handbook/{house}").text, "html.parser")
    return {article["id"]: article for article in page.select("article.clause")}


def said(part):
    return " ".join(part.get_text(" ").split())


@pytest.mark.parametrize("house", HOUSES)
def test_it_has_every_clause_and_links_each_to_its_drill(visit, house):
    book, found = shipped(house), clauses(visit("ana"), house)
    assert list(found) == list(book.clauses)
    taught = {f"/drills/{house}/{drill.skill}": drill.clauses for drill in offered(book)}
    for clause, article in found.items():
        assert clause in taught[article.form["action"]]


def test_it_marks_what_is_assumed_sentence_by_sentence(visit):
    stated, assumed = clauses(visit("ana"), "progressive")["deal.burn"].select("li")
    assert not stated.select(".assumed")
    assert assumed.select(".assumed")


@pytest.mark.parametrize(
    ("house", "allowed"),
    [("progressive", [1, 1, 1]), ("european", [0, 1, 1]), ("double-eleven", [0, 0, 1])],
)
def test_its_pictures_of_doubling_on_8_10_and_11_follow_the_house(visit, house, allowed):
    pictures = clauses(visit("ana"), house)["play.double"].select("figure")
    assert ["Accept" in said(picture) for picture in pictures] == allowed
