import re

import pytest

from tests.dealers import takes_a_tie
from tests.exams.desk import (
    TABLE,
    Sitter,
    add_gift,
    add_situation,
    amounts,
    local,
    publish,
    step_in,
)
from tests.web.test_access_rules import ROUTES
from tests.web.test_people import link_in
from tests.web.visitors import PASSWORD, rows


def test_the_paper_loads_whole_and_without_keys(raul, ana, school):
    publish(raul, add_gift(school, "Who? {=Gerencia#Since 1931}\n\nHow much? {#4321}"))
    page = ana.get(Sitter(ana).url).text
    assert "Who?" in page
    assert "How much?" in page
    assert not re.search(
        "Gerencia|1931|4.?321", re.sub(r'(?:csrf\w*|value|clock)="[^"]*"', "", page)
    )


def test_the_table_looks_the_same_after_a_right_and_a_wrong_answer(raul, visit, school):
    publish(raul, [add_situation(school), add_situation(school, OTHER)], minutes="")
    stages = []
    for name, right in (("ana", True), ("beto", False)):
        sitter = Sitter(visit(name))
        stages.append(sitter.tap(sitter.items[0], right).text.replace(sitter.url, ""))
    assert "Question 2 of 2" in stages[0]
    assert stages[0] == stages[1]


OTHER = b"""
shoe = "4c  Th 9s Kd 9h"
[[rounds]]
boxes = [{ seat = 1, bet = 10, plays = "stand" }]
ask = ["settle 1"]
"""


def test_every_other_page_is_closed_during_an_attempt(exam, ana):
    earlier = ana.sit("cut")
    sitter = Sitter(ana)
    paths = [path for method, path in ROUTES if method == "GET"] + [f"/sittings/{earlier}/record/1"]
    assert set(ana.get("/device/holder").json) == {"owner", "csrf"}
    still_open = (sitter.url, "/account", "/sign-in", "/device/holder")
    for path in (each for each in paths if not each.startswith(still_open)):
        response = ana.get(path, follow_redirects=True)
        assert response.status_code == 403 or response.request.path == sitter.url, path
    assert ana.post("/drills/progressive/totals").location == sitter.url
    sitter.hand_in()
    assert ana.get("/handbook/progressive").status_code == 200


def test_an_open_book_quiz_closes_nothing(raul, ana, school):
    publish(raul, amounts(school, 1), open_book="y")
    Sitter(ana)
    assert ana.get("/handbook/progressive").status_code == 200


@pytest.mark.parametrize("handed_in", [False, True])
def test_practice_reaches_no_part_of_a_paper(raul, ana, school, handed_in):
    publish(raul, [add_situation(school), "audition:"], open_book="y", reveal="never")
    sitter = Sitter(ana)
    sitter.tap_all(wrong=[1])
    sitter.step(takes_a_tie)
    if handed_in:
        sitter.hand_in()
    questions, rounds = sitter.attempt.questions_id, sitter.attempt.rounds_id
    for path in (f"/sittings/{questions}", f"/table/{rounds}"):
        assert ana.get(path).status_code == 404
        assert ana.post(f"{path}/answers/1", TABLE, verb="stand").status_code == 404
    assert ana.post(f"/table/{rounds}/close").status_code == 404
    for path in (f"/sittings/{each}/record{n}" for each in (questions, rounds) for n in ("", "/1")):
        assert ana.get(path).status_code == 404
    assert "None to go over" in ana.read("/today")
    assert "No answers yet" in ana.read("/progress")
    assert "Your table is waiting" not in ana.read("/table")
    ana.post("/table", mode="practice", players=1, phases="deal")
    assert sitter.shift


def shows_answers(sitter):
    result = sitter.result
    replay = sitter.visitor.get(f"/sittings/{sitter.attempt.questions_id}/record/1")
    assert (replay.status_code == 200) == ("Key:" in result)
    return replay.status_code == 200


def sat(visitor):
    sitter = Sitter(visitor)
    sitter.tap_all()
    sitter.hand_in()
    return sitter


def test_answers_wait_until_the_last_trainee_is_out(exam, ana, carmen, visit, school, clock):
    exam.do("publish", closes_at=local(school, minutes=20))
    first = sat(ana)
    Sitter(visit("beto"))
    step_in(carmen, "extend", 2, minutes=15)
    clock.advance(minutes=25)
    assert not shows_answers(first)
    assert "Key:" in carmen.read(f"{first.url}/result")
    clock.advance(minutes=11)
    assert shows_answers(first)


def test_the_author_can_release_the_answers_afterwards(exam, ana, visit):
    exam.do("publish", reveal="never")
    first = sat(ana)
    exam.author.post(f"{exam.url}/withdraw")
    assert not shows_answers(first)
    exam.author.post(f"{exam.url}/release")
    assert shows_answers(first)
    assert visit("beto").post("/exams/1/attempts/1").status_code == 400


def test_an_earlier_attempt_is_no_crib_for_the_next(exam, ana):
    exam.do("publish", reveal="after-each", attempts=2, open_book="y")
    first = sat(ana)
    Sitter(ana, number=2)
    assert not shows_answers(first)


def test_nobody_oversees_their_own_attempt(exam, visit, school, clock):
    roles = ["trainee", "supervisor"]
    form = {"username": "ana", "name": "Ana", "roles": roles, "active": "y", "version": 1}
    link = link_in(visit("ines").post("/people/1", **form))
    visit().post(link, password=PASSWORD, again=PASSWORD)
    ana = visit("ana")
    sitter = sat(ana)
    sitter.write(1, "1")
    assert not shows_answers(sitter)
    assert ana.post(f"{sitter.url}/late", answer=1, accept="").status_code == 404
    assert step_in(ana, "another", 1).status_code == 400
    assert rows(school, "SELECT * FROM allowances") == []
