"""Set requirements, record a class, hold a table test and sign, over HTTP."""

import csv
import io

from tests.web.house_forms import Form, soup
from trainer.school import people, signoff

ANA, BETO, CARMEN, RAUL, INES, DORA = range(1, 7)
POINTS = 12


class Filled(Form):
    """The form that a selector names."""

    def __init__(self, visitor, path, selector, response=None):
        page = soup(response or visitor.get(path))
        only = type("Page", (), {"text": f"<main>{page.select_one(selector)}</main>"})
        super().__init__(visitor, path, only)


def requirements_form(pit_boss, house="progressive"):
    return Form(pit_boss, f"/desk/sign-off?house={house}")


def require(pit_boss, house="progressive", **typed):
    """Nothing but the table test, and what is named here."""
    no_checks = {f"check-{n}-{code}": "" for n in range(8) for code in ("en", "es")}
    nothing = {"skill": [], "hours": "0", "felt_hours": "0", **no_checks}
    response = requirements_form(pit_boss, house).send(**nothing | typed)
    assert response.status_code == 303, soup(response).select(".error")


def class_form(instructor, day="", response=None):
    return Filled(instructor, f"/floor/sign-off?group=1&day={day}", "#class", response)


def record_class(instructor, typed, day=""):
    response = class_form(instructor, day).send(**typed)
    assert response.status_code == 303, soup(response).select(".error")


def begin_test(examiner, person_id=ANA, house="progressive"):
    return examiner.post(f"/trainees/{person_id}/sign-off/table-tests?house={house}").location


def hold_test(examiner, person_id=ANA, house="progressive", failing=(), **more):
    url = begin_test(examiner, person_id, house)
    marks = {f"mark-{n}": "fail" if n in failing else "pass" for n in range(POINTS)}
    assert examiner.post(url, then="finish", **marks, **more).status_code == 303
    return url


def signature_form(signer, person_id=ANA):
    return Filled(signer, f"/trainees/{person_id}/sign-off", "#sign")


def sign(signer, person_id=ANA, **typed):
    response = signature_form(signer, person_id).send(declared="y", **typed)
    assert response.status_code == 303, soup(response).select(".error")
    return response.location


def judged(school, person_id=ANA, house="progressive"):
    with school.db.reading() as db:
        return signoff.readiness(school, db, [(people.find(school, person_id), house)])[person_id]


def lacks(school, person_id=ANA, house="progressive"):
    return [(each.kind, each.remark) for each in judged(school, person_id, house).missing]


def exported(visitor, path):
    text = visitor.get(f"{path}{'&' if '?' in path else '?'}format=csv").data.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))
