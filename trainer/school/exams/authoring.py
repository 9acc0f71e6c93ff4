"""The pit boss's exams: draft, preview, print, publish and withdraw."""

import secrets
from random import Random

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from trainer.exams import paper, ready
from trainer.exams.draft import MOST_PARTS, Draft, Part
from trainer.exams.edition import Edition
from trainer.exams.grading import Corrections
from trainer.game.rulebook import Text
from trainer.school import NotFoundError, RefusedError, School
from trainer.school.exams import edition_of, existing, papers, sitting, terms
from trainer.school.exams.compiling import Compiled, compiled
from trainer.store import exams, history, situations, written
from trainer.store.exams import Exam
from trainer.store.people import Person
from trainer.words.language import later

_QUESTIONS_OFFERED = 12
_UNTITLED = Text("", "")


class ChangedMeanwhileError(RefusedError):
    pass


class Listed(Struct, frozen=True):
    exam: Exam
    on_hold: bool


class Workbench(Struct, frozen=True):
    exam: Exam
    compiled: Compiled
    is_published: bool  # just as it stands
    on_hold: bool
    tags: dict[str, int]
    found: list[written.Stored]
    situations: list[situations.Stored]


def listed(school: School) -> list[Listed]:
    with school.db.reading() as db:
        every = exams.every(db)
    return [Listed(each, terms.is_on_hold(school, each)) for each in every]


def find(school: School, exam_id: int) -> Exam:
    with school.db.reading() as db:
        return existing(db, exam_id)


def _create(school: School, author: Person, draft: Draft, once: str) -> int:
    with school.db.writing() as db:
        return exams.add(db, author.id, draft, once)


def create(
    school: School,
    author: Person,
    house: str,
    quiz: bool,
    once: str,
    title: Text = _UNTITLED,
    parts: tuple[Part, ...] = (),
) -> int:
    bare = Draft(title=title, house=school.book(house).id, parts=parts)
    draft = replace(bare, attempts=None, reveal="after-each") if quiz else replace(bare, minutes=30)
    return _create(school, author, draft, once)


def create_certification(school: School, author: Person, house: str, once: str) -> int:
    return _create(school, author, ready.certification(school.book(house)), once)


def create_what_changed(school: School, author: Person, old: int, new: int) -> int:
    """Or find the one that was made for this pair of versions."""
    houses = {version.id: version.house for version in school.versions()}
    if old not in houses or new not in houses:
        raise NotFoundError
    if school.version_ids.get(houses[new]) != new:
        raise RefusedError(later("A quiz is set under a house's current version. Choose that one."))
    return _create(school, author, ready.what_changed(old, school.version(new)), f"{old} to {new}")


def copy(school: School, author: Person, exam_id: int, once: str) -> int:
    return _create(school, author, find(school, exam_id).draft, once)


def workbench(school: School, exam: Exam, draft: Draft, words: str) -> Workbench:
    """`draft` is the stored one, or one that could not be saved."""
    result = compiled(school, draft)
    with school.db.reading() as db:
        tags, scripted = written.tags(db), situations.of_house(db, draft.house)
        found = written.search(db, words, None, _QUESTIONS_OFFERED)
    is_published = _is_live(school, exam, result.edition)
    return Workbench(
        exam, result, is_published, terms.is_on_hold(school, exam), tags, found, scripted
    )


def _is_live(school: School, exam: Exam, edition: Edition) -> bool:
    return exam.live is not None and edition_of(school, exam.live.id) == edition


def save(school: School, exam_id: int, revision: int, draft: Draft) -> None:
    if len(draft.parts) > MOST_PARTS:
        raise RefusedError(later("An exam has %(n)s parts at most."), n=MOST_PARTS)
    with school.db.writing() as db:
        if existing(db, exam_id).draft == draft:
            return
        if not exams.save_if_unchanged(db, exam_id, revision, draft):
            raise ChangedMeanwhileError(
                later(
                    "Somebody has changed this exam since you opened it, so nothing was saved. "
                    "Open it in another tab to see theirs, or save again to replace it with yours."
                )
            )


