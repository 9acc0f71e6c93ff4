"""What "ready" needs, and how a trainee gets there."""

from random import Random

import pytest
from sqlalchemy import event

from tests.exams.desk import Sitter, amounts, publish
from tests.signoff.floor import (
    ANA,
    BETO,
    CARMEN,
    exported,
    hold_test,
    judged,
    lacks,
    record_class,
    require,
    requirements_form,
    sign,
)
from tests.web.house_forms import Form, errors
from tests.web.visitors import rows, words
from trainer.drills import offered
from trainer.drills.sets import mixing
from trainer.files.rulebooks import HOUSES
from trainer.school import coach, people, signoff
from trainer.school.floor import count_ahead
from trainer.school.signoff import practice_totals
from trainer.store import groups
from trainer.store.people import Role
from trainer.store.sittings import Mode

TEST = ("table-test", "")


def daily_sitting(visitor, school, right=lambda item: True):
    sitting = coach.start(school, people.find(school, ANA), Mode.TODAY)
    for item in visitor.items(sitting):
        assert visitor.answer(sitting, item, right(item)).status_code == 200


def test_with_nothing_set_up_the_defaults_apply(school, ana):
    kinds, skills = [kind for kind, _ in lacks(school)], len(offered(school.book("progressive")))
    assert kinds == [*["skill"] * skills, "hours", "felt-hours", *["check"] * 3, "table-test"]
    page = ana.read("/progress/readiness")
    assert (
        f"In training Still needed: {skills} skills · 3 hands-on checks · 40 h of practice" in page
    )


def test_a_house_with_no_comb_has_no_check_of_one(school):
    checks = [each.key for each in judged(school, house="european").needs if each.kind == "check"]
    assert checks == ["shuffle", "chips"]


def test_mastery_agrees_with_the_trainees_own_page_day_by_day(school, clock, visit):
    rng, levels = Random(3), set()
    for gap in (1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 46):
        daily_sitting(visit("ana"), school, lambda item: rng.random() < 0.98)
        clock.advance(days=gap)
        own = coach.standings(school, people.find(school, ANA), school.book("progressive"))
        needs = [each for each in judged(school).needs if each.kind == "skill"]
        assert [(n.key, n.have, n.met, n.remark == "lapsed") for n in needs] == [
            (s.skill, s.good_days, s.mastery == "mastered", s.mastery == "lapsed") for s in own
        ]
        levels |= {each.mastery for each in own}
    assert levels == {"new", "learning", "mastered", "lapsed"}


@pytest.mark.parametrize("house", HOUSES)
def test_a_skill_is_unscored_only_if_no_question_of_it_is_scored(school, house):
    book = school.book(house)
    drawn = {d.skill: mixing.mixed(book, Random(9), {d.skill: 60}) for d in offered(book)}
    unscored = {s for s, runs in drawn.items() if all(q.rests_on for run in runs for q in run)}
    assert set(practice_totals.unscored_skills(school, house)) == unscored
    assert unscored == (set() if house == "progressive" else {"shuffle", "cut"})


def test_a_skill_that_cannot_be_mastered_is_named_everywhere(school, raul, carmen, ana):
    with school.db.writing() as db:
        db.execute(groups.groups.update().values(house="european"))
    require(raul, "european", skill=["shuffle"])
    hold_test(carmen, house="european")
    assert lacks(school, house="european") == []
    said = "Cannot be mastered: all its answers rest on assumptions"
    assert said in carmen.read("/trainees/1/sign-off")
    assert said in ana.read("/progress/readiness")
    assert "Only practice in European" in ana.read("/progress/readiness")
    assert "Shuffle and peine Not assessed" in raul.read("/desk/sign-off?house=european")
    assert "Not assessed Shuffle and peine Because the house had not" in carmen.read(sign(carmen))


def test_hours_are_active_time_plus_felt_and_follow_each_new_answer(
    school, clock, raul, carmen, ana
):
    require(raul, hours="2", felt_hours="1")
    record_class(carmen, {"hours-1": "1:57"})
    sitting = ana.start("totals")
    for minutes, item in enumerate(ana.items(sitting)[:3], start=1):
        assert lacks(school) == [("hours", ""), TEST]
        clock.advance(minutes=20)
        ana.answer(sitting, item)
        assert judged(school).app_minutes == minutes
    carmen.come_back()
    assert judged(school).state == "ready-for-test"
    assert judged(school, house="european").app_minutes == 0
    line = exported(carmen, "/floor/sign-off/readiness")[0]
    assert (line["Hours in the app"], line["Hours on real felt"]) == ("0.05", "1.95")


