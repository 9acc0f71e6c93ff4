from datetime import UTC, date, datetime
from io import BytesIO

import pytest
from openpyxl import load_workbook

from tests.exams.desk import Sitter, amounts, publish
from tests.exams.test_regrading import regrade, rekey
from tests.signoff.floor import (
    ANA,
    Filled,
    exported,
    hold_test,
    judged,
    lacks,
    record_class,
    require,
    sign,
    signature_form,
)
from tests.web.house_forms import copy, save, soup
from tests.web.visitors import rows, words
from trainer.school.rules import casino
from trainer.school.signoff.signing import last_day
from trainer.store import groups

RECORD = "/trainees/1/sign-off/record"


@pytest.mark.parametrize(
    ("signed", "months", "last"),
    [
        ("2030-01-07", 12, "2031-01-06"),
        ("2030-01-01", 12, "2030-12-31"),
        ("2030-01-31", 1, "2030-02-28"),
        ("2032-02-29", 12, "2033-02-28"),
        ("2030-12-15", 1, "2031-01-14"),
    ],
)
def test_the_last_day(signed, months, last):
    assert last_day(date.fromisoformat(signed), months) == date.fromisoformat(last)


def test_a_certificate_names_the_rulebook_version_and_claims_no_more(certificate, school, ana):
    page, book = ana.read(certificate), school.book("progressive")
    assert f"{book.name.en}, version {book.version}" in page
    assert "Passed, 12 of 12" in page
    assert "does not replace a table test" in page
    assert not any(word in page for word in ("override", "Simulated", "Revoke"))
    assert (judged(school).state, judged(school).missing) == ("certified", [])


def test_signing_takes_a_declaration_and_a_double_click_signs_once(school, raul, carmen):
    require(raul)
    hold_test(carmen)
    form = signature_form(carmen)
    assert "Tick the declaration" in words(form.send())
    assert [form.send(declared="y").location for _ in range(2)] == ["/certificates/1"] * 2
    assert rows(school, "SELECT signer_id, overridden FROM certifications") == [(3, 0)]


def test_an_override_needs_a_reason_and_shows_for_good(school, raul, carmen):
    require(raul, hours="10")
    assert "Give the reason" in words(signature_form(carmen).send(declared="y", reason=" "))
    assert "x" * 301 in signature_form(carmen).send(declared="y", reason="x" * 301).text
    url = sign(carmen, reason="Ten years <elsewhere>")
    require(raul)
    page = carmen.read(url)
    assert "Requirements not met: Practice hours (0 of 10 h); Table test" in page
    assert "Reason for the override: Ten years <elsewhere>" in page
    history = carmen.read("/floor/history?topic=overrides")
    assert "Signed off with an override : Ana Certificate no. 1" in history
    assert "Ten years <elsewhere>" in history


def test_nobody_signs_for_what_they_were_not_shown(school, raul, carmen):
    require(raul)
    form = signature_form(carmen)
    require(raul, skill="payouts")
    refused = form.send(declared="y", reason="Tested on paper")
    assert "changed meanwhile" in words(refused)
    assert "Tested on paper" in refused.text
    assert rows(school, "SELECT * FROM certifications") == []


def test_it_expires_at_midnight_in_the_casino(school, clock, visit):
    casino.choose(school, "progressive", "America/Montevideo", (), school.casino.revision)
    clock.moment = datetime(2030, 1, 8, 2, tzinfo=UTC)
    url = sign(visit("carmen"), reason="Short of staff")
    assert judged(school).certification.last_day == date(2031, 1, 6)
    for moment, state in (
        ((2030, 12, 8, 2, 59), "certified"),
        ((2030, 12, 8, 3, 0), "expiring"),
        ((2031, 1, 7, 2, 59), "expiring"),
        ((2031, 1, 7, 3, 0), "expired"),
    ):
        clock.moment = datetime(*moment, tzinfo=UTC)
        assert judged(school).state == state
    assert "Ran out on Jan 6, 2031" in visit("ana").read(url)


def test_a_renewal_takes_a_new_test_and_replaces_the_old_certificate(certificate, school, carmen):
    assert [each.remark for each in judged(school).unmet] == ["used"]
    hold_test(carmen)
    assert sign(carmen) == "/certificates/2"
    assert "A later certificate has replaced" in carmen.read(certificate)
    carmen.post("/certificates/2", reason="Signed by mistake")
    assert judged(school).certification is None


def test_revoking_takes_a_reason_and_a_new_test(certificate, school, clock, carmen, ana):
    assert carmen.post(certificate, reason="").status_code == 400
    assert judged(school).state == "certified"
    hold_test(carmen)
    clock.advance(minutes=5)
    for reason in ("Paid a loser", "Twice"):
        carmen.post(certificate, reason=reason)
    assert (judged(school).state, lacks(school)) == ("ready-for-test", [("table-test", "used")])
    assert "by Carmen. Paid a loser" in ana.read(certificate)
    assert carmen.read("/floor/history").count("Paid a loser") == 1


