import re
from random import Random

import pytest
from bs4 import BeautifulSoup

from tests.exams.desk import Editor
from tests.web.visitors import rows, words
from trainer.drills import DRILLS
from trainer.school import coach, diagnosis, people, spot
from trainer.school.assignments.progress_cache import Target, measure
from trainer.shift.spot import SKILL
from trainer.store import answers, films
from trainer.store.sittings import Mode
from trainer.web.exams.forms import part_of
from trainer.words.labels import MISTAKES


class Viewer:
    def __init__(self, visitor, house="progressive", seed=1, person=1):
        self.visitor, school = visitor, visitor.school
        self.id = spot.start(school, people.find(school, person), house, seed)
        with school.db.reading() as db:
            self.films = {n: films.load(db, self.id, n) for n in range(1, spot.ROUNDS + 1)}

    def send(self, number, **response):
        return self.visitor.post(f"/spot/{self.id}/answers/{number}", {"X-Table": "1"}, **response)

    def stop(self, number, step, name):
        return self.send(number, verb="stop-the-round", step=step, mistake=name)

    def rightly(self, number):
        if mistake := self.films[number].mistake:
            return self.stop(number, mistake.first, mistake.names[0])
        return self.send(number, verb="no-mistake")

    def wrongly(self):
        """One miss, two misnamed and three false alarms; the rest are right."""
        ways = ["misnamed", "misnamed", "missed"]
        alarms = 3
        for number, film in self.films.items():
            mistake = film.mistake
            if mistake and ways and not mistake.finding.assumed:
                if ways.pop() == "missed":
                    self.send(number, verb="no-mistake")
                else:
                    other = next(each for each in MISTAKES if each not in mistake.names)
                    self.stop(number, mistake.first, other)
            elif alarms:
                alarms -= 1
                self.stop(number, 0, "bank-error")
            else:
                self.rightly(number)


@pytest.mark.parametrize(("name", "person"), [("ana", 1), ("carmen", 3)])
def test_a_dealer_or_a_supervisor_who_sees_everything_gets_full_marks(visit, school, name, person):
    viewer = Viewer(visitor := visit(name), person=person)
    assert "Spot the error" in visitor.read("/drills")
    for number in viewer.films:
        assert f"{number} of 9" in visitor.read(f"/spot/{viewer.id}")
        cites_a_clause = "Clause:" in words(viewer.rightly(number))
        assert cites_a_clause == bool(viewer.films[number].mistake)
        assert visitor.get(f"/sittings/{viewer.id}/record/{number}").status_code == 200
    assert rows(school, "SELECT DISTINCT skill, correct FROM marks") == [("spot-the-error", True)]
    assert "Misses 0 False alarms 0 Caught but misnamed 0" in visitor.read(f"/spot/{viewer.id}")


def test_the_result_keeps_the_ways_of_being_wrong_apart(ana):
    (viewer := Viewer(ana)).wrongly()
    assert "Misses 1 False alarms 3 Caught but misnamed 2" in ana.read(f"/spot/{viewer.id}")


def test_a_missed_payment_shows_the_moment_what_was_due_the_clause_and_the_cost(ana):
    viewer = Viewer(ana)
    for number, film in viewer.films.items():
        told = words(viewer.send(number, verb="no-mistake"))
        if film.mistake and film.mistake.names[0] == "payment-error":
            finding = film.mistake.finding
            assert film.frames[film.mistake.first].told[0].en in told
            assert re.search(r"Missed\..*Due: .*(house lost|was shorted) [\d,.]+ .*Clause", told)
            assert (
                viewer.visitor.school.book("progressive").clauses[finding.clause].title.en in told
            )
            return
    pytest.fail("no such round")


def test_a_page_is_the_same_for_every_round_but_for_its_frames(ana):
    viewer, pages = Viewer(ana), set()
    for number in viewer.films:
        page = BeautifulSoup(ana.get(f"/spot/{viewer.id}").text, "html.parser").main
        assert {tuple(each.attrs) for each in page.select("template")} == {(), ("data-slow",)}
        assert not re.search("is-(right|wrong)", str(page.select("template")))
        for each in page.select("template, .room, .transcript ol"):
            each.extract()
        pages.add(re.sub(r"\s+|\d+", "", str(page)))
        viewer.rightly(number)
    assert len(pages) == 1


