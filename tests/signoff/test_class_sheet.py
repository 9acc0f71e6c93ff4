import pytest

from tests.signoff.floor import (
    ANA,
    BETO,
    CARMEN,
    class_form,
    exported,
    judged,
    record_class,
    requirements_form,
)
from tests.web.house_forms import errors
from tests.web.visitors import rows, words
from trainer.store import groups, people
from trainer.store.people import Role
from trainer.web.signoff.field_values import as_typed, minutes_in

SHEET = "/floor/sign-off?group=1"
ATTENDANCE = "SELECT person_id, presence, minutes FROM attendance ORDER BY person_id"


def chips(school):
    return next(each.have for each in judged(school).needs if each.key == "chips" and each.name)


@pytest.mark.parametrize("typed", ["1.5", "1,5", "1:30", " 1,50 h ", "01:30"])
def test_hours_are_read_as_people_type_them(typed):
    assert minutes_in(typed) == 90


def test_hours_come_back_from_the_sheet_as_they_were():
    assert [minutes_in(as_typed(n)) for n in range(721)] == list(range(721))


def test_a_whole_class_is_saved_once_by_a_double_click(school, carmen):
    form, typed = (
        class_form(carmen),
        {"hours-1": "2", "try-1-chips": "pass", "presence-2": "absent"},
    )
    assert [form.send(**typed).status_code for _ in range(2)] == [303, 303]
    assert rows(school, ATTENDANCE) == [(ANA, "present", 120), (BETO, "absent", 0)]
    assert chips(school) == 1
    assert rows(school, "SELECT * FROM history WHERE actor_id = 3") == []
    assert [line["Minutes on real felt"] for line in exported(carmen, SHEET)] == ["120", "0"]


@pytest.mark.parametrize(
    "typed",
    [{"hours-1": h} for h in ("13", "-1", "1:75", "1.500", "two")] + [{"presence-1": "absent"}],
)
def test_one_bad_line_saves_nothing_and_loses_nothing(school, carmen, typed):
    response = class_form(carmen).send(
        **{"hours-1": "1", "hours-2": "3", "try-2-peine": "fail"} | typed
    )
    assert list(errors(response)) == ["hours-1"]
    assert rows(school, ATTENDANCE) == []
    class_form(carmen, response=response).send(**{"hours-1": "1", "presence-1": "present"})
    assert rows(school, ATTENDANCE) == [(ANA, "present", 60), (BETO, "present", 180)]
    assert rows(school, "SELECT check_key, passed FROM hands_on_tries") == [("peine", 0)]


@pytest.mark.parametrize("day", ["2030-01-09", "2027-01-01", "yesterday", "0001-01-01"])
def test_a_day_that_cannot_be_right_is_refused(school, carmen, day):
    assert class_form(carmen).send(f"{SHEET}&day={day}", **{"hours-1": "1"}).status_code == 400
    assert rows(school, ATTENDANCE) == []


def test_a_correction_is_logged_with_what_it_replaced(school, carmen):
    record_class(carmen, {"hours-1": "8", "hours-2": "1"}, "2030-01-03")
    record_class(carmen, {"hours-1": "0,5", "hours-2": "", "presence-2": ""}, "2030-01-03")
    assert rows(school, ATTENDANCE) == [(ANA, "present", 30)]
    history = carmen.read("/floor/history?topic=classes")
    assert "Ana Jan 3, 2030 · from Attended, 8 h to Attended, 0.50 h" in history
    assert "Beto Jan 3, 2030 · from Attended, 1 h to" in history


def test_two_instructors_do_not_overwrite_each_other(school, carmen):
    first, second, third = (class_form(carmen) for _ in range(3))
    first.send(**{"hours-1": "2"})
    assert second.send(**{"hours-2": "3"}).status_code == 303
    refused = third.send(**{"hours-1": "4"})
    assert "Somebody else recorded Ana" in words(refused)
    assert rows(school, ATTENDANCE) == [(ANA, "present", 120), (BETO, "present", 180)]
    class_form(carmen, response=refused).send()
    assert rows(school, ATTENDANCE) == [(ANA, "present", 240), (BETO, "present", 180)]


def test_two_groups_cannot_add_up_to_more_than_a_day_holds(school, carmen):
    with school.db.writing() as db:
        groups.join(db, 2, Role.TRAINEE, [ANA])
        groups.join(db, 2, Role.SUPERVISOR, [CARMEN])
    record_class(carmen, {"hours-1": "8"})
    today = school.local_now().date()
    other = carmen.post(
        f"/floor/sign-off?group=2&day={today}", person=1, once="a", **{"hours-1": 5}
    )
    assert "more than 12 hours" in words(other)


def test_a_failed_check_ends_the_run_until_it_is_struck_out(school, carmen):
    runs = []
    for result in ("pass", "pass", "fail", "pass"):
        record_class(carmen, {"try-1-chips": result})
        runs.append(chips(school))
    assert runs == [1, 2, 0, 1]
    for _ in range(2):
        carmen.post("/trainees/1/sign-off/checks/3/strike")
    assert chips(school) == 3
    assert carmen.read("/floor/history").count("Hands-on result struck out") == 1
    assert len(exported(carmen, f"{SHEET}&list=checks")) == 4
    assert carmen.post("/trainees/2/sign-off/checks/1/strike").status_code == 404


def test_a_renamed_check_keeps_its_results_and_they_keep_their_name(school, carmen, raul):
    record_class(carmen, {"try-1-chips": "pass"})
    requirements_form(raul).send(**{"check-2-en": "Cheques"})
    assert chips(school) == 1
    assert exported(carmen, f"{SHEET}&list=checks")[0]["Hands-on check"] == "Chip work"


def test_nobody_records_or_signs_for_themselves(school, carmen):
    with school.db.writing() as db:
        people.set_roles(db, CARMEN, [Role.SUPERVISOR, Role.TRAINEE])
        groups.join(db, 1, Role.TRAINEE, [CARMEN])
    form = class_form(carmen)
    assert form.fields["person"] == ["1", "2"]
    assert form.send(person="3", **{"hours-3": "8", "try-3-chips": "pass"}).status_code == 400
    for path in ("sign-off", "sign-off/table-tests"):
        sent = carmen.post(f"/trainees/3/{path}?house=progressive", declared="y", reason="Mine")
        assert sent.status_code == 404
    for table in ("attendance", "hands_on_tries", "table_tests", "certifications"):
        assert rows(school, f"SELECT * FROM {table}") == []
