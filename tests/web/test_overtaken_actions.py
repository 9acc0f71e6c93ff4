"""A button on a page that somebody else has overtaken does nothing unseen."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.exams.desk import Editor, amounts, publish
from tests.web.house_forms import OURS, Form, copy, errors, save, soup
from tests.web.visitors import words
from trainer.exams.draft import MOST_PARTS
from trainer.school import groups, people
from trainer.school.exams import authoring


@pytest.fixture
def editor(raul, school):
    return publish(raul, amounts(school, 1))


def hidden(response, name):
    return soup(response).select(f"[name={name}]")[0]["value"]


def test_a_change_that_slips_in_before_publishing_is_not_published(editor, visit, monkeypatch):
    colleague, saving = Editor(visit("raul"), url=editor.url), authoring.save

    def overtaken(*given):
        saving(*given)
        monkeypatch.setattr(authoring, "save", saving)
        with ThreadPoolExecutor() as elsewhere:
            elsewhere.submit(colleague.do, title_en="Half written").result()

    monkeypatch.setattr(authoring, "save", overtaken)
    refused = editor.send("publish", title_en="Mine")
    assert "it was not published" in words(refused)
    assert hidden(refused, "title_en") == "Mine"
    assert len(authoring.find(editor.author.school, 1).editions) == 1


@pytest.mark.parametrize("act", ["withdraw", "release"])
def test_a_version_that_was_not_seen_is_not_withdrawn(editor, raul, school, act):
    seen = editor.fields()["seen"]
    editor.do("publish", title_en="Second")
    raul.post(f"{editor.url}/{act}", seen=seen)
    assert "so that was not done" in raul.read(editor.url)
    assert authoring.find(school, 1).live
    for _ in range(2):
        raul.post(f"{editor.url}/{act}", seen=editor.fields()["seen"])
    assert not authoring.find(school, 1).live


def test_an_exam_whose_answers_were_shown_is_not_reopened_unawares(editor, raul, school):
    stale = editor.fields()
    raul.post(f"{editor.url}/release")
    refused = editor.send("publish", stale)
    assert "so that was not done" in words(refused)
    assert authoring.find(school, 1).released
    for _ in range(2):
        assert editor.send("publish", stale, seen=hidden(refused, "seen")).status_code == 303
    assert authoring.find(school, 1).live


def test_another_refusal_is_no_licence_to_overwrite(editor, school):
    stale = editor.fields()
    editor.do(title_en="Theirs")
    refused = editor.send("add", stale, add=amounts(school, MOST_PARTS + 1))
    assert "parts at most" in words(refused)
    assert hidden(refused, "revision") == stale["revision"]


def test_a_draft_that_was_discarded_is_not_said_to_be_published(raul):
    copy(raul)
    save(raul)
    save(raul, "/table", summary_en="New")
    stale = Form(raul, OURS)
    Form(raul, OURS).send(f"{OURS}/discard")
    assert "nothing is published" in words(stale.send())


def test_a_draft_that_was_published_is_not_said_to_be_discarded(raul):
    copy(raul)
    stale = Form(raul, OURS)
    save(raul)
    assert "has published this draft" in words(stale.send(f"{OURS}/discard"))
    assert stale.send().status_code == 303


def test_a_house_field_that_both_changed_is_marked_even_beside_a_typing_mistake(raul):
    copy(raul)
    stale = Form(raul, f"{OURS}/table")
    save(raul, "/table", summary_en="Theirs", summary_es="Suya")
    marked = errors(stale.send(summary_en="Mine", limit_min="x"))
    assert set(marked) == {"summary-en", "limit-min"}
    assert "changed this too" in marked["summary-en"]


def test_supervisors_ticked_on_an_overtaken_page_stay_ticked(visit, school):
    ines, path = visit("ines"), "/people/groups/1/supervisors"
    ines.post(path, version=1, supervisor=[3, 6])
    refused = ines.post(path, version=1, supervisor=[6])
    assert "yours is not saved" in words(refused)
    assert [each["value"] for each in soup(refused).select("[name=supervisor][checked]")] == ["6"]
    assert ines.post(path, version=hidden(refused, "version"), supervisor=[6]).status_code == 303
    roll = groups.overview(school, people.find(school, 5)).roll(1)
    assert [each.id for each in roll.supervisors] == [6]