def test_an_answer_is_saved_once_and_a_bad_one_not_at_all(ana, school):
    viewer = Viewer(ana)
    for refused in (
        viewer.send(2, verb="no-mistake"),
        viewer.stop(1, 999, "bank-error"),
        viewer.stop(1, 1, "anything"),
        viewer.send(1),
    ):
        assert refused.status_code == 409
    assert viewer.rightly(1).text == viewer.rightly(1).text
    assert "The first answer stands." in words(viewer.stop(1, 0, "bank-error"))
    assert rows(school, "SELECT correct FROM marks") == [(True,)]


def test_starting_again_resumes_and_nobody_else_gets_in(ana, visit):
    assert {ana.post("/spot/start/european").location for _ in range(2)} == {"/spot/1"}
    assert ana.post("/spot/start/nowhere").status_code == 404
    assert visit("carmen").get("/spot/1").status_code == 404
    assert ana.get("/sittings/1").status_code == ana.get("/table/1").status_code == 404
    assert ana.post("/sittings/1/answers/1", verb="no-mistake").status_code == 404
    assert ana.get(f"/spot/{ana.start('totals')}").status_code == 404


def crawl(visitor, *starts):
    """Every page within two links, once for each shape of address."""
    seen, level, texts = set(), starts, {}
    for _ in range(3):
        found = []
        for path in level:
            shape = re.sub(r"(clause|first|last)=[^&]*", "", path)
            if shape not in seen and "xlsx" not in path and "/rules" not in path:
                seen.add(shape)
                response = visitor.get(path, follow_redirects=True)
                assert response.status_code < 500, path
                texts[path] = response.get_data(as_text=True)
                found += re.findall(r'<a [^>]*href="(/[^"#]*)', texts[path].replace("&amp;", "&"))
        level = [each for each in found if "skill=" not in each or "spot" in each]
    return texts


def test_the_marks_are_reviewed_and_replayed_like_any_others(ana, visit):
    Viewer(ana).wrongly()
    own = crawl(ana, "/today", "/progress")
    assert "skill=spot-the-error" in own["/progress"]
    assert "Missed." in "".join(text for path, text in own.items() if "/record/" in path)
    floor = crawl(visit("carmen"), "/floor", "/floor/review", "/trainees/1")
    assert "Spot the error" in floor["/floor/review"]
    assert "Spot the error" in floor["/trainees/1"]
    assert visit("raul").get("/desk/situations/from?sitting=1&number=1").status_code < 500


def test_my_mistakes_and_the_days_sitting_leave_them_out(ana):
    Viewer(ana).wrongly()
    assert "/mistakes" not in ana.get("/today").text
    assert "Spot the error" not in ana.read("/today")


def test_a_jackpot_stake_left_on_the_table_is_explained_beforehand(ana):
    hint = "A jackpot stake that wins nothing goes with the cards"
    assert hint in ana.read(f"/spot/{Viewer(ana).id}")
    assert hint not in ana.read(f"/spot/{Viewer(ana, 'european').id}")


def test_the_marks_do_not_shape_the_days_sitting(ana, school):
    before = coach.today(school, people.find(school, 1))
    for seed in (1, 2):
        Viewer(ana, seed=seed).wrongly()
    person = people.find(school, 1)
    assert coach.today(school, person) == before
    daily = coach.start(school, person, Mode.TODAY, seed=1)
    with school.db.reading() as db:
        skills = {item.question.skill for item in answers.items_of(db, daily, 1, 999)}
    assert skills
    assert SKILL not in skills


def test_the_marks_suggest_no_belief(ana, school):
    for seed in (1, 2):
        Viewer(ana, seed=seed).wrongly()
    assert diagnosis.findings(school, people.find(school, 1), with_exams=True).beliefs == []


def test_the_diagnosis_does_not_go_through_the_marks(ana, school):
    for seed in (1, 2):
        Viewer(ana, seed=seed).wrongly()
    person = people.find(school, 1)
    assert diagnosis.findings(school, person) == diagnosis.Findings([], 0, 0)
    assert diagnosis.follow_ups(school, person, school.book_of(person), Random(1)) == []


def test_the_marks_advance_no_assignment(ana, school):
    since = school.now()
    targets = [Target("progressive", each, 1, 1, True, since) for each in (None, *DRILLS)]
    with school.db.reading() as db:
        before = measure(school, db, {1: targets})
    viewer = Viewer(ana)
    for number in viewer.films:
        viewer.rightly(number)
    with school.db.reading() as db:
        assert measure(school, db, {1: targets}) == before


def test_it_is_offered_for_no_assignment_or_exam(visit):
    raul = visit("raul")
    for page in (visit("carmen").get("/floor/assignments/new/drill"), raul.get(Editor(raul).url)):
        assert 'payouts"' in page.text
        assert SKILL not in page.text
    assert part_of(f"drill:{SKILL}") is None
