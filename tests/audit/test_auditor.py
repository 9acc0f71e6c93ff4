"""The auditor as the observer's page and the report use it."""

from itertools import chain, zip_longest

from msgspec.structs import replace

from tests.audit.logs import house, log, sure
from tests.audit.tables import findings_in
from trainer.audit.auditor import Auditor, audit
from trainer.audit.checks.by_action import MOST_ROWS_A_ROUND
from trainer.audit.findings import Finding, Round

DEALT = "bet 1 10; bet 2 20; deal 1 K; deal 2 Q; deal bank A; deal 1 9; deal 2 6; deal-down bank 6;"
ROUND = DEALT + "stand 1; stand 2; reveal bank; take 2 20; pay 1 10"


def fed(text):
    auditor = Auditor(house(), scenes=True)
    return auditor, [list(auditor.feed(row)) for row in log(text)]


def test_a_finding_comes_with_its_row_and_shows_the_table_just_before():
    auditor, news = fed(ROUND.replace("take 2", "pay 2"))
    [finding] = news.pop(-2)
    assert not any(news)
    assert (finding.line, finding.seat, finding.cost) == (13, 2, 40)
    assert finding.scene.bank == ("A", "6")
    assert finding.scene.seats[1].hands[0].bets[0].outcome is None
    assert auditor.findings() == (finding,)
    assert [each.findings for each in auditor.end_round()] == [(finding,)]
    assert auditor.findings() == ()


def test_the_defaults_are_what_is_due_and_then_what_may_be_asked_for():
    auditor, _ = fed(DEALT)
    assert [(row.action, row.seat, row.wager, row.amount) for row in auditor.due()] == [
        ("stand", 1, "hand", None),
        ("hit", 1, "hand", None),
        ("double", 1, "hand", None),
        ("bet", 1, "insurance", 5),
        ("bet", 2, "insurance", 10),
    ]
    assert auditor.scene().bank == ("A", "")
    assert fed(ROUND)[0].due() == []


def test_a_wager_that_was_passed_over_still_shows_as_open_and_is_still_offered():
    auditor, _ = fed(ROUND.replace("take 2 20;", ""))
    assert auditor.table().boxes[2].hands[0].wagers[0].outcome is None
    assert [(row.action, row.seat, row.amount) for row in auditor.due()] == [("take", 2, 20)]


def test_a_round_knows_its_dealer_times_and_payments():
    rows = [
        replace(row, table="7", dealer="Eva" * (row.line == 2), time=f"23:59:{40 + row.line}")
        for row in log(ROUND)
    ]
    rows[-1] = replace(rows[-1], time="00:00:12")
    [finished] = audit(rows, house())
    assert finished == Round("1", "7", "Eva", 2, 14, "23:59:42", "00:00:12", {2: -20, 1: 10})
    assert finished.seconds == 30


def test_another_name_in_the_dealer_column_is_a_change_of_dealer():
    rows = [replace(row, dealer="Eva" if row.round == "1" else "Leo") for row in log(ROUND, ROUND)]
    [finding] = findings_in(rows, sure(burn_when="shoe-and-dealer"))
    assert (finding.code, finding.round, finding.dealer) == ("missed-burn", "2", "Leo")


def test_tables_may_be_interleaved():
    tables = {"A": log(ROUND, ROUND), "B": log("shoe; burn;" + ROUND, ROUND + "; pay 1 10")}
    each = ([replace(row, table=name) for row in rows] for name, rows in tables.items())
    rounds = list(audit(filter(None, chain(*zip_longest(*each))), house()))
    assert [(r.table, r.round, len(r.findings)) for r in rounds] == [
        ("A", "1", 0),
        ("B", "1", 0),
        ("A", "2", 0),
        ("B", "2", 1),
    ]


def test_rounds_are_told_apart_even_if_they_share_a_name():
    rounds = list(audit(log(f"shoe; burn; {ROUND}; {ROUND}; shoe; burn"), house()))
    assert [(each.dealt, each.findings) for each in rounds] == [(True, ())] * 2


def test_a_round_without_end_is_given_up():
    auditor, news = fed(DEALT + "hit 1; deal 1 A;" * MOST_ROWS_A_ROUND)
    assert [each.code for each in chain(*news) if isinstance(each, Finding)][-1] == "round-lost"
    assert len(auditor.table().boxes[1].received) < MOST_ROWS_A_ROUND * 0.51
