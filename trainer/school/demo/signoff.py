"""Three weeks of classes on real felt, table tests and signatures."""

from collections.abc import Mapping
from datetime import timedelta
from random import Random

from msgspec.structs import replace

from trainer.school import School, sight
from trainer.school.demo.practising import set_clock
from trainer.school.signoff import classes, examining, papers, requirement_edits, signing
from trainer.school.signoff.classes import Attended, Edit
from trainer.store.groups import Group
from trainer.store.people import Person

_CORE_SKILLS = ("shuffle", "cut", "burn-and-deal", "totals")
_DAYS_OF_CLASS = 21
_KEEN = ("trainee1", "trainee2", "trainee8", "trainee14", "trainee16", "trainee22", "trainee24")
_PAYS_WRONG = 7  # the checklist's point on paying


def populate(school: School, cast: Mapping[str, Person], rng: Random) -> None:
    now, carmen = school.now(), cast["supervisor"]
    staff = carmen, cast["supervisor2"]
    taught = [(each, group) for each in staff for group in sight.find_groups(school, each)]
    set_clock(school, now - timedelta(days=_DAYS_OF_CLASS + 1))
    for _, group in taught:
        choices = requirement_edits.choices(school, group.house)
        excused = tuple(each for each in choices.skills if each not in _CORE_SKILLS)
        months = 1 if group.house == "european" else 12
        asked = replace(choices.asked, skills_excused=excused, hours=30, months=months)
        requirement_edits.save(school, cast["pit-boss"], group.house, asked)
    keen = {cast[username].id for username in _KEEN}
    for ago in range(_DAYS_OF_CLASS, 0, -1):
        set_clock(school, now - timedelta(days=ago))
        if school.local_now().weekday() < 5:
            for instructor, group in taught:
                _hold_a_class(school, instructor, group, keen, ago, rng)
        if ago == 9:
            _test(school, carmen, cast["trainee22"], "european")
            reason = "Seis años de experiencia en otra sala; a prueba durante un mes."
            _sign(school, carmen, cast["trainee22"], "european", reason)
    set_clock(school, now)
    note = "Pagó de menos un blackjack. Repetir la semana próxima."
    _test(school, carmen, cast["trainee1"], "progressive", (2, _PAYS_WRONG), note)
    _test(school, carmen, cast["trainee2"], "progressive", (11,), "Muy seguro; algo lento.")
    _sign(school, carmen, cast["trainee2"], "progressive", "Decisión de la supervisora.")


def _hold_a_class(
    school: School, instructor: Person, group: Group, keen: set[int], ago: int, rng: Random
) -> None:
    day, edits = school.local_now().date(), []
    sheet = classes.sheet(school, instructor, group.id, day)
    for trainee in (row.trainee for row in sheet.rows):
        came = trainee.id in keen or rng.random() < 0.75
        attended: Attended = ("present", 150) if came else (rng.choice(("absent", "excused")), 0)
        tried = sheet.asked.checks if came and day.weekday() == 3 else ()
        results = {c.key: (trainee.id in keen and ago < 15) or rng.random() < 0.6 for c in tried}
        edits.append(Edit(trainee.id, None, attended, results))
    classes.record(school, instructor, group.id, day, edits, f"demo-{ago}")


def _test(
    school: School,
    examiner: Person,
    trainee: Person,
    house: str,
    failing: tuple[int, ...] = (),
    note: str = "",
) -> None:
    test_id = examining.begin(school, examiner, trainee.id, house)
    points = examining.find(school, examiner, test_id).test.checklist.points
    marks = {n: n not in failing for n in range(len(points))}
    examining.mark(school, examiner, test_id, marks, note, "finish")


def _sign(school: School, signer: Person, trainee: Person, house: str, reason: str) -> None:
    """The reason is kept only if it is an override."""
    found = papers.file_of(school, signer, trainee.id).by_house[house]
    terms = signing.next_number(found), signing.terms_of(school, found)
    signing.sign(school, signer, trainee.id, signing.Signature(house, *terms, True, reason))
