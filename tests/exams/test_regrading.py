"""Looking back: changed keys, regrades, each question's figures, and trainees' reports."""

from datetime import timedelta

import pytest
from msgspec.structs import replace

from tests.exams.desk import RAUL, Editor, Sitter, add_situation, amounts, publish
from tests.web.house_forms import Form, copy, save, soup
from tests.web.visitors import rows, words
from trainer.exams.analysis import Marked, figures
from trainer.exams.grading import Mark
from trainer.exams.paper import Entry
from trainer.shift.expectations import expected
from trainer.shift.reasking import key_under
from trainer.store import activity, answers, scored_answers, selected_answers, written
from trainer.store import figures as sums
from trainer.store.schema import marks
from trainer.store.selection import Selection

REGRADE = "/desk/exams/1/versions/1/regrade"


def rekey(school, question_id, **changes):
    with school.db.writing() as db:
        was = written.by_ids(db, [question_id])[question_id]
        option = replace(was.question.options[0], **changes)
        written.revise(db, was, replace(was.question, options=(option,)), RAUL, school.now())


def regrade(author, choice, reason="The key was wrong"):
    return Form(author, f"{REGRADE}?{choice}").send(reason=reason)


@pytest.fixture
def failed(exam, ana):
    sitter = Sitter(ana)
    sitter.write_all(wrong=[1, 2])
    sitter.tap_all()
    sitter.hand_in()
    return sitter


def test_a_dry_run_changes_nothing_and_a_regrade_keeps_the_old_mark(failed, raul, school):
    rekey(school, 1, amount=999)
    assert "50% · Not passed met: 75% · Passed" in raul.read(f"{REGRADE}?keys")
    assert failed.attempt.hundredths == 5000
    assert regrade(raul, "keys", reason="").status_code == 400
    form = Form(raul, f"{REGRADE}?keys")
    for _ in range(2):
        assert form.send(reason="The key was wrong").status_code == 303
    assert "Score 75%" in failed.result
    assert "50% · Not passed Regraded" in failed.result
    assert "Raul · The key was wrong" in failed.result
    assert rows(school, "SELECT subject_id FROM history WHERE kind = 'regrade'") == [(1,)]


def test_a_regrade_does_only_what_its_dry_run_showed(failed, raul, school):
    rekey(school, 1, amount=999)
    form = Form(raul, f"{REGRADE}?keys")
    rekey(school, 2, amount=999)
    assert "changed meanwhile" in words(form.send(reason="Typo"))
    assert failed.attempt.hundredths == 5000


def test_a_voided_question_stays_out_for_those_still_sitting(failed, raul, visit):
    running = Sitter(visit("beto"))
    running.write_all(wrong=[1])
    running.tap_all()
    regrade(raul, "void=written-1")
    assert "Score 66.66%" in failed.result
    assert "Score 100%" in running.hand_in()


def test_not_every_question_can_be_voided(raul, ana, school):
    publish(raul, amounts(school, 1))
    Sitter(ana).hand_in()
    assert "no scored question" in words(raul.get(f"{REGRADE}?void=written-1"))


@pytest.fixture
def six_to_five(raul, ana, school):
    """Ana pays 6:5 under a rulebook that says 3:2, which is then put right."""
    copy(raul)
    save(raul)
    [linked] = amounts(school, 1)
    with school.db.writing() as db:
        was = written.by_ids(db, [1])[1]
        written.revise(db, was, replace(was.question, clause="pay.blackjack"), RAUL, school.now())
    parts = [linked, add_situation(school, house="ours")]
    editor = publish(raul, parts, "ours", reveal="after-each")
    sitter = Sitter(ana)
    sitter.write_all()
    ana.post(f"{sitter.url}/questions/answers/1", verb="pay", wager="1/1/hand/", payment="30")
    assert "Score 50%" in sitter.hand_in()
    save(raul, "/rules/pay", blackjack_pays="6:5")
    save(raul)
    return editor, sitter


def test_a_change_of_rules_lists_the_keys_and_holds_the_exam(six_to_five, raul, visit):
    editor, _ = six_to_five
    in_the_exam, in_the_bank = (
        " ".join(each.text.split()) for each in soup(raul.get("/desk/exams/keys")).select(".sheet")
    )
    for listed in (in_the_exam, in_the_bank):
        assert "Was: Pay · Seat 1 · 37.50 Now: Pay · Seat 1 · 30" in listed
        assert "Type 1.Key: 1check its key" in listed
    beto = visit("beto")
    assert beto.post("/exams/1/attempts/1").status_code == 400
    editor.do("publish")
    assert dict(Sitter(beto).items[0].question.accepted[0].values)["payment"] == "30.00"


