"""An erasure reaches the reasons that were typed into the history and into grades."""

import pytest

from tests.exams.desk import Sitter, amounts, publish
from tests.exams.test_regrading import regrade, rekey
from tests.groups.test_accounts import exported
from tests.stored import stored_bytes
from tests.web.visitors import rows


@pytest.fixture
def raul(visit, school):
    """Ana and Beto have both failed his exam."""
    raul = visit("raul")
    publish(raul, amounts(school, 2))
    for name in ("ana", "beto"):
        sitter = Sitter(visit(name))
        sitter.write_all(wrong=[1, 2])
        sitter.hand_in()
    return raul


@pytest.fixture
def on_disk(school, tmp_path):
    return lambda text: text.encode() in stored_bytes(school, tmp_path)


@pytest.mark.parametrize(
    ("reason", "stays_for_others"), [("The key was wrong", True), ("ANA's appeal", False)]
)
def test_a_regrades_reason(raul, visit, school, on_disk, reason, stays_for_others):
    rekey(school, 1, amount=999)
    assert regrade(raul, "keys", reason).status_code == 303
    entries, carmen = rows(school, "SELECT * FROM history"), visit("carmen")
    assert reason in exported(carmen)["history_reasons.csv"]
    carmen.post("/trainees/1/account/erase", typed="ana")
    assert rows(school, "SELECT * FROM history")[: len(entries)] == entries
    regrades = "SELECT reason FROM grades WHERE cause = 'regrade' ORDER BY attempt_id"
    assert rows(school, regrades) == [("",), (reason * stays_for_others,)]
    assert reason not in carmen.read("/floor/history?person=1")
    assert (reason in carmen.read("/floor/history?person=2")) == stays_for_others
    assert on_disk(reason) == stays_for_others


def test_a_medical_reason_leaves_the_file(visit, on_disk):
    carmen = visit("carmen")
    carmen.post("/trainees/1/assignments/drill", skill="cut", house="progressive")
    carmen.post("/trainees/1/assignments", assignment=1, due_on="2030-02-01", reason="Migraines")
    assert "Migraines" in carmen.read("/floor/history")
    carmen.post("/trainees/1/account/erase", typed="ana")
    assert "More time granted" in carmen.read("/floor/history")
    assert not on_disk("Migraines")
