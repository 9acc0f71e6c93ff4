from concurrent.futures import ThreadPoolExecutor

import pytest
from bs4 import BeautifulSoup

from tests.responses import right_response, wrong_response
from tests.web.visitors import rows, words
from trainer.drills import DRILLS, offered
from trainer.files.rulebooks import HOUSES, shipped
from trainer.school import people, practice
from trainer.words import notes

EVERY_DRILL = [(house, drill.skill) for house in HOUSES for drill in offered(shipped(house))]


def seeded(school, skill, house="progressive", seed=1):
    return practice.start(school, people.find(school, 1), house, skill, seed)


def reach(ana, sitting, wanted):
    for item in ana.items(sitting):
        if wanted(item.question):
            return item
        ana.answer(sitting, item)
    raise AssertionError("no such question in this sitting")


@pytest.mark.parametrize(("house", "skill"), EVERY_DRILL)
@pytest.mark.parametrize("aim", [True, False])
def test_each_answer_gets_its_verdict_reason_and_clause(ana, school, house, skill, aim):
    sitting = seeded(school, skill, house)
    meant = []
    for item in ana.items(sitting):
        question = item.question
        meant.append(right := aim or not wrong_response(question))
        told = words(ana.answer(sitting, item, right))
        stamp = ("Right" if right else "Wrong") + " not scored" * bool(question.rests_on)
        assert f"{stamp}{'' if right else ' The right step:'} {question.solution.en}" in told
        assert question.why.en in told
        assert shipped(house).clauses[question.clause].lines[0].text.en in told
        assert ("rests on an assumption" in told) == bool(question.rests_on)
    assert [
        correct for (correct,) in rows(school, "SELECT correct FROM marks ORDER BY id")
    ] == meant
    assert ana.get(f"/sittings/{sitting}").location == f"/sittings/{sitting}/record"


def test_a_drill_is_not_offered_where_the_house_has_no_such_rule(ana):
    assert "The absent player" in ana.read("/drills")
    ana.post("/house", house="european")
    assert "The absent player" not in ana.read("/drills")
    assert ana.post("/drills/european/absent").status_code == 404


@pytest.mark.parametrize("skill", DRILLS)
def test_neither_the_answer_nor_a_hidden_card_reaches_the_browser_early(ana, school, skill):
    sitting = seeded(school, skill)
    for item in ana.items(sitting):
        page, question = ana.get(f"/sittings/{sitting}"), item.question
        story = " ".join(line.en for line in question.story)
        for told in (question.solution.en, question.why.en):
            assert told in story or told not in words(page)
        assert question.clause not in page.text
        html = BeautifulSoup(page.text, "html.parser")
        assert not html.select(".spot.is-right, .call")
        assert [card["data-face"] for card in html.select(".bank .card")] == [*question.scene.bank]
        assert ana.get(f"/sittings/{sitting}/record/{item.number}").status_code == 404
        ana.answer(sitting, item)


def test_a_resend_counts_once_and_the_first_answer_stands(ana, school):
    sitting = seeded(school, "ace-table")
    item = ana.items(sitting)[0]
    first, again = ana.answer(sitting, item, right=False), ana.answer(sitting, item, right=False)
    assert again.text == first.text
    corrected = words(ana.answer(sitting, item, right=True))
    assert "The first answer stands. Wrong" in corrected
    assert rows(school, "SELECT correct FROM marks") == [(False,)]


def test_answers_sent_at_the_same_moment_count_once(ana, school):
    sitting = seeded(school, "cut")
    response = right_response(ana.items(sitting)[0].question)
    person = people.find(school, 1)
    with ThreadPoolExecutor(8) as pool:
        sent = [
            pool.submit(
                practice.answer, school, person, sitting, practice.Reply(1, response, "en", 5)
            )
            for _ in range(16)
        ]
    assert {each.result().sitting.answered for each in sent} == {1}
    assert rows(school, "SELECT count(*) FROM answers") == [(1,)]


def test_starting_again_resumes_the_unfinished_sitting(ana):
    sitting = ana.start("cut")
    ana.answer(sitting, ana.items(sitting)[0])
    assert ana.start("cut") == sitting
    assert f"/sittings/{sitting}/answers/2" in ana.get(f"/sittings/{sitting}").text
    assert ana.start("cut", "european") != sitting


@pytest.mark.parametrize(
    ("number", "response"),
    [
        (2, {"verb": "accept"}),
        (999, {"verb": "accept"}),
        (1, {}),
        (1, {"verb": "draw"}),
        (1, {"verb": "offer-cut"}),
        (1, {"verb": "offer-cut", "cutter": "8"}),
    ],
)
def test_a_response_that_no_control_gives_changes_nothing(ana, school, number, response):
    assert ana.send(seeded(school, "cut"), number, response).status_code == 409
    assert rows(school, "SELECT * FROM answers") == []


@pytest.mark.parametrize("typed", ["", "abc", "1.2345", "12,5,0", "-5", "1e3"])
def test_a_mistyped_amount_is_asked_again_at_no_penalty(ana, school, typed):
    sitting = seeded(school, "absent")
    item = reach(ana, sitting, lambda question: question.accepted[0].verb == "ride")
    assert ana.send(sitting, item.number, {"verb": "ride", "amount": typed}).status_code == 422
    assert "Right" in words(ana.answer(sitting, item))
    assert rows(school, "SELECT min(CAST(correct AS INT)), count(*) FROM marks") == [
        (True, item.number)
    ]


def test_an_amount_may_have_a_decimal_comma_and_is_shown_back_as_read(ana, school):
    sitting = seeded(school, "absent")
    first, second, *_ = (i for i in ana.items(sitting) if i.question.accepted[0].verb == "ride")
    reach(ana, sitting, lambda question: question == first.question)
    amount = right_response(first.question)["amount"].replace(".", ",")
    assert "Right Leave" in words(ana.answer(sitting, first, amount=amount))
    reach(ana, sitting, lambda question: question == second.question)
    assert "Let it ride · 5,000." in words(ana.answer(sitting, second, amount="5.000"))


@pytest.mark.parametrize(
    ("claimed", "stored"), [("1500", 1500), ("99000", 4000), ("-3", 0), ("soon", 4000)]
)
def test_the_time_taken_is_the_browsers_within_what_has_passed(ana, school, clock, claimed, stored):
    sitting = seeded(school, "cut")
    clock.advance(seconds=4)
    ana.answer(sitting, ana.items(sitting)[0], ms=claimed)
    assert rows(school, "SELECT duration_ms FROM marks") == [(stored,)]


def test_an_ended_sign_in_is_told_to_the_table_and_loses_no_place(ana, school, clock):
    sitting = seeded(school, "cut")
    item = ana.items(sitting)[0]
    assert ana.token
    clock.advance(days=1)
    assert ana.answer(sitting, item).status_code == 401
    ana.sign_in("ana")
    assert ana.answer(sitting, item).status_code == 200


def test_a_record_is_not_altered_by_later_code_or_rules(ana, school, monkeypatch):
    sitting = ana.sit("ace-table", right=lambda item: item.number != 1)
    before = ana.read(f"/sittings/{sitting}/record/1")
    assert "Wrong" in before
    monkeypatch.setitem(notes.NOTES, "play-the-bank", "Something else?")
    monkeypatch.setitem(school.books, "progressive", shipped("european"))
    monkeypatch.setattr(practice, "is_right", lambda *_: True)
    school._versions.clear()
    assert ana.read(f"/sittings/{sitting}/record/1") == before
