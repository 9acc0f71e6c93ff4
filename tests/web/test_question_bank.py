from io import BytesIO
from random import Random

import pytest
from bs4 import BeautifulSoup
from flask import render_template_string
from werkzeug.datastructures import MultiDict

from tests.web.house_forms import soup
from tests.web.visitors import rows, words
from tests.written import GIFT, ONE_OF_EACH, question, right_answer
from trainer.game.rulebook import Text
from trainer.questions.written import dealt, rekeyed
from trainer.school import people, written
from trainer.store import written as bank
from trainer.web.written.trial import trial_of

BANK = "/desk/questions"
TYPED = {"kind": "single", "language": "es", "question": "¿Quién decide?", "right": "2"}
TYPED |= {"1-text": "El pagador", "2-text": "El supervisor", "tags": "Conducta, semana 1"}


@pytest.fixture
def stock(school):
    return lambda text=GIFT, tags=(): written.import_gift(
        school, people.find(school, 4), text, tags
    )


def fields(response):
    """What a browser would post from the page's main form."""
    soup, posted = BeautifulSoup(response.text, "html.parser"), {}
    for control in soup.select("main > form[method=post] :is(input, textarea, select)"):
        value = control.get("value", "on")
        if control.name == "textarea":
            value = control.text
        elif control.name == "select":
            value = (control.select_one("[selected]") or control.option)["value"]
        elif control.get("type") in ("radio", "checkbox") and not control.has_attr("checked"):
            continue
        posted.setdefault(control["name"], []).append(value)
    return posted


def preview(raul, content, name="bank.txt", **more):
    return raul.post(f"{BANK}/import", file=(BytesIO(content), name), **more)


def count(school):
    return rows(school, "SELECT count(*) FROM written_revisions")[0][0]


def test_a_question_is_written_once_however_often_it_is_sent(raul, school):
    for _ in range(2):
        assert raul.post(f"{BANK}/new", do="save", **TYPED).location == f"{BANK}/1"
    stored = written.find(school, 1)
    assert (count(school), stored.tags, stored.author_id) == (1, ("conducta", "semana 1"), 4)
    assert stored.question.text == Text("¿Quién decide?", "¿Quién decide?")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"right": ""}, "No answer is marked"),
        ({"right": "3"}, "has no text"),
        ({"clause": "none"}, "no clause"),
        ({"tags": "x" * 41}, "40 characters"),
        ({"kind": "amount"}, "not an amount"),
        ({"detailed": "on", "2-credit": "0"}, "contradicts its tick"),
        ({"detailed": "on", "1-credit": "NaN"}, "per cent"),
    ],
)
def test_a_mistake_is_explained_and_nothing_typed_is_lost(raul, school, change, cause):
    response = raul.post(f"{BANK}/new", do="save", **TYPED | change)
    assert (response.status_code, count(school)) == (400, 0)
    assert cause in words(response)
    assert fields(response)["2-text"] == ["El supervisor"]


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_editor_gives_back_each_question_as_it_was(raul, school, stock, language):
    raul.post("/language", language=language)
    weighed = "Q {~%75%a#Yes ~%25%b ~%-100%c ~d}\n\nR {#=5000:0.5 =%0%5#No}\n\nS {=a =b ~c}"
    for question_id in stock(f"{GIFT}\n\n{weighed}"):
        form = fields(raul.get(f"{BANK}/{question_id}"))
        assert raul.post(f"{BANK}/{question_id}", do="save", **form).status_code == 303
        assert written.find(school, question_id).revision == 1


def test_changing_the_kind_and_back_loses_nothing(raul):
    form = TYPED
    for kind in ("true-false", "matching", "amount", "single"):
        form = fields(raul.post(f"{BANK}/new", switch=kind, **form))
    assert {name: form[name][0] for name in TYPED} == TYPED