def test_a_revoked_certificate_is_nowhere_called_valid(certificate, carmen):
    pages = certificate, "/floor/sign-off/certifications", RECORD, f"{RECORD}?format=csv"
    assert all("Valid through" in carmen.get(each).text for each in pages)
    carmen.post(certificate, reason="Paid a loser")
    assert not any("Valid through" in carmen.get(each).text for each in pages)


def test_a_changed_answer_flags_it_and_a_changed_wording_does_not(school, raul, carmen):
    copy(raul)
    save(raul)
    with school.db.writing() as db:
        db.execute(groups.groups.update().values(house="ours"))
    require(raul, "ours")
    hold_test(carmen, house="ours")
    hold_test(carmen, 2, "ours")
    url, signed_under = sign(carmen), school.version_ids["ours"]
    save(raul, "/wording/deal.burn", text_en="Burn first.", text_es="Quema antes.")
    save(raul)
    assert school.version_ids["ours"] != signed_under
    assert (judged(school, house="ours").state, lacks(school, 2, "ours")) == ("certified", [])
    save(raul, "/rules/pay", blackjack_pays="6:5")
    save(raul)
    found = judged(school, house="ours")
    assert (found.state, found.flags) == ("flagged", ("rules",))
    assert lacks(school, 2, "ours") == [("table-test", "rules-changed")]
    assert "Ours, version 1" in carmen.read(url)
    changes = Filled(carmen, url, ".certificate form").send(house="ours").location
    assert changes == f"/changes?old={signed_under}"
    assert "It pays 6:5" in carmen.read(changes)


def test_a_regrade_that_fails_an_exam_behind_it_flags_it(school, raul, carmen, ana):
    publish(raul, amounts(school, 1))
    require(raul, exam="1")
    sitter = Sitter(ana)
    sitter.write_all()
    sitter.hand_in()
    hold_test(carmen)
    url = sign(carmen)
    require(raul, exam=[])
    assert judged(school).state == "certified"
    rekey(school, 1, amount=999)
    assert regrade(raul, "keys").status_code == 303
    assert (judged(school).state, judged(school).flags) == ("flagged", ("exam",))
    assert "An exam that it relied on is no longer passed" in carmen.read(url)
    assert "Week one · version 1 · from 100% to 0% · The key was wrong" in carmen.read(RECORD)
    sections = {line["Section"] for line in exported(carmen, RECORD)}
    assert {"Exams", "History", "Certifications"} <= sections


def test_a_leaver_is_not_signed_off_and_keeps_their_record(certificate, school, carmen):
    form = signature_form(carmen)
    with school.db.writing() as db:
        db.exec_driver_sql(f"UPDATE people SET active = false WHERE id = {ANA}")
    assert form.send(declared="y", reason="Gone").status_code == 400
    assert "Certificate no. 1" in carmen.read(RECORD)


def test_the_record_holds_everything_on_paper_and_in_a_sheet(carmen, ana):
    ana.sit("cut")
    record_class(carmen, {"hours-1": "2,5", "try-1-peine": "fail"})
    hold_test(carmen, failing=[7], note="=1+1")
    sign(carmen, reason="@home")
    page = carmen.read(RECORD)
    for expected in ("Attended 2.50 h Carmen", "Comb (peine) Not passed", "=1+1", "@home", "100%"):
        assert expected in page
    sheet = load_workbook(BytesIO(carmen.get(f"{RECORD}?format=xlsx").data)).active
    assert [cell.data_type for row in sheet for cell in row if cell.value == "=1+1"] == ["s"]
    assert {row[1] for row in sheet.iter_rows(min_row=2, values_only=True)} == {
        *("Certifications", "Requirements", "Table tests", "Practice in the app"),
        *("Attendance", "Hands-on checks", "History"),
    }


@pytest.mark.parametrize(
    "path", ["sign-off", "sign-off/readiness", "sign-off/certifications", "history"]
)
def test_another_groups_supervisor_finds_nobody_in_a_list(certificate, carmen, visit, path):
    record_class(carmen, {"hours-1": "1"})
    dora, path = visit("dora"), f"/floor/{path}"
    for seen in (lambda v: v.read(path), lambda v: str(exported(v, path))):
        assert ("Ana" in seen(carmen), "Ana" in seen(dora)) == (True, False)
    assert load_workbook(BytesIO(carmen.get(f"{path}?format=xlsx").data)).active.max_row > 1


def test_a_table_test_that_is_failed_later_flags_it(certificate, school, carmen, clock):
    clock.advance(hours=1)
    carmen.come_back()
    hold_test(carmen, failing=range(12))
    assert (judged(school).state, judged(school).flags) == ("flagged", ("table-test",))
    assert "Ana" not in soup(carmen.get("/floor")).select_one("#ready").text
