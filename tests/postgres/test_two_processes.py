"""Two real servers, with nothing in common but the database and the key."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from threading import Barrier

import pytest

from tests.exams.desk import Sitter, amounts, publish
from tests.postgres.balancer import processes, visitor
from tests.web.house_forms import copy, save
from tests.web.visitors import rows
from trainer.school import School
from trainer.store import attempts


@pytest.fixture(scope="module")
def casino(copy_of_the_cast, tmp_path_factory):
    own, *theirs = (tmp_path_factory.mktemp("server") for _ in range(3))
    with copy_of_the_cast(own) as url, processes(url, *theirs) as addresses:
        school = School(own, url=url)
        with closing(school.db):
            yield school, addresses


@pytest.fixture
def school(casino):
    return casino[0]


@pytest.fixture
def alternating(casino):
    return lambda username: visitor(*casino, username)


@pytest.fixture
def at_each(casino):
    """One person, with a browser at each server."""
    school, addresses = casino
    return lambda username: [visitor(school, [each], username) for each in addresses]


@pytest.fixture(scope="module")
def questions(casino):
    return amounts(casino[0], 4)


@pytest.fixture
def exam(alternating, questions):
    parts = [*questions, "drill:totals"]
    return publish(alternating("raul"), parts, parts__4__count=4, open_book="y").id


def together(act, actors):
    start = Barrier(len(actors))

    def when_all_are_ready(actor):
        start.wait(30)
        return act(actor)

    with ThreadPoolExecutor(len(actors)) as pool:
        return list(pool.map(when_all_are_ready, actors))


def grades(school, sitter):
    with school.db.reading() as db:
        found = attempts.grades_of(db, sitter.id)
    return [(each.cause, each.graded.score.hundredths) for each in found]


def test_an_exam_is_sat_with_every_request_going_to_the_other(exam, alternating, at_each, school):
    sitter = Sitter(alternating("ana"), exam)
    sitter.write_all(wrong={1})
    sitter.tap_all(wrong={2})
    assert "75%" in sitter.hand_in()
    assert grades(school, sitter) == [("handed-in", 7500)]
    for supervisor in at_each("carmen"):
        assert "75%" in supervisor.read(f"/floor/exams/{exam}")


def test_a_race_makes_one_attempt_one_of_each_answer_and_one_grade(exam, at_each, school):
    sitters = together(lambda ana: Sitter(ana, exam), at_each("ana") + at_each("ana"))
    first = sitters[0]
    assert {each.id for each in sitters} == {first.id}
    for entry in (each for each in first.paper if each.written):
        right = str(entry.written.options[0].amount)
        versions = zip(sitters, [("999", 10), (right, 30), (right, 30), ("998", 20)], strict=True)
        replies = together(lambda v, n=entry.number: v[0].write(n, *v[1]), list(versions))
        assert {each.status_code for each in replies} == {200}
    for item in first.items:
        replies = together(lambda sitter, item=item: sitter.tap(item), sitters)
        assert {each.status_code for each in replies} <= {200, 303}
    assert all("100%" in page for page in together(Sitter.hand_in, sitters))

    assert grades(school, first) == [("handed-in", 10000)]
    latest = f"SELECT count(*) FROM exam_answers WHERE attempt_id = {first.id} AND stamp = 30"
    marked = "SELECT count(*) FROM marks JOIN answers a ON a.id = answer_id WHERE sitting_id ="
    assert rows(school, latest) == rows(school, f"{marked} {first.attempt.questions_id}") == [(4,)]


def test_attempts_that_run_out_of_time_are_closed_once(exam, at_each, school):
    browsers = at_each("ana") + at_each("beto")
    sitters = [Sitter(each, exam) for each in browsers[::2]]
    for sitter in sitters:
        sitter.write_all()
    with school.db.writing() as db:
        for sitter in sitters:
            attempts.change(db, sitter.attempt, deadline=school.now() - timedelta(minutes=1))
    together(lambda browser: browser.read("/today"), browsers)
    assert [grades(school, each) for each in sitters] == [[("expired", 5000)]] * 2


def test_both_follow_a_change_of_rules_made_at_either(at_each):
    bosses = at_each("raul")
    assert copy(bosses[0]).status_code == 303
    save(bosses[0])
    for boss, decks in zip(bosses, "84", strict=True):
        save(boss, "/rules/shoe", decks=decks)
        save(boss)
        for each in bosses:
            assert f"{decks} decks" in each.read("/handbook/ours")


def test_signing_out_at_one_ends_the_sign_in_at_the_other(alternating):
    ana = alternating("ana")
    assert [ana.get("/today").status_code for _ in range(2)] == [200, 200]
    ana.post("/sign-out")
    assert all("/sign-in" in ana.get("/today").location for _ in range(2))
