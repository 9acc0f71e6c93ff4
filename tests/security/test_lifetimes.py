import pytest
from sqlalchemy import Engine, event
from sqlalchemy.exc import OperationalError

from tests.exams.desk import Sitter, amounts, publish
from tests.groups.rolls import promote
from tests.observing.observer import start
from tests.web.test_signing_in import is_in
from trainer.store import tokens


@pytest.mark.parametrize(("who", "minutes"), [("ana", 120), ("carmen", 60)])
def test_an_idle_sign_in_ends(visit, clock, who, minutes):
    used, idle = visit(who), visit(who)
    clock.advance(minutes=minutes - 1)
    assert is_in(used)
    clock.advance(minutes=1)
    assert [is_in(used), is_in(idle)] == [True, False]


@pytest.mark.parametrize(("who", "hours"), [("ana", 12), ("carmen", 10)])
def test_a_busy_sign_in_ends_too(visit, clock, who, hours):
    visitor = visit(who)
    for _ in range(2 * hours):
        assert is_in(visitor)
        clock.advance(minutes=30)
    assert not is_in(visitor)


def test_use_is_written_down_once_in_five_minutes(ana, clock):
    writes = []

    def note(connection, cursor, statement, *rest):
        writes.extend([statement] * statement.startswith("UPDATE sign_ins"))

    event.listen(Engine, "before_cursor_execute", note)
    try:
        for _ in range(20):
            clock.advance(seconds=30)
            assert ana.get("/account").status_code == 200
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert len(writes) == 2


def test_a_page_is_served_when_the_use_cannot_be_written(ana, clock, monkeypatch):
    def full(*args):
        raise OperationalError("", None, Exception("database or disk is full"))

    monkeypatch.setattr(tokens, "prolong", full)
    monkeypatch.setattr(tokens, "end_sign_in", full)
    clock.advance(minutes=10)
    assert is_in(ana)
    assert ana.post("/sign-out").status_code == 303
    assert not is_in(ana)


def test_an_exam_outlasts_both_limits_but_its_polling_keeps_nothing_alive(visit, school, clock):
    publish(visit("raul"), amounts(school, 2), minutes=600)
    ana = visit("ana")
    for _ in range(11):
        clock.advance(hours=1)
        assert is_in(ana)
    sitter = Sitter(ana)
    ana.get(sitter.url)
    clock.advance(hours=3)
    assert sitter.write(1, "1").status_code == 200
    polls = []
    for _ in range(4):
        clock.advance(hours=1)
        polls.append(ana.get(f"{sitter.url}/clock", headers={"X-Table": "1"}).status_code)
    assert polls == [200, 200, 200, 401]


def test_a_recording_outlasts_a_long_break(carmen, clock):
    observer = start(carmen)
    observer.bets(1)
    clock.advance(hours=3)
    observer.cards("K")
    assert observer.log()[-1].action == "deal"


def test_a_further_role_ends_the_sign_ins_of_all_but_the_admin_who_gives_it(visit):
    carmen, ines = visit("carmen"), visit("ines")
    promote(ines, 3, "carmen", "supervisor", "pit-boss")
    promote(ines, 5, "ines", "admin", "supervisor")
    assert [is_in(carmen), is_in(ines), is_in(visit("carmen"))] == [False, True, True]


def test_an_admin_signs_everybody_else_out(visit):
    everybody = [visit(each) for each in ("ana", "raul", "ines", "ines")]
    everybody[-1].post("/people/security/sign-out")
    assert [is_in(each) for each in everybody] == [False, False, False, True]
