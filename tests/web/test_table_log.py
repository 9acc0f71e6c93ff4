"""A practice table's log, as it is downloaded, against the table's own marks."""

import json
import subprocess
import sys
from collections import Counter
from io import BytesIO
from pathlib import Path

import pytest
from sqlalchemy import text

from tests.audit.tables import findings_in
from tests.dealers import HABITS, any_tap
from tests.web.test_practice_table import Dealer
from tests.web.visitors import rows
from trainer.files.logs import read_log
from trainer.files.rulebooks import HOUSES
from trainer.shift import as_question


def log_of(dealer, kind="csv", visitor=None):
    response = (visitor or dealer.visitor).get(f"/table/{dealer.id}/log?format={kind}")
    assert response.status_code == 200
    return list(read_log(Path(f"log.{kind}"), BytesIO(response.data)))


def deal_rounds(dealer, count, habit=lambda shift, book: None):
    while (shift := dealer.shift) and shift.round <= count:
        dealer.tap(habit(shift, dealer.book))


@pytest.mark.parametrize(
    ("house", "mode"), list(zip(HOUSES, ["guided", "practice"] * 2, strict=True))
)
def test_a_shoe_whose_wrong_steps_were_corrected_audits_clean(visit, school, house, mode):
    dealer = Dealer(visit("ana"), house, mode, players=3)

    def clumsy(shift, book):
        return (
            any_tap(as_question.posed(shift, book), dealer.rng)
            if dealer.rng.random() < 0.3
            else None
        )

    deal_rounds(dealer, 5, clumsy)
    assert rows(school, "SELECT count(*) FROM marks WHERE NOT correct")[0][0] > 10
    log = log_of(dealer)
    assert findings_in(log, dealer.book) == []
    assert {row.round for row in log} == set("12345")
    assert {(row.dealer, row.time[:10]) for row in log} == {("Ana", "2030-01-07")}
    assert log_of(dealer, "xlsx", visit("carmen")) == log


def test_steps_that_ran_by_themselves_and_face_down_cards_are_in_it(visit):
    dealer = Dealer(visit("ana"), automatic=["shoe", "bets", "deal", "bank"], players=2)
    deal_rounds(dealer, 2)
    log = log_of(dealer)
    assert {"min", "shoe", "shuffle", "cut", "burn", "bet", "deal-down"} < {r.action for r in log}
    assert all(row.card for row in log if row.action in ("deal-down", "burn"))
    assert "Table log" in dealer.result


@pytest.mark.parametrize("skill", HABITS)
def test_the_command_finds_an_auditions_mistakes_at_the_same_cost(visit, school, tmp_path, skill):
    dealer = Dealer(visit("ana"), mode="audition", seed=3, players=3, automatic=["shoe", "deal"])
    while len(rows(school, "SELECT id FROM held_marks WHERE NOT correct")) < 2 and dealer.shift:
        deal_rounds(dealer, dealer.shift.round, HABITS[skill])
    dealer.post("close")
    (file := tmp_path / "log.csv").write_bytes(dealer.visitor.get(f"/table/{dealer.id}/log").data)
    command = (sys.executable, "-m", "trainer", "audit", file, "--rules", "progressive", "--json")
    report = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    found = Counter(
        (int(each["round"]), each["clause"], int(each["cost"].replace(".", "")))
        for each in report["findings"]
    )
    marked = rows(
        school,
        "SELECT episode, clause, cost_cents FROM marks JOIN answers ON answers.id = answer_id "
        "JOIN items USING (sitting_id, number) WHERE NOT correct",
    )
    assert marked
    assert found == Counter(marked)


def test_an_undone_step_is_not_in_it_and_an_audition_has_none_until_it_ends(visit):
    dealer = Dealer(visit("ana"), mode="audition", automatic=["shoe", "bets"], players=2)
    dealer.tap()
    dealer.tap({"verb": "deal", "face": "up", "to": "0"})
    dealer.post("undo/2")
    deal_rounds(dealer, 1)
    for name in ("ana", "carmen"):
        assert visit(name).get(f"/table/{dealer.id}/log").status_code == 404
    assert "Table log" not in dealer.result
    dealer.post("close")
    assert findings_in(log_of(dealer), dealer.book) == []
    for name in ("beto", "dora"):
        assert visit(name).get(f"/table/{dealer.id}/log").status_code == 404


def test_a_sitting_with_no_log_says_why(visit, school):
    dealer = Dealer(ana := visit("ana"), automatic=["shoe"], players=1)
    dealer.tap()
    assert "No round was dealt to its end" in dealer.result
    with school.db.writing() as db:
        db.execute(text("DELETE FROM table_logs"))
    deal_rounds(dealer, 2)
    assert "begun before the table kept a log" in dealer.result
    assert "begun before the table kept a log" in ana.get(f"/table/{dealer.id}/log").text
    assert ana.get(f"/table/{dealer.id}/log?format=pdf").status_code == 404
    assert ana.get(f"/table/{ana.start('totals')}/log").status_code == 404


def test_the_stored_table_does_not_grow_with_its_log(visit):
    dealer = Dealer(visit("ana"), players=2)
    deal_rounds(dealer, 4)
    assert len(dealer.shift.log) < 10
