from collections import Counter

import pytest

from tests.assignments.giving import give
from tests.exams.desk import Editor, Sitter, add_situation, amounts, publish
from tests.web.house_forms import soup
from tests.web.visitors import rows, words
from trainer.files.rulebooks import HOUSES
from trainer.shift.expectations import expected


def test_a_draft_is_not_offered_until_it_is_published(raul, ana, school):
    editor = Editor(raul)
    assert "Add some questions first" in words(editor.send("publish"))
    assert "Give it a title" in words(editor.send("publish", add=amounts(school, 1)))
    editor.do(title_es="Semana <b>uno</b> 100%")
    assert ana.get("/exams/1").status_code == 404
    for _ in range(2):
        editor.do("publish")
    assert "Semana <b>uno</b> 100%" in ana.read("/today")
    assert rows(school, "SELECT number FROM editions") == [(1,)]
    raul.post(f"{editor.url}/withdraw")
    assert "Semana" not in ana.read("/today")


def test_a_preview_is_no_attempt(raul, carmen, school):
    editor = Editor(raul)
    editor.do(add=[*amounts(school, 1), "drill:totals"])
    preview = Sitter(raul, url=editor.do("preview").location)
    assert raul.get("/desk/exams").status_code == 200
    preview.write_all()
    preview.tap_all(wrong=[1])
    result = preview.hand_in()
    assert "Score 75%" in result
    assert "Key:" in result
    assert carmen.get(f"{preview.url}/result").status_code == 404
    assert "No answers yet" in raul.read("/progress")


@pytest.mark.parametrize(
    "typed",
    [
        {"pass_percent": "101"},
        {"minutes": "soon"},
        {"attempts": "0"},
        {"parts__0__weight": ""},
        {"parts__2__count": "51"},
        {"parts__0__count": "2"},
        {"parts__0__code": "drill:juggling"},
        {"opens_at": "2030-02-02T10:00", "closes_at": "2030-02-01T10:00"},
        {"closes_at": "0001-01-01T00:00"},
    ],
)
def test_bad_terms_are_refused_and_what_was_typed_stays(exam, school, typed):
    before = rows(school, "SELECT * FROM exams")
    response = exam.send(title_en="Typed with care", **typed)
    assert response.status_code == 400
    assert soup(response).select_one("#title_en")["value"] == "Typed with care"
    assert rows(school, "SELECT * FROM exams") == before


def test_two_authors_do_not_overwrite_each_other(exam, school):
    stale = exam.fields()
    exam.do(minutes=45)
    response = exam.send(fields=stale, minutes=50)
    assert "Somebody has changed this exam" in words(response)
    assert soup(response).select_one("#minutes")["value"] == "50"
    assert exam.fields()["minutes"] == "45"


def test_a_part_is_added_once_and_can_be_removed(exam):
    exam.do("add", add=["drill:totals", "drill:chips"], remove="written:1")
    codes = [value for name, value in exam.fields().items() if name.endswith("-code")]
    assert codes == ["written:2", "drill:totals", "drill:chips"]


def test_draws_from_tags_repeat_no_question(raul, ana, school):
    first, *_ = amounts(school, 5, tags=["money", "week 1"])
    editor = Editor(raul)
    editor.do(add=[first, "tag:money", "tag:week 1"], title_en="Draws", attempts="")
    assert "too few questions that the exam does not use already: 1" in words(
        editor.send("publish")
    )
    editor.do("publish", parts__1__count=2, parts__2__count=1)
    papers = set()
    for number in range(1, 9):
        sitter = Sitter(ana, number=number)
        sources = tuple(entry.source for entry in sitter.paper)
        assert (sources[0], len(set(sources))) == ("written-1", 4)
        papers.add(sources)
        sitter.hand_in()
    assert len(papers) > 4


def test_everybody_gets_the_same_mix_with_other_cards(raul, visit):
    publish(raul, ["drill:payouts", "drill:requests"], parts__0__count=5, parts__1__count=5)
    papers = [[item.question for item in Sitter(visit(name)).items] for name in ("ana", "beto")]
    ana, beto = (Counter((q.skill, q.clause, q.accepted[0].verb) for q in each) for each in papers)
    assert ana == beto
    # The rarest cases come from a stock of a few dozen, so two papers may share one.
    assert len({q.scene for q in papers[0]} - {q.scene for q in papers[1]}) >= 8