def test_an_edit_makes_a_revision_and_never_overwrites_unseen(raul, school):
    raul.post(f"{BANK}/new", do="save", **TYPED)
    form = fields(raul.get(f"{BANK}/1"))
    translated = form | {"translated": "on", "question-other": "Who decides?"}
    for _ in range(2):
        assert raul.post(f"{BANK}/1", do="save", **translated).status_code == 303
    assert written.find(school, 1).question.text == Text("Who decides?", "¿Quién decide?")
    late = raul.post(f"{BANK}/1", do="save", **form | {"right": "1"})
    assert (late.status_code, count(school)) == (409, 2)
    assert raul.post(f"{BANK}/1", do="save", **fields(late)).status_code == 303
    assert written.find(school, 1).revision == 3
    assert fields(raul.get(f"{BANK}/1?revision=1"))["right"] == ["2"]


@pytest.mark.parametrize("kind", ONE_OF_EACH)
def test_trying_a_question_marks_it_and_stores_nothing(raul, school, stock, kind):
    stock(ONE_OF_EACH[kind])
    form = fields(raul.get(f"{BANK}/1")) | {"do": "check"}
    paper = trial_of(written.find(school, 1).question, MultiDict(form | {"trial": []})).question
    form["trial"] = right_answer(paper)
    assert "This earns full credit" in words(raul.post(f"{BANK}/1", **form))
    assert "This earns" not in words(raul.post(f"{BANK}/1", **form | {"question": "Reworded"}))
    assert count(school) == 1


def test_a_copy_is_a_new_question(raul, school, stock):
    stock(ONE_OF_EACH["ordering"], ["shift"])
    moved = raul.post(f"{BANK}/new", up="2", **fields(raul.get(f"{BANK}/new?copy=1")))
    assert raul.post(f"{BANK}/new", do="save", **fields(moved)).location == f"{BANK}/2"
    assert [written.find(school, n).question.options[0].text.en for n in (1, 2)] == [
        "Dress",
        "Report",
    ]
    assert written.find(school, 2).tags == ("shift",)


@pytest.mark.parametrize(
    ("query", "found"),
    [("QUE senal", [5]), ("dispute", [7, 1]), ("%", []), ("_", []), ("dispute fight", [7])],
)
def test_search_ignores_case_and_accents(raul, school, stock, query, found):
    stock()
    with school.db.reading() as db:
        assert [each.id for each in bank.search(db, query, None, 10)] == found
    page = BeautifulSoup(raul.get(BANK, query_string={"q": query}).text, "html.parser")
    assert [int(box["value"]) for box in page.select("[name=id]")] == found


def test_paging_and_changing_many_at_once(raul, school, stock):
    stock("\n\n".join(f"Rule {n} {'odd' if n % 2 else 'even'} {{T}}" for n in range(1, 121)))
    assert raul.get(f"{BANK}?page=999").text.count('name="id"') == 20
    raul.post(f"{BANK}?q=odd", do="tag", scope="found", tags="Odd, spare")
    raul.post(BANK, do="untag", id=["1", "2", "999"], tags="spare")
    raul.post(BANK, do="retire", id=["3"])
    with school.db.reading() as db:
        assert bank.tags(db) == {"odd": 59, "spare": 58}
        assert [each.id for each in bank.tagged(db, "odd")][:2] == [1, 5]
        assert [each.id for each in bank.search(db, "", "odd", 2, 1)] == [117, 115]
        assert bank.by_ids(db, [3])[3].retired
    assert "Rule 3 odd" in raul.read(f"{BANK}?retired=1")
    raul.post(f"{BANK}/3/retire?restore=1")
    assert not written.find(school, 3).retired
    refused = raul.post(BANK, do="tag", id=["120"], tags=" ")
    assert (refused.status_code, fields(refused)["id"]) == (400, ["120"])


