import re

import pytest
import segno

from tests.groups.rolls import MORNINGS, codes, import_roster, logged, promote
from tests.web.house_forms import soup
from tests.web.test_people import link_in
from tests.web.test_signing_in import NEW, is_in
from tests.web.visitors import rows, words
from trainer.school import slips

ANA = "/trainees/1/account"


def works(visit, code):
    return visit().post("/sign-in", code=code).status_code == 303


@pytest.mark.parametrize("typed", [str, str.lower, lambda code: f" {code.replace('-', ' ')} "])
def test_a_typed_code_resets_the_password_once(visit, school, typed):
    phone, ana = visit("ana"), visit()
    code = codes(visit("carmen").post(f"{ANA}/slip"))["ana"]
    assert is_in(phone)
    ana.post(ana.post("/sign-in", code=typed(code)).location, **NEW)
    assert [is_in(ana), is_in(phone), works(visit, code)] == [True, False, False]
    assert visit().sign_in("ana", NEW["password"]).status_code == 303
    assert logged(school, "reset-slip") == [(3, 1)]


def test_the_qr_code_holds_the_slips_own_address(visit):
    sheet = visit("carmen").post(f"{ANA}/slip")
    address = f"http://localhost/link/{codes(sheet)['ana']}"
    assert segno.make_qr(address, error="m").svg_inline(omitsize=True) in sheet.text
    assert "Welcome, Ana" in visit().read(address)
    assert "opens only on this computer" in words(sheet)


def test_a_code_has_no_look_alikes_is_not_stored_and_expires(visit, school, clock):
    code = codes(visit("carmen").post(f"{ANA}/slip"))["ana"]
    assert re.fullmatch(r"\w{4}-\w{4}-\w{4}", code)
    assert set(code).isdisjoint("0OQ1IL5SZGBUV")
    assert code.replace("-", "") not in str(rows(school, "SELECT * FROM links")).upper()
    clock.advance(days=6, hours=23)
    assert works(visit, code)
    clock.advance(hours=1)
    refused = visit().post("/sign-in", code=code)
    assert "mistyped, used or expired" in words(refused)
    assert f'value="{code}"' in refused.text


def test_a_groups_slips_are_in_each_trainees_language_or_in_both(visit):
    carmen = visit("carmen")
    import_roster(carmen, "Name,Language\nLuz,es\nNoe,\nTom,en")

    def languages(**form):
        sheet = soup(carmen.post(f"{MORNINGS}/slips", **form))
        return [[line["lang"] for line in each.select("p")] for each in sheet.select(".slip")]

    assert languages() == [["es"], ["es", "en"], ["en"]]
    assert languages(both="on", everybody="") == [["es", "en"]] * 5
    sheet = carmen.post(f"{MORNINGS}/slips")
    assert "Tu usuario es «luz»" in words(sheet)
    assert "Elige tu contraseña" in visit().read(f"/link/{codes(sheet)['luz']}")


def test_slips_stay_good_until_one_is_used_or_they_are_cancelled(visit):
    carmen, ines = visit("carmen"), visit("ines")
    link = link_in(ines.post("/people/1/link"))
    first, second = (codes(carmen.post(f"{MORNINGS}/slips", everybody="")) for _ in "12")
    assert visit().get(link).status_code == 200
    ines.post("/people/1/link")
    assert all(works(visit, code) for code in (*first.values(), *second.values()))
    visit().post(f"/link/{first['ana']}", **NEW)
    assert [works(visit, second[who]) for who in ("ana", "beto")] == [False, True]
    assert "Cancel 2 unused slips" in carmen.read("/trainees/2/account")
    carmen.post("/trainees/2/account/cancel-slips")
    assert not works(visit, second["beto"])


def test_a_slip_does_not_outlive_a_promotion(visit):
    carmen = visit("carmen")
    code = codes(carmen.post(f"{ANA}/slip"))["ana"]
    promote(visit("ines"), 1, "ana", "trainee", "admin")
    assert not works(visit, code)
    assert list(codes(carmen.post(f"{MORNINGS}/slips", everybody=""))) == ["beto"]
    assert works(visit, codes(visit("ines").post("/people/1/slip"))["ana"])


def test_there_is_a_limit_to_the_slips_that_are_out(visit):
    carmen = visit("carmen")
    statuses = [carmen.post(f"{ANA}/slip").status_code for _ in range(slips.MOST_OUT + 1)]
    assert statuses == [200] * slips.MOST_OUT + [400]
