"""Where each trainee stands with each of their assignments."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import date, datetime, timedelta
from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection

from trainer.game.rulebook import Text
from trainer.school import School
from trainer.school.assignments import subjects, targets
from trainer.school.assignments.progress_cache import Target, measure
from trainer.school.assignments.targets import Progress
from trainer.store import assignments, attempts, exams, groups
from trainer.store.assignments import Assignment, Extension
from trainer.store.attempts import Attempt
from trainer.store.exams import Exam
from trainer.store.people import Person

# Most pressing first.
State = Literal["overdue", "behind", "not-started", "on-track", "upcoming", "done"]
_TO_CATCH_UP = timedelta(days=6)  # after the first day


class Task(Struct, frozen=True):
    """An assignment, under its house's rules as they are now."""

    assignment: Assignment
    exam: Exam | None
    on_offer: bool
    counts_assumed: bool

    @property
    def title(self) -> Text | None:
        return self.exam.latest.draft.name if self.exam and self.exam.latest else None

    @property
    def right_needed(self) -> int:
        return targets.right_needed(self.assignment.amount, self.assignment.percent)


class Standing(Struct, frozen=True, gc=False):
    task: Task
    person_id: int
    state: State
    due: date
    progress: Progress
    extension: Extension | None
    usual_due: date  # without the extension

    @property
    def assignment(self) -> Assignment:
        return self.task.assignment

    @property
    def is_open(self) -> bool:
        return self.state not in ("done", "upcoming")

    def is_open_drill(self, house: str, skill: str) -> bool:
        return self.is_open and (self.assignment.house, self.assignment.skill) == (house, skill)


def tasks_of(school: School, db: Connection, given: Sequence[Assignment]) -> list[Task]:
    named = {e.id: e for e in exams.every(db)} if any(each.exam_id for each in given) else {}
    now: dict[object, tuple[Exam | None, bool, bool]] = {}
    found = []
    for each in given:
        house, skill, exam_id = subject = each.house, each.skill, each.exam_id
        if subject not in now:
            exam = named[exam_id] if exam_id else None
            assumed = subjects.rests_on_assumptions(school, house, skill)
            now[subject] = exam, subjects.is_on_offer(school, house, skill, exam), assumed
        exam, on_offer, assumed = now[subject]
        found.append(Task(each, exam, on_offer, each.counts_assumed or assumed))
    return found


def is_finished(given: Assignment, states: Collection[State], today: date) -> bool:
    """Everybody who has it is done. With nobody, it waits for newcomers until it is due."""
    return set(states) == {"done"} if states else given.due_on < today


def due_after_a_late_start(given: Assignment, first: date) -> date:
    """It leaves at least a week, or as long as the assignment lasts if that is less."""
    return max(given.due_on, first + min(_TO_CATCH_UP, given.due_on - given.first_day))


def _days(given: Assignment, joined: date | None) -> tuple[date, date]:
    """The first and the last."""
    if joined is None or joined <= given.first_day:
        return given.first_day, given.due_on
    return joined, due_after_a_late_start(given, joined)


def _state(given: Assignment, progress: Progress, first: date, due: date, now: datetime) -> State:
    """`now` is in the casino's zone."""
    if progress.met_at:
        return "done"
    if now < given.begins_at:
        return "upcoming"
    if (today := now.date()) > due:
        return "overdue"
    if not progress.started:
        return "not-started"
    if given.kind == "exam":
        return "behind" if progress.amount else "on-track"
    gone = (today - first).days / ((due - first).days + 1)
    return "behind" if gone >= 0.5 and progress.share < gone else "on-track"


def _target(task: Task) -> Target:
    of = task.assignment
    return Target(of.house, of.skill, of.amount, of.percent, task.counts_assumed, of.begins_at)


def every_standing(
    school: School, db: Connection, among: Iterable[int], only: int | None = None
) -> list[Standing]:
    """One for each assignment, or only this one, and each of these people who has it."""
    now, person_ids = school.local_now(), list(among)
    reached = [pair for pair in assignments.reaching(db, person_ids) if only in (None, pair[0].id)]
    tasks = tasks_of(school, db, [each for each, _ in reached])
    held = [(task, _target(task), ids) for task, (_, ids) in zip(tasks, reached, strict=True)]
    wanted = defaultdict(list)
    for task, target, holders in held:
        if not task.exam and target.since <= now:
            for person_id in holders:
                wanted[person_id].append(target)
    measured, made = measure(school, db, wanted), _attempts(db, tasks, person_ids)
    granted = assignments.extensions_of(db, person_ids)
    kept = assignments.completions_of(db, person_ids)
    joinings = groups.joinings(db, person_ids)
    joined = {key: at.astimezone(now.tzinfo).date() for key, at in joinings.items()}
    found = []
    for task, target, holders in held:
        given, begun = task.assignment, target.since <= now
        for person_id in holders:
            if met_at := kept.get((given.id, person_id)):
                progress = Progress(True, 1, met_at=met_at)
            elif task.exam and task.exam.latest:
                allowed = task.exam.latest.draft.attempts
                progress = targets.of_an_exam(made[task.exam.id, person_id], target.since, allowed)
            else:
                progress = measured[person_id][target] if begun else Progress()
            later = granted.get((given.id, person_id))
            first, usual = _days(given, joined.get((given.group_id, person_id)))
            later = later if later and later.due_on > usual else None
            due = later.due_on if later else usual
            state = _state(given, progress, first, due, now)
            found.append(Standing(task, person_id, state, due, progress, later, usual))
    return found


def _attempts(
    db: Connection, tasks: list[Task], person_ids: Collection[int]
) -> defaultdict[tuple[int, int], list[Attempt]]:
    made = defaultdict(list)
    for each in attempts.of_people(db, person_ids, {t.exam.id for t in tasks if t.exam}):
        made[each.exam_id, each.person_id].append(each)
    return made


def to_be_done(every: Sequence[Standing], person_ids: Collection[int]) -> dict[int, list[Standing]]:
    """By person, soonest due first.

    What can no longer be done is left out, and the same work given twice over is listed once.
    """
    found: dict[int, dict[object, Standing]] = {person_id: {} for person_id in person_ids}
    for each in every:
        if each.task.on_offer or each.state == "done":
            of, theirs = each.task.assignment, found[each.person_id]
            subject = of.house, of.skill, of.exam_id
            # Two that begin on one day at different times are the same only in a course.
            work = subject, of.amount, of.percent, of.due_on, of.course_start or of.begins_at
            twin = theirs.get(work)
            if not twin or (each.state == "done", each.due) > (twin.state == "done", twin.due):
                theirs[work] = each
    return {each: sorted(theirs.values(), key=lambda s: s.due) for each, theirs in found.items()}


def standings(
    school: School, db: Connection, trainees: Sequence[Person]
) -> dict[int, list[Standing]]:
    """For each of them, soonest due first."""
    ids = [each.id for each in trainees]
    return to_be_done(every_standing(school, db, ids), ids)


def warm_up(school: School, person_ids: Collection[int]) -> None:
    with school.db.reading() as db:
        every_standing(school, db, person_ids)
