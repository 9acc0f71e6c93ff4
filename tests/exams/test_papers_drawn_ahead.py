from tests.exams.desk import RAUL, Sitter, local, publish
from trainer.school import people
from trainer.school.exams import authoring, compiling, papers

PARTS = ["drill:payouts"]


def ahead(school):
    return len(list(papers.draw_ahead(school)))


def test_each_trainee_gets_a_ready_paper_of_their_own(raul, school, visit, monkeypatch):
    publish(raul, PARTS)
    assert (ahead(school), ahead(school)) == (2, 0)
    monkeypatch.delattr(papers, "drawn")
    ana, beto = Sitter(visit("ana")), Sitter(visit("beto"))
    assert [item.question for item in ana.items] != [item.question for item in beto.items]
    ana.tap_all()
    ana.hand_in()
    assert ana.attempt.passed


def test_a_paper_of_an_earlier_version_is_never_given_out(raul, school, ana):
    editor = publish(raul, PARTS, parts__0__count=2)
    ahead(school)
    editor.do("publish", parts__0__count=3)
    assert len(Sitter(ana).items) == 3


def test_nothing_is_drawn_for_an_exam_that_is_far_off_or_over(raul, school, clock):
    publish(raul, PARTS, opens_at=local(school, hours=3), closes_at=local(school, hours=4))
    assert ahead(school) == 0
    clock.advance(hours=5)
    assert ahead(school) == 0
    clock.advance(hours=-2.5)
    assert ahead(school) == 2


def test_drawing_waits_while_a_class_is_starting(raul, school, clock, ana):
    publish(raul, PARTS)
    Sitter(ana)
    assert ahead(school) == 0
    clock.advance(minutes=1)
    assert ahead(school) == 1


def test_an_older_exam_gives_up_papers_past_the_limit_of_all(raul, school, monkeypatch):
    publish(raul, PARTS)
    assert ahead(school) == 2
    monkeypatch.setattr(papers, "MOST_IN_ALL", 3)
    publish(raul, PARTS)
    assert ahead(school) == 2
    assert sum(map(len, papers._STOCKS[school].by_edition.values())) == 3


def test_a_certification_exam_is_planned_before_its_editor_opens(school, raul, monkeypatch):
    list(compiling.plan_ahead(school))
    monkeypatch.delattr(compiling, "plan")
    exam_id = authoring.create_certification(school, people.find(school, RAUL), "progressive", "1")
    assert raul.get(f"/desk/exams/{exam_id}").status_code == 200