def test_an_import_is_previewed_confirmed_and_never_doubled(raul, school):
    content = f"An essay {{}}\n\n{GIFT}\n\nBroken {{=a\n\n{ONE_OF_EACH['amount']}".encode()
    shown = preview(raul, content, tags="Week 1")
    for said in ("line 1 left out", "line 22 error", "Key: 37.50", "same as line 9", "Add 7"):
        assert said in words(shown)
    assert count(school) == 0
    for _ in range(2):
        assert raul.post(f"{BANK}/import", **fields(shown)).status_code == 303
    assert (count(school), written.tags_in_use(school)) == (7, {"week 1": 7})

    raul.post(f"{BANK}/1", do="save", **fields(raul.get(f"{BANK}/1")) | {"question": "Who rules?"})
    for again in (content, raul.get(f"{BANK}/export").data):
        assert "To add 0" in words(preview(raul, again, language="es"))
    assert "Question 3 asks the same" in words(preview(raul, b"You may lend money to a guest.{T}"))


@pytest.mark.parametrize(
    ("name", "content", "tags"),
    [
        ("Week_1 [final], new.gift.txt", b"Tips are pooled. {T}", {"week 1 final new": 1}),
        ("x" * 90 + ".txt", b"Tips are pooled. {T}", {"x" * 40: 1}),
        ("week.csv", b"Question,Answer,Tags\nBest?,21,cards", {"cards": 1}),
        (".txt", b"Tips are pooled. {T}", {}),
    ],
)
def test_questions_with_no_tag_take_their_files_name(raul, school, name, content, tags):
    raul.post(f"{BANK}/import", **fields(preview(raul, content, name)))
    assert written.tags_in_use(school) == tags


@pytest.mark.parametrize(("held", "asked"), [(7, "7 questions"), (60, "50 questions")])
def test_a_tags_questions_begin_an_exam(raul, stock, held, asked):
    stock("\n\n".join(f"Type {n}. {{#{n}}}" for n in range(held)), ["sums"])
    form = soup(raul.get(f"{BANK}?tag=sums")).select_one("form[action='/desk/exams']")
    sent = {each["name"]: each["value"] for each in form.select("input")}
    assert f"Sums Progressive · {asked}" in raul.read(raul.post("/desk/exams", **sent).location)


def test_a_preview_lists_the_wrong_answers_and_the_spare_matches(raul):
    shown = words(preview(raul, b"Who? {=Ana ~Beto ~Eva}\n\nPair {=a -> 1 =b -> 2 = -> 3}"))
    assert "Wrong answers: Beto; Eva" in shown
    assert "Wrong answers: 3" in shown


def test_the_template_and_pasted_cells_are_imported(raul):
    assert "Add 7" in words(preview(raul, raul.get(f"{BANK}/template.xlsx").data, "mine.xlsx"))
    assert "Key: 21" in words(raul.post(f"{BANK}/import", pasted="Question\tAnswer\r\nBest?\t21"))
    refused = raul.post(f"{BANK}/import", pasted="Some notes")
    assert (refused.status_code, "Some notes" in refused.text) == (400, True)


def test_what_an_author_types_stays_text(raul, stock):
    stock("[plain]<script>a</script> {=<i>b</i> ~c}")
    for path in (BANK, f"{BANK}/1"):
        assert "<script>a" not in raul.get(path).text
        assert "<i>b</i>" in raul.read(path)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("=a ~b ~c", "~c =b ~a"),
        ("~%50%a ~%50%b ~c", "~%100%c ~a ~b"),
        ("T", "F"),
        ("#1", "#2"),
        ("=a", "=b"),
        (">\na\nb\nc\n", ">\nb\na\nc\n"),
        ("=a->x =b->y =->z", "=b->x =a->z =->y"),
    ],
)
@pytest.mark.parametrize("macro", ["fields(paper, 'q')", "printed(paper)"])
def test_the_markup_is_the_same_whatever_the_key(app, macro, one, other):
    paper = dealt(question(f"Q {{{one}}}"), Random(1))
    source = "{% from 'written/answering.html' import fields, printed %}{{ " + macro + " }}"
    with app.test_request_context():
        drawn = {
            render_template_string(source, paper=each)
            for each in (paper, rekeyed(paper, question(f"Q {{{other}}}")))
        }
    assert len(drawn) == 1
    assert "instruction" in drawn.pop()