def test_a_must_pass_question_fails_any_score(exam, ana):
    exam.do("publish", parts__0__must_pass="y")
    sitter = Sitter(ana)
    sitter.write_all(wrong=[1])
    sitter.tap_all()
    assert "Score 75% Pass mark 75% Result Not passed A question that must" in sitter.hand_in()


def test_a_step_on_an_assumption_is_played_but_not_scored(raul, ana, school):
    editor = Editor(raul, "american")
    editor.do(add=[add_situation(school, house="american")], title_en="Assumed")
    assert "1 of 1 not scored Pay 37.50" in raul.read(editor.url)
    assert "No question would be scored" in words(editor.send("publish"))
    editor.do("publish", add=amounts(school, 1))
    sitter = Sitter(ana)
    sitter.write_all()
    sitter.tap_all(wrong=[1])
    assert "Score 100%" in sitter.hand_in()


def clears_too_soon(shift, book):
    paying = expected(shift, book.settings)[0].action.verb in ("pay", "take", "push")
    return {"verb": "clear"} if paying and shift.round == 1 else None


@pytest.mark.parametrize(("habit", "score"), [(None, 100), (clears_too_soon, 50)])
def test_a_round_earns_its_points_only_if_it_is_clean(raul, ana, habit, score):
    publish(raul, ["audition:"])
    sitter = Sitter(ana)
    while sitter.shift:
        assert "is-right" not in sitter.step(habit).text
    assert f"Score {score}%" in sitter.hand_in()


def test_a_round_left_unfinished_earns_nothing_and_a_slip_can_be_undone(raul, ana):
    publish(raul, ["audition:"])
    sitter = Sitter(ana)
    slipped = soup(sitter.step(lambda *_: {"verb": "peek"}))
    ana.post(slipped.select_one("[data-post]")["data-post"])
    while sitter.shift.round == 1:
        sitter.step()
    assert "Score 50%" in sitter.hand_in()


@pytest.mark.parametrize("house", HOUSES)
def test_each_house_has_a_certification_exam_that_is_ready(raul, ana, house):
    Editor(raul, house, "certification").do("publish")
    sitter = Sitter(ana)
    sitter.tap_all()
    while sitter.shift:
        sitter.step()
    assert "Score 100% Pass mark 90% Result Passed" in sitter.hand_in()


def test_a_paper_prints_with_its_key(exam, school):
    exam.do(add=[add_situation(school)])
    paper, key = soup(exam.author.get(exam.do("print").location)).select(".printed")
    assert len(paper.select("ol > li:has(h2)")) == len(key.select("tbody tr")) == 5
    assert "37.50" in key.text
    assert "37.50" not in paper.text


def test_the_step_that_ends_the_last_round_can_be_undone(raul, ana):
    publish(raul, ["audition:"], parts__0__count=1)
    sitter = Sitter(ana)
    while sitter.shift:
        sitter.step(clears_too_soon)
    undo = soup(ana.get(sitter.url)).select_one("form[action*=undo]")["action"]
    assert ana.post(undo).location == f"{sitter.url}/rounds"
    while sitter.shift:
        sitter.step()
    assert "Score 100%" in sitter.hand_in()


def test_an_exam_can_be_kept_for_those_to_whom_it_is_assigned(exam, ana, carmen, visit):
    exam.do("publish", assignees_only="y")
    assert "Week one" not in ana.read("/today")
    assert ana.post("/exams/1/attempts/1").status_code == 400
    give(carmen, "exam", to="person-1", starts_on="2030-01-06")
    assert ana.post("/exams/1/attempts/1").status_code == 303
    assert visit("beto").post("/exams/1/attempts/1").status_code == 400


@pytest.mark.parametrize(
    ("field", "typed", "most"),
    [
        ("minutes", "601", 600),
        ("pass_percent", "", 100),
        ("parts__2__weight", "many", 100),
        ("parts__2__count", "51", 50),
    ],
)
def test_a_number_out_of_range_is_told_its_range(exam, raul, field, typed, most):
    refused = Editor(raul, url="/desk/exams/1").send(**{field: typed})
    said = [each.text for each in soup(refused).select(".form-field .error")]
    assert said == [f"Give a whole number from 1 to {most}."]