def _sound_edition(school: School, exam: Exam) -> Edition:
    result = compiled(school, exam.draft)
    for _, fault in result.faults:
        raise fault
    return result.edition


def standing(exam: Exam) -> str:
    """What is published of it, for a page to send back as what its visitor has seen."""
    return f"{len(exam.editions)}-{exam.withdrawn:d}-{exam.released:d}"


def _check_seen(exam: Exam, seen: str | None) -> None:
    if seen not in (None, standing(exam)):
        raise ChangedMeanwhileError(
            later(
                "Somebody has published or withdrawn this exam since you opened it, so that was "
                "not done. See how it stands now, and do it again if you still want to."
            )
        )


def publish(
    school: School,
    author: Person,
    exam_id: int,
    draft: Draft | None = None,
    seen: str | None = None,
) -> int:
    """The edition's number. Attempts that have begun keep the one that they began with.

    It is refused if the exam is no longer the `draft`, or has not the standing, that was `seen`.
    """
    exam = find(school, exam_id)
    edition = _sound_edition(school, exam)
    if not edition.draft.name.en:
        raise RefusedError(later("Give it a title first."))
    with school.db.writing() as db:
        now = existing(db, exam_id)
        if now.draft != exam.draft or draft not in (None, now.draft):
            raise ChangedMeanwhileError(
                later(
                    "Somebody has just changed this exam, so it was not published. Open it in "
                    "another tab to see theirs, or publish again to replace it with yours."
                )
            )
        if not _is_live(school, now, edition):
            _check_seen(now, seen)
        return _add_edition(school, db, author, now, edition)


def _add_edition(
    school: School, db: Connection, author: Person, exam: Exam, edition: Edition
) -> int:
    exams.set_flags(db, exam.id, withdrawn=False, released=False)
    number = len(exam.editions)
    if not exam.latest or edition_of(school, exam.latest.id) != edition:
        number += 1
        added = exams.add_edition(db, exam.id, number, author.id, school.now(), edition)
        if exam.latest:
            voided = exams.corrections_of(db, exam.latest.id).voided
            kept = voided & paper.shared_sources(edition_of(school, exam.latest.id), edition)
            exams.set_corrections(db, added.id, Corrections(voided=kept))
        history.record(db, school.now(), author.id, "exam-published", exam=exam.id, number=number)
    return number


def withdraw(school: School, author: Person, exam_id: int, seen: str | None = None) -> None:
    """Nobody can start it any more. Attempts that have begun go on."""
    with school.db.writing() as db:
        if (exam := existing(db, exam_id)).live:
            _check_seen(exam, seen)
            exams.set_flags(db, exam_id, withdrawn=True)
            history.record(db, school.now(), author.id, "exam-withdrawn", exam=exam_id)


def release(school: School, author: Person, exam_id: int, seen: str | None = None) -> None:
    """Show the answers to those who have sat it. So that they help nobody, it is withdrawn."""
    with school.db.writing() as db:
        exam = existing(db, exam_id)
        if exam.latest and not exam.released:
            _check_seen(exam, seen)
            exams.set_flags(db, exam_id, withdrawn=True, released=True)
            history.record(db, school.now(), author.id, "exam-withdrawn", exam=exam_id)


def preview(school: School, author: Person, exam_id: int) -> int:
    """A sitting of the draft that counts for nothing and closes nothing."""
    edition = _sound_edition(school, find(school, exam_id))
    issue = papers.drawn(school, edition)
    with school.db.writing() as db:
        shown = exams.add_edition(db, exam_id, None, author.id, school.now(), edition)
        deadline = terms.deadline(school.now(), edition.draft.minutes, None)
        return sitting.begin(school, db, author, shown, issue, None, deadline)


def paper_to_print(school: School, exam_id: int) -> tuple[Edition, paper.Drawn, int]:
    """With a number that ties the printed key to its paper."""
    edition, rng = _sound_edition(school, find(school, exam_id)), Random(secrets.randbits(64))
    return edition, paper.draw(edition, school.version, rng), rng.randrange(10_000, 100_000)