def test_a_new_wording_holds_no_exam(raul, ana, school):
    copy(raul)
    save(raul)
    publish(raul, ["drill:totals"], "ours")
    save(raul, "/pace", pace_cut="9")
    save(raul)
    assert school.book("ours").version == 2
    assert ana.post("/exams/1/attempts/1").status_code == 303


def test_the_engine_marks_again_under_the_corrected_rules(six_to_five, raul):
    _, sitter = six_to_five
    regrade(raul, "rules")
    assert "Score 100%" in sitter.result
    assert "Key after the regrade: Pay · Seat 1 · 30" in sitter.result


def test_the_figures_and_the_inbox_give_the_keys_now_in_force(six_to_five, raul, ana, school):
    _, sitter = six_to_five
    for position in (1, 2):
        ana.post(f"{sitter.url}/reports", position=position, text="The key is wrong")
    pages = ("/desk/exams/1/versions/1", "/desk/inbox")
    assert all("37.50" in raul.read(page) for page in pages)
    rekey(school, 1, amount=999)
    regrade(raul, "rules&keys")
    for page in map(raul.read, pages):
        assert "Key after the regrade: Pay · Seat 1 · 30" in page
        assert "37.50" not in page
    assert "Key: 999" in raul.read("/desk/inbox")
    assert "regraded by later rules" in raul.read("/desk/exams/1/versions/1")


def test_the_commonest_wrong_answer_is_measured_from_the_key_now_in_force(raul, ana, school):
    copy(raul)
    save(raul, "/rules/pay", blackjack_pays="1:1")
    save(raul)
    publish(raul, ["drill:payouts"], "ours")
    sitter = Sitter(ana)
    sitter.tap_all()
    sitter.hand_in()
    save(raul, "/rules/pay", blackjack_pays="3:2")
    save(raul)
    regrade(raul, "rules")
    assert "Too little (1)" in raul.read("/desk/exams/1/versions/1")


def test_the_figures_mark_as_unscored_what_a_regrade_left_unscored(failed, raul):
    def badged():
        page = soup(raul.get("/desk/exams/1/versions/1"))
        return [badge.parent["id"] for badge in page.select("th .badge")]

    assert badged() == []
    regrade(raul, "void=written-1")
    assert badged() == ["written-1"]


def test_the_figures_of_a_new_version_lead_to_the_one_that_was_sat(six_to_five, raul):
    editor, _ = six_to_five
    editor.do("publish")
    page = soup(raul.get("/desk/exams/1/versions/2"))
    assert [link["href"] for link in page.select(".notice a")] == ["/desk/exams/1/versions/1"]
    assert "regraded by later rules" not in page.text


def by_skill(school, person_id=1):
    """Of the exams: scored answers, right ones, unscored ones, and the cost of the mistakes."""
    chosen = Selection([person_id], exam=True)
    with school.db.reading() as db:
        tally = sums.by_person(db, chosen)[person_id].overall.counted
        made = sums.breaches(db, chosen).overall
        unscored = sums.count(db, replace(chosen, only="assumed"))
    return tally.answers, tally.right, unscored, made.to_players.cents + made.to_the_house.cents


def test_an_answer_that_a_regrade_finds_right_is_no_longer_a_mistake(six_to_five, raul, school):
    _, sitter = six_to_five
    sitting = sitter.attempt.questions_id
    assert by_skill(school) == (1, 0, 0, 750)
    with school.db.writing() as db:
        db.execute(marks.update().values(duration_ms=4000))
    [first] = rows(school, "SELECT * FROM marks")
    for _ in range(2):
        regrade(raul, "rules")
    assert by_skill(school) == (1, 1, 0, 0)
    assert rows(school, "SELECT * FROM marks ORDER BY id")[:-1] == [first]
    with school.db.snapshot() as db:
        assert [mark.correct for mark in answers.marks_of(db, sitting)] == [True]
        assert answers.mistakes_in(db, sitting) == []
        assert activity.active_ms(db, [1], "ours") == {1: 4000}
        [listed] = selected_answers.every(db, Selection([1], exam=True))
        [diagnosed] = scored_answers.latest(db, 1, school.now() - timedelta(days=1), 9, ())
    assert (listed.regraded, listed.item.answer.correct, diagnosed.correct) == (True, True, True)


