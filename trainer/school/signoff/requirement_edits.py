"""The pit boss says what "ready" needs in a house."""

from msgspec import Struct, structs

from trainer.drills import offered
from trainer.game.rulebook import Rulebook
from trainer.school import RefusedError, School
from trainer.school.signoff import practice_totals
from trainer.school.signoff.defaults import requirements_of
from trainer.store import exams, history, requirements
from trainer.store.exams import Exam
from trainer.store.people import Person
from trainer.store.requirements import Requirements
from trainer.words.language import later


class Choices(Struct, frozen=True):
    book: Rulebook
    asked: Requirements
    skills: list[str]
    unscored: dict[str, tuple[str, ...]]
    exams: list[Exam]


class ChangedMeanwhileError(RefusedError):
    pass


def choices(school: School, house: str) -> Choices:
    book = school.book(house)
    with school.db.reading() as db:
        asked, every = requirements_of(school, db, house), reversed(exams.every(db))
    fitting = [
        e for e in every if e.id in asked.exam_ids or (e.live and e.live.draft.house == house)
    ]
    skills = [drill.skill for drill in offered(book)]
    return Choices(book, asked, skills, practice_totals.unscored_skills(school, house), fitting)


def save(school: School, pit_boss: Person, house: str, edited: Requirements) -> None:
    with school.db.writing() as db:
        before, after = structs.asdict(requirements_of(school, db, house)), structs.asdict(edited)
        changed = [name for name in after if name != "version" and after[name] != before[name]]
        if not changed:
            return
        if not requirements.save_if_unchanged(db, house, edited):
            raise ChangedMeanwhileError(
                later(
                    "Somebody else changed these requirements meanwhile. Open them in another "
                    "tab to compare. Saving again replaces theirs with yours."
                )
            )
        history.record(db, school.now(), pit_boss.id, "requirements", house=house, changed=changed)
