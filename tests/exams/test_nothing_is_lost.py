"""Faults that people have met in other quiz systems."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.exams.desk import Sitter, add_gift, amounts, local, publish, step_in
from tests.web.house_forms import soup
from tests.web.visitors import rows, words
from trainer.school import people
from trainer.school.exams import marking, sitting


def test_each_answer_is_stored_before_it_is_acknowledged(exam, ana, school):
    reply = Sitter(ana).write(1, "37,5")
    assert reply.json["said"] == "Saved as 37.50"
    assert rows(school, "SELECT CAST(given AS TEXT), state FROM exam_answers") == [
        ('["37.50"]', "saved")
    ]


def test_a_second_device_resumes_the_attempt_with_its_answers(exam, ana, visit):
    phone = Sitter(ana)
    phone.write(2, "2")
    phone.tap(phone.items[0])
    laptop = visit("ana")
    page = laptop.get("/", follow_redirects=True)
    assert page.request.path == phone.url
    assert [each["value"] for each in soup(page).select("[name=given]")] == ["", "2"]
    assert "Question 2 of 2" in laptop.read(f"{phone.url}/questions")


def test_repeated_clicks_make_one_attempt_one_answer_and_one_grade(raul, ana, school):
    publish(raul, amounts(school, 1), attempts=3)
    person = people.find(school, 1)
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(lambda _: sitting.start(school, person, 1, 1), range(6))) == {1}
    sitter = Sitter(ana)
    for _ in range(2):
        sitter.write(1, "1", stamp=5)
    for _ in range(2):
        sitter.hand_in()
    assert Sitter(ana).id == sitter.id
    for table in ("attempts", "exam_answers", "grades"):
        assert rows(school, f"SELECT count(*) FROM {table}") == [(1,)]


def test_an_older_answer_that_arrives_after_a_newer_one_does_not_replace_it(exam, ana):
    sitter = Sitter(ana)
    sitter.write(1, "1", stamp=200)
    counting = {"stamp": 200, "given": ["1"], "said": "Saved as 1"}
    assert sitter.write(1, "7", stamp=100).json == counting
    assert ana.get(f"{sitter.url}/clock").json["written"] == {"1": counting}
    assert "25%" in sitter.hand_in()


def test_a_sign_in_that_expires_loses_no_answer(raul, ana, school, clock):
    publish(raul, amounts(school, 2), minutes="")
    sitter = Sitter(ana)
    sitter.write(1, "1")
    clock.advance(hours=13)
    assert sitter.write(2, "2", stamp=9).status_code == 401
    ana.sign_in("ana")
    assert sitter.write(2, "2", stamp=9).status_code == 200
    assert "100%" in sitter.hand_in()


def test_a_late_starter_has_until_the_closing_time(raul, ana, school):
    publish(raul, amounts(school, 1), minutes=30, closes_at=local(school, minutes=12))
    assert "Minutes 12" in ana.read("/exams/1")
    assert ana.get(f"{Sitter(ana).url}/clock").json["seconds"] == 12 * 60


@pytest.mark.parametrize("terms", [{"opens_at": 5}, {"closes_at": -1}])
def test_an_exam_cannot_be_started_outside_its_dates(raul, ana, school, terms):
    publish(raul, amounts(school, 1), **{k: local(school, minutes=n) for k, n in terms.items()})
    assert ana.post("/exams/1/attempts/1").status_code == 400
    assert rows(school, "SELECT * FROM attempts") == []


def test_what_was_saved_is_graded_though_the_trainee_never_returns(exam, ana, school, clock):
    sitter = Sitter(ana)
    sitter.write_all()
    sitter.tap(sitter.items[0])
    clock.advance(minutes=30, seconds=16)
    marking.close_overdue(school)
    assert (sitter.attempt.hundredths, sitter.attempt.passed) == (7500, True)
    assert "Today's sitting" in ana.read("/today")


def test_an_answer_within_the_grace_counts_but_no_new_question_is_shown(exam, ana, clock):
    sitter = Sitter(ana)
    clock.advance(minutes=30, seconds=14)
    assert sitter.write(1, "1").json["said"] == "Saved as 1"
    assert sitter.tap(sitter.items[0]).location == sitter.url
    clock.advance(seconds=2)
    assert "Score 50%" in sitter.result


def decide(supervisor, sitter, **choice):
    page = soup(supervisor.get(f"{sitter.url}/result"))
    shown = [each["value"] for each in page.select("[name=answer]")]
    assert supervisor.post(f"{sitter.url}/late", answer=shown, **choice).status_code == 303


@pytest.mark.parametrize(("choice", "score"), [({"accept": ""}, 5000), ({}, 0)])
def test_late_answers_wait_for_the_supervisor(exam, ana, carmen, clock, choice, score):
    sitter = Sitter(ana)
    clock.advance(minutes=31)
    for _ in range(2):
        assert "kept for your supervisor" in sitter.write(1, "1", stamp=3).json["said"]
        sitter.tap(sitter.items[0])
    assert "Score 0%" in sitter.result
    assert "2 answers arrived after the end" in sitter.result
    assert "late answers" in carmen.read("/floor/exams/1")
    decide(carmen, sitter, **choice)
    assert sitter.attempt.hundredths == score
    assert "late answers" not in carmen.read("/floor/exams/1")


def test_a_pause_stops_the_clock_and_hides_the_table(exam, ana, carmen, clock):
    sitter = Sitter(ana)
    clock.advance(minutes=10)
    step_in(carmen, "pause", 1, 2)
    clock.advance(hours=2)
    ana.come_back()
    carmen.come_back()
    assert ana.get(f"{sitter.url}/questions").location == sitter.url
    assert sitter.write(1, "1").json["said"] == "Saved as 1"
    step_in(carmen, "resume", 1, 2)
    assert ana.get(f"{sitter.url}/clock").json["seconds"] == 20 * 60


def test_a_class_is_extended_once_for_a_double_click(exam, ana, carmen, visit):
    begun = Sitter(ana)
    for _ in range(2):
        assert step_in(carmen, "extend", 1, 2, minutes=10, once="same").status_code == 303
    for sitter in (begun, Sitter(visit("beto"))):
        assert sitter.visitor.get(f"{sitter.url}/clock").json["seconds"] == 40 * 60


def test_a_reopened_attempt_goes_on_and_keeps_its_first_grade(exam, ana, carmen, clock):
    sitter = Sitter(ana)
    sitter.write_all()
    clock.advance(hours=1)
    carmen.come_back()
    assert step_in(carmen, "reopen", 1, minutes=5, reason="").status_code == 400
    step_in(carmen, "reopen", 1, minutes=5)
    assert ana.get("/handbook").location == sitter.url
    sitter.tap_all()
    result = sitter.hand_in()
    assert "Score 100%" in result
    assert "50% · Not passed" in result


def test_reopening_lets_in_somebody_who_missed_the_closing(raul, ana, carmen, school, visit):
    publish(raul, amounts(school, 1), closes_at=local(school, minutes=-5))
    step_in(carmen, "reopen", 1, minutes=20)
    assert ana.get(f"{Sitter(ana).url}/clock").json["seconds"] == 20 * 60
    assert visit("beto").post("/exams/1/attempts/1").status_code == 400


def test_attempts_run_out_until_another_is_granted(exam, ana, carmen):
    Sitter(ana).hand_in()
    assert "cannot be started" in words(ana.post("/exams/1/attempts/2"))
    step_in(carmen, "another", 1)
    assert Sitter(ana, number=2).attempt.number == 2


@pytest.mark.parametrize(
    ("right", "total", "shown"),
    [(9, 10, "Score 90% Pass mark 90% Result Passed"), (26, 29, "89.65% Pass mark 90% Result Not")],
)
def test_the_pass_mark_passes_and_a_fail_never_shows_it(raul, ana, school, right, total, shown):
    publish(raul, amounts(school, total))
    sitter = Sitter(ana)
    sitter.write_all(wrong=range(right + 1, total + 1))
    assert shown in sitter.hand_in()


def test_new_weights_change_no_attempt_that_has_begun(exam, ana, visit):
    over, running = Sitter(ana), Sitter(visit("beto"))
    for sitter in (over, running):
        sitter.write_all(wrong=[2])
    over.hand_in()
    exam.do("publish", parts__0__weight=97, pass_percent=10)
    running.hand_in()
    for sitter in (over, running):
        assert "Score 25% Pass mark 75% Result Not passed" in sitter.result


@pytest.mark.parametrize(
    ("key", "typed", "score"),
    [("37.5", "37,5", 100), ("37.5", "37.5", 100), ("5", "5.000", 0), ("5000", "5.000", 100)],
)
def test_amounts_are_read_as_they_are_meant(raul, ana, school, key, typed, score):
    publish(raul, add_gift(school, f"How much? {{#{key}}}"))
    sitter = Sitter(ana)
    sitter.write(1, typed)
    assert f"Score {score}%" in sitter.hand_in()


def test_an_unreadable_amount_is_asked_again_and_leaves_no_half_of_itself(exam, ana):
    sitter = Sitter(ana)
    sitter.write(1, "37")
    for _ in range(2):
        assert sitter.write(1, "37,5 euros", stamp=10**9).status_code == 422
    assert "1. Type 1. no answer" in ana.read(f"{sitter.url}/review")


@pytest.mark.parametrize(("reveal", "warned"), [("after-each", True), ("never", False)])
def test_the_supervisor_is_told_if_the_keys_were_out(exam, ana, carmen, reveal, warned):
    exam.do("publish", reveal=reveal)
    sitter = Sitter(ana)
    sitter.hand_in()
    sitter.write(1, "1")
    sitter.tap(sitter.items[0])
    assert carmen.read(f"{sitter.url}/result").count("could see the answers") == 2 * warned


def test_reopening_takes_in_the_late_answers(exam, ana, carmen, clock):
    sitter = Sitter(ana)
    clock.advance(hours=1)
    carmen.come_back()
    sitter.write(1, "1")
    sitter.tap(sitter.items[0])
    step_in(carmen, "reopen", 1, minutes=5)
    assert "Score 50%" in sitter.hand_in()


def test_written_answers_are_reviewed_and_changed_before_handing_in(exam, ana):
    sitter = Sitter(ana)
    sitter.write(1, "8")
    review = ana.read(f"{sitter.url}/review")
    assert "1. Type 1. 8 2. Type 2. no answer" in review
    assert "3 questions have no answer" in review
    sitter.write(1, "1")
    assert "Score 25%" in sitter.hand_in()


def test_no_erasure_pauses_the_app_while_an_exam_nears_its_end(exam, ana, carmen, school):
    sitter, erased = Sitter(ana), "SELECT count(erased_at) FROM people"
    refused = carmen.post("/trainees/2/account/erase", typed="beto")
    assert "ends within the hour" in words(refused)
    assert rows(school, erased) == [(0,)]
    sitter.hand_in()
    carmen.post("/trainees/2/account/erase", typed="beto")
    assert rows(school, erased) == [(1,)]
