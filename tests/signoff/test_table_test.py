import pytest

from tests.signoff.floor import (
    DORA,
    Filled,
    begin_test,
    hold_test,
    judged,
    lacks,
    require,
    requirements_form,
)
from tests.web.house_forms import Form
from tests.web.visitors import rows, words
from trainer.store import groups
from trainer.store.people import Role

OUTCOMES = "SELECT outcome FROM table_tests ORDER BY id"


@pytest.mark.parametrize(
    ("percent", "failing", "outcome"),
    [
        (80, [0, 1], "passed"),
        (80, [0, 1, 2], "failed"),
        (75, [0, 1, 2], "passed"),
        (76, [0, 1, 2], "failed"),
        (50, [7], "failed"),
    ],
)
def test_a_pass_takes_the_share_and_every_must(school, raul, carmen, percent, failing, outcome):
    require(raul, pass_percent=percent)
    hold_test(carmen, failing=failing)
    assert rows(school, OUTCOMES) == [(outcome,)]


def test_half_made_marks_are_kept_and_hidden_from_the_trainee(school, carmen, ana):
    url = begin_test(carmen)
    carmen.post(url, {"X-Table": "1"}, **{"mark-0": "fail"})
    early = carmen.post(url, then="finish", note="Slow", **{"mark-3": "pass"})
    assert "Mark every point" in words(early)
    assert begin_test(carmen) == url
    kept = Form(carmen, url).fields
    assert (kept["mark-0"], kept["mark-3"], kept["note"]) == (["fail"], ["pass"], ["Slow"])
    assert "mark-1" not in kept
    assert rows(school, OUTCOMES) == [(None,)]
    assert ana.get(url).status_code == 404


def test_a_note_that_is_too_long_comes_back_with_the_marks(carmen):
    url = begin_test(carmen)
    again = Form(carmen, url, carmen.post(url, note="x" * 1001, **{"mark-2": "fail"})).fields
    assert (again["mark-2"], again["note"]) == (["fail"], ["x" * 1001])


def test_a_test_keeps_the_checklist_that_it_began_with(raul, carmen, ana):
    url = begin_test(carmen)
    requirements_form(raul).send(**{"point-0-en": "Juggles", "pass_percent": "100"})
    assert hold_test(carmen, failing=[0]) == url
    assert "Passed 11 of 12" in ana.read(url)
    assert "Juggles" not in ana.read(url)
    assert "Juggles" in carmen.read(begin_test(carmen))


def test_a_finished_test_cannot_be_changed(school, carmen):
    url = hold_test(carmen, failing=[7])
    assert carmen.post(url, then="finish", **{"mark-7": "fail"}).status_code == 303
    assert carmen.post(url, then="finish", **{"mark-7": "pass"}).status_code == 409
    carmen.post(url, then="stop")
    assert rows(school, OUTCOMES) == [("failed",)]
    assert rows(school, "SELECT count(*) FROM history WHERE kind = 'table-test'") == [(1,)]


def test_every_test_is_kept_and_the_latest_result_decides(school, clock, raul, carmen):
    require(raul)
    hold_test(carmen)
    hold_test(carmen, failing=[7])
    assert lacks(school) == [("table-test", "failed")]
    hold_test(carmen)
    carmen.post(begin_test(carmen), then="stop")
    assert rows(school, OUTCOMES) == [("passed",), ("failed",), ("passed",), ("stopped",)]
    assert "Ready to sign" in carmen.read("/trainees/1/sign-off")
    clock.advance(days=90)
    assert judged(school).unmet == []
    clock.advance(days=1)
    assert lacks(school) == [("table-test", "old")]


def test_a_colleague_may_stop_a_test_but_not_mark_it(school, carmen, visit):
    with school.db.writing() as db:
        groups.join(db, 1, Role.SUPERVISOR, [DORA])
    url, dora = begin_test(carmen), visit("dora")
    assert "Only the supervisor who began" in words(dora.post(url, **{"mark-0": "pass"}))
    Form(dora, url).send(then="stop")
    assert rows(school, OUTCOMES) == [("stopped",)]


def test_only_the_pass_that_leaves_nothing_unmet_offers_the_signature(raul, carmen, ana):
    def offered(visitor, url):
        return 'id="sign"' in visitor.get(url).text

    early = hold_test(carmen)
    assert not offered(carmen, early)
    require(raul)
    latest = hold_test(carmen)
    assert [offered(carmen, early), offered(ana, latest)] == [False, False]
    assert "Ready to sign" in carmen.read("/floor")
    assert Filled(carmen, latest, "#sign").send(declared="y").location == "/certificates/1"
    assert not offered(carmen, latest)