def test_a_required_exam_must_be_passed(school, raul, visit):
    publish(raul, amounts(school, 1))
    require(raul, exam="1")
    for name, wrong in (("ana", []), ("beto", [1])):
        sitter = Sitter(visit(name))
        sitter.write_all(wrong)
        sitter.hand_in()
    assert lacks(school) == [TEST]
    assert lacks(school, BETO) == [("exam", ""), TEST]
    raul.post("/desk/exams/1/withdraw")
    assert lacks(school, BETO) == [("exam", "withdrawn"), TEST]


def test_many_trainees_take_no_more_queries_than_two(school):
    def queries():
        carmen, sent = people.find(school, CARMEN), []
        trainees = [each for each in people.everyone(school) if Role.TRAINEE in each.roles]
        school.hold_houses()
        with school.db.reading() as db:
            event.listen(db, "before_cursor_execute", lambda *_: sent.append(1))
            found = signoff.readiness(school, db, signoff.houses_of(school, db, carmen, trainees))
        school.hold_houses(False)
        return len(found), len(sent)

    _, few = queries()
    for n in range(20):
        people.add(school, f"t{n}", f"T {n}", {Role.TRAINEE})
    assert queries() == (22, few)


def test_somebody_in_two_groups_is_judged_by_the_viewers_own(school, carmen, visit):
    with school.db.writing() as db:
        db.execute(groups.groups.update().filter_by(id=2).values(house="american"))
        groups.join(db, 2, Role.TRAINEE, [ANA])
    names = [school.book(house).name.en for house in ("progressive", "american")]
    seen = [exported(v, "/floor/sign-off/readiness")[0]["House"] for v in (carmen, visit("dora"))]
    assert seen == names


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"months": "0"}, "months"),
        ({"hours": "many"}, "hours"),
        ({"hours": "10"}, "felt_hours"),
        ({"pass_percent": "101"}, "pass_percent"),
        ({"check-0-passes": ""}, "check-0-passes"),
        ({"check-0-en": "x" * 41}, "check-0-en"),
        ({f"point-{n}-{code}": "" for n in range(12) for code in ("en", "es")}, "point-0-en"),
    ],
)
def test_a_fault_in_the_requirements_is_marked_and_nothing_typed_is_lost(
    school, raul, typed, field
):
    response = requirements_form(raul).send(**typed, **{"check-3-es": "Cambio"})
    assert list(errors(response)) == [field]
    assert 'value="Cambio"' in response.text
    assert rows(school, "SELECT * FROM requirements") == []


def test_two_pit_bosses_do_not_overwrite_each_other(school, raul):
    first, second = requirements_form(raul), requirements_form(raul)
    assert [first.send(months="6").status_code for _ in range(2)] == [303, 303]
    refused = second.send(months="24")
    assert "Somebody else changed" in words(refused)
    assert requirements_form(raul).fields["months"] == ["6"]
    assert Form(raul, "", refused).send().status_code == 303
    assert requirements_form(raul).fields["months"] == ["24"]
    assert rows(school, "SELECT count(*) FROM history WHERE kind = 'requirements'") == [(2,)]


def test_points_are_added_moved_and_removed_and_the_defaults_come_back(raul):
    before = requirements_form(raul).fields
    edits = {"point-12-es": "Saluda", "point-12-place": "1", "point-1-en": "", "point-1-es": ""}
    requirements_form(raul).send(**edits)
    after = requirements_form(raul).fields
    assert [after[f"point-{n}-en"] for n in range(3)] == [
        ["Saluda"],
        before["point-0-en"],
        before["point-2-en"],
    ]
    Form(raul, "/desk/sign-off?defaults=1").send()
    assert requirements_form(raul).fields["point-1-en"] == before["point-1-en"]


def test_after_warming_up_no_marks_are_read_until_there_are_more(school, ana):
    def reads_marks():
        asked = []

        def note(_connection, _cursor, sql, *_):
            asked.append(sql)

        with school.db.reading() as db:
            event.listen(db, "before_cursor_execute", note)
            signoff.readiness(school, db, [(people.find(school, ANA), "progressive")])
        return any("FROM marks" in sql and "1!=1" not in sql.replace(" ", "") for sql in asked)

    ana.sit("cut")
    list(count_ahead(school))
    assert not reads_marks()
    ana.sit("cut")
    assert reads_marks()