def test_an_answer_that_a_regrade_finds_wrong_is_a_mistake_with_its_cost(raul, ana, school):
    copy(raul)
    save(raul)
    publish(raul, [add_situation(school, house="ours")], "ours")
    sitter = Sitter(ana)
    sitter.tap_all()
    save(raul, "/rules/pay", blackjack_pays="6:5")
    save(raul)
    regrade(raul, "rules")
    assert "Score 0%" in sitter.hand_in()  # it was still being sat
    assert by_skill(school) == (1, 0, 0, 750)


def test_a_voided_question_counts_in_no_skill_until_it_is_put_back(exam, raul, ana, school):
    sitter = Sitter(ana)
    sitter.tap_all(wrong=[1])
    sitter.hand_in()
    regrade(raul, f"void={sitter.paper[2].source}")
    assert by_skill(school)[:3] == (1, 1, 1)
    regrade(raul, "keys")
    assert by_skill(school)[:3] == (2, 1, 0)
    assert "Score 25%" in sitter.result


def test_a_questions_figures_are_those_worked_out_by_hand():
    paper = tuple(Entry("written", n, f"q{n}", 1, False) for n in (1, 2, 3))
    credits = ["111", "111", "110", "010", "000", "100"]
    papers = [Marked(paper, list(map(Mark, each)), ["x", "y", None]) for each in credits]
    first = figures(papers)["q1"]
    # Credits 1 1 1 0 0 1 against rests 2 2 1 1 0 0: a covariance of 1 over sqrt(4/3 x 4).
    assert (first.papers, first.commonest_wrong) == (6, ("x", 2))
    assert (first.facility, first.discrimination) == pytest.approx((2 / 3, 0.4330127))
    assert figures(papers[:4])["q1"].discrimination is None


def test_the_author_sees_each_questions_figures(failed, raul, visit):
    beto = Sitter(visit("beto"))
    beto.write(1, "1")
    beto.hand_in()
    page = raul.read("/desk/exams/1/versions/1")
    assert "Type 1. 2 50% – 999 (1)" in page  # noqa: RUF001
    assert "Type 2. 2 1 blank 0%" in page


def test_a_report_reaches_the_author_and_the_reply_comes_back(failed, raul, ana):
    for _ in range(2):
        ana.post(f"{failed.url}/reports", position=2, text="Two <i>what</i>?")
    assert raul.read("/desk/inbox").count("Two <i>what</i>?") == 1
    assert ana.post(f"{failed.url}/reports", position=5, text="None such").status_code == 400
    raul.post("/desk/inbox/1", reply="Chips.")
    assert "Nothing is waiting" in raul.read("/desk/inbox")
    assert "Chips." in failed.result


def test_a_quiz_on_what_changed_has_only_answers_that_differ(raul, ana, school):
    old, new = (school.version_ids[house] for house in ("european", "progressive"))
    Editor(raul, url=raul.post("/desk/exams/changes", old=old, new=new).location).do("publish")
    items = Sitter(ana).items
    assert len(items) == 12
    for item in items:
        before = key_under(item.question, school.book("european"))
        assert before is None or set(before.accepted) - set(item.question.accepted)


def pays_one(shift, book):
    right = expected(shift, book.settings)[0]
    wager = dict(right.action.values).get("wager")
    return wager and {"verb": "pay", "wager": wager, "payment": "1"}


def test_a_step_that_the_new_rules_cannot_judge_keeps_its_verdict(raul, ana):
    copy(raul)
    save(raul)
    publish(raul, ["audition:"], "ours", parts__0__players=7)
    sitter = Sitter(ana)
    while sitter.shift:
        sitter.step(pays_one)
    sitter.hand_in()
    assert rows(sitter.school, "SELECT count(*) - count(DISTINCT answer_id) FROM marks") == [(0,)]
    save(raul, "/rules/bets", seats="5")
    save(raul)
    regrade(raul, "rules")
    assert "Score 0%" in sitter.result
    assert by_skill(sitter.school)[3] > 0


def test_no_step_of_a_voided_round_counts_in_a_skill(raul, ana, school):
    publish(raul, [*amounts(school, 1), "audition:"], parts__1__count=1, parts__1__players=7)
    sitter = Sitter(ana)
    while sitter.shift:
        sitter.step(pays_one)
    sitter.hand_in()
    scored, right, unscored, _ = by_skill(school)
    assert scored > right
    regrade(raul, "void=round-1")
    assert by_skill(school) == (0, 0, scored + unscored, 0)


def test_a_voided_question_stays_out_of_the_next_version(failed, exam, raul, visit):
    regrade(raul, "void=written-1")
    exam.do("publish", minutes=40)
    beto = Sitter(visit("beto"))
    beto.write_all(wrong=[1])
    beto.tap_all()
    assert "Score 100%" in beto.hand_in()
