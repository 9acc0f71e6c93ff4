"""A day with a class: who came, their hours on real felt, and their hands-on checks."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from msgspec import Struct
from sqlalchemy import Connection

from trainer.school import NotFoundError, RefusedError, School, sight
from trainer.school.signoff.defaults import requirements_of
from trainer.store import attendance, hands_on, history
from trainer.store.attendance import Entry, Presence
from trainer.store.groups import Group
from trainer.store.hands_on import Try
from trainer.store.people import Person
from trainer.store.requirements import Requirements
from trainer.words.language import later

MOST_HOURS_A_DAY = 12
FURTHEST_BACK = timedelta(days=730)
_DAYS_LISTED = 8

Attended = tuple[Presence, int] | None  # with the minutes on felt; None where nothing is recorded


class Row(Struct, frozen=True):
    trainee: Person
    attended: Attended
    tries: list[Try]  # of this day


class Sheet(Struct, frozen=True):
    group: Group
    day: date
    asked: Requirements
    rows: list[Row]
    felt_minutes: dict[int, int]
    runs: Counter[tuple[int, str]]
    latest_days: list[date]


class Edit(Struct, frozen=True):
    """One trainee's line of the sheet, as it was shown and as it came back."""

    person_id: int
    shown: Attended
    attended: Attended
    results: Mapping[str, bool] = {}  # new tries, by check


def _attended(entry: Entry | None) -> Attended:
    return (entry.presence, entry.minutes) if entry else None


def sheet(school: School, instructor: Person, group_id: int, day: date) -> Sheet:
    with school.db.snapshot() as db:
        group = sight.own_group(db, instructor, group_id)
        trainees = sight.own_trainees(db, instructor, group_id)
        ids, tries = [each.id for each in trainees], defaultdict(list)
        entries = {
            e.person_id: e for e in attendance.of_people(db, ids, day) if e.group_id == group_id
        }
        for each in hands_on.of_people(db, ids, day):
            if each.house == group.house and not each.struck:
                tries[each.person_id].append(each)
        listed = (each for each in trainees if each.active or each.id in entries)
        return Sheet(
            group,
            day,
            requirements_of(school, db, group.house),
            [Row(each, _attended(entries.get(each.id)), tries[each.id]) for each in listed],
            attendance.felt_minutes(db, group.house, ids),
            hands_on.passes_in_a_row(db, group.house, ids),
            attendance.latest_days(db, group_id, _DAYS_LISTED),
        )


def record(
    school: School, instructor: Person, group_id: int, day: date, edits: Sequence[Edit], once: str
) -> None:
    """All of the sheet, or none of it."""
    with school.db.writing() as db:
        group, today = sight.own_group(db, instructor, group_id), school.local_now().date()
        if not today - FURTHEST_BACK <= day <= today:
            raise RefusedError(later("Choose today, or a day in the last two years."))
        trainees = {each.id: each for each in sight.own_trainees(db, instructor, group_id)}
        checks = {each.key: each for each in requirements_of(school, db, group.house).checks}
        if any(e.person_id not in trainees or e.results.keys() - checks.keys() for e in edits):
            raise RefusedError(
                later("The class or its checks changed meanwhile. Look it over, and save again.")
            )
        entries, sent = attendance.of_people(db, trainees, day), hands_on.sent_with(db, once)
        common = {"house": group.house, "day": day, "instructor_id": instructor.id, "once": once}
        for edit in edits:
            trainee = trainees[edit.person_id]
            theirs = [each for each in entries if each.person_id == trainee.id]
            _attend(school, db, instructor, trainee, group, day, edit, theirs)
            for key, passed in edit.results.items():
                if (trainee.id, key) not in sent:
                    hands_on.add(db, checks[key], person_id=trainee.id, passed=passed, **common)


def _attend(
    school: School,
    db: Connection,
    instructor: Person,
    trainee: Person,
    group: Group,
    day: date,
    edit: Edit,
    that_day: list[Entry],
) -> None:
    entry = next((each for each in that_day if each.group_id == group.id), None)
    before, after = _attended(entry), edit.attended
    if after in (edit.shown, before):
        return
    if before != edit.shown or (entry and not attendance.remove_if_unchanged(db, entry)):
        message = later(
            "Somebody else recorded %(name)s for this day meanwhile. Saving again replaces it."
        )
        raise RefusedError(message, name=trainee.name)
    if after:
        elsewhere = sum(each.minutes for each in that_day if each is not entry)
        if after[1] + elsewhere > MOST_HOURS_A_DAY * 60:
            message = later("%(name)s would have more than %(n)s hours on felt in one day.")
            raise RefusedError(message, name=trainee.name, n=MOST_HOURS_A_DAY)
        house = entry.house if entry else group.house
        attendance.add(db, Entry(trainee.id, day, group.id, house, *after, instructor.id))
    if before:
        facts = {"day": day.isoformat(), "before": before, "after": after}
        history.record(db, school.now(), instructor.id, "attendance-corrected", trainee.id, **facts)


def strike(school: School, instructor: Person, person_id: int, try_id: int) -> None:
    with school.db.writing() as db:
        sight.own_trainee(db, instructor, person_id)
        found = next((t for t in hands_on.of_people(db, [person_id]) if t.id == try_id), None)
        if found is None:
            raise NotFoundError
        if hands_on.strike(db, try_id):
            title = {"en": found.title.en, "es": found.title.es}
            facts = {"day": found.day.isoformat(), "check": title, "passed": found.passed}
            history.record(db, school.now(), instructor.id, "check-struck", person_id, **facts)
