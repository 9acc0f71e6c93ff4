import pytest
from flask import g, render_template

from tests.exams.desk import Sitter, local, publish
from tests.review.reading import page
from tests.web.visitors import rows
from trainer.school import comments, people

REPLAY = "/sittings/1/record/1"


@pytest.fixture
def ana(visit):
    visitor = visit("ana")
    visitor.answer(1, visitor.items(visitor.start("cut"))[0], right=False)
    return visitor


@pytest.fixture
def unread(app, school):
    def shown_to(person_id):
        with app.test_request_context():
            g.person = people.find(school, person_id)
            return render_template("review/unread.html").strip()

    return shown_to


def test_the_trainee_is_told_of_a_comment_until_they_open_its_replay(ana, visit, unread):
    carmen, said = visit("carmen"), "<b>Seat 1</b> first, %(x)s"
    assert carmen.post(REPLAY, text=said, once="a").status_code == 303
    assert "not seen yet" in carmen.read(REPLAY)
    assert f'href="{REPLAY}">&lt;b&gt;Seat 1' in unread(1)
    assert unread(2) == ""
    assert f"{said} Carmen" in ana.read(REPLAY)
    assert not page(ana, REPLAY).select("#comments form")
    assert unread(1) == ""
    assert "· seen" in carmen.read(REPLAY)


def test_a_double_click_leaves_one_comment(ana, visit, school):
    carmen = visit("carmen")
    for text in ("Again.", "Again.", "Written after going back."):
        assert carmen.post(REPLAY, text=text, once="a").status_code == 303
    assert rows(school, "SELECT text FROM comments") == [
        ("Again.",),
        ("Written after going back.",),
    ]


@pytest.mark.parametrize("text", [" ", "x" * 1001])
def test_a_refused_comment_is_shown_again(ana, visit, school, text):
    response = visit("carmen").post(REPLAY, text=text, once="a")
    assert response.status_code == 400
    assert "up to 1000 characters" in response.text
    assert f">{text}</textarea>" in response.text
    assert rows(school, "SELECT * FROM comments") == []


def test_an_answer_takes_only_so_many_comments(ana, visit):
    carmen, most = visit("carmen"), comments.MOST_ON_AN_ANSWER
    sent = [carmen.post(REPLAY, text="Again.", once=n).status_code for n in range(most + 1)]
    assert sent == [303] * most + [400]


def test_a_question_with_no_answer_takes_no_comment(ana, visit):
    assert visit("carmen").post("/sittings/1/record/2", text="Soon.", once="a").status_code == 404


def test_a_comment_on_an_exam_is_hidden_as_long_as_the_answer(visit, school, clock, unread):
    publish(visit("raul"), ["drill:totals"], closes_at=local(school, hours=2))
    sitter = Sitter(visit("ana"))
    sitter.tap_all(wrong=[1])
    carmen, replay = visit("carmen"), f"/sittings/{sitter.attempt.questions_id}/record/1"
    assert carmen.post(replay, text="It is soft 17.", once="a").status_code == 404
    sitter.hand_in()
    assert carmen.post(replay, text="It is soft 17.", once="a").status_code == 303
    assert unread(1) == ""
    assert sitter.visitor.get(replay).status_code == 404
    clock.advance(hours=3)
    assert "It is soft 17." in unread(1)
    assert "It is soft 17." in visit("ana").read(replay)

    assert visit("raul").post(f"{replay}/comments/1/remove").status_code == 404
    assert visit("carmen").post(f"{replay}/comments/1/remove").status_code == 303
    assert "It is soft 17." not in visit("ana").read(replay)
