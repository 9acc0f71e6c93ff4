"""How people are getting on: one person by skill, or all the trainees side by side."""

from datetime import datetime

from msgspec import Struct

from trainer.drills import ace_table, offered
from trainer.drills.drill import CaseRecord, Drill
from trainer.game import bank
from trainer.game.rulebook import Rulebook
from trainer.school import NotFoundError, School
from trainer.school.practice import may_review
from trainer.store import people, scores, sittings
from trainer.store.people import Person, Role
from trainer.store.scores import Score, Scores
from trainer.store.sittings import Sitting

_RECENT_SITTINGS = 15


class DrillOnOffer(Struct, frozen=True):
    drill: Drill
    score: Score
    unfinished: Sitting | None


class Progress(Struct, frozen=True):
    person: Person
    scores: Scores
    recent: list[tuple[Sitting, Rulebook]]


class Standing(Struct, frozen=True):
    person: Person
    scores: Scores
    last_active: datetime | None


class AceCell(Struct, frozen=True):
    third: int
    draws: bool
    record: CaseRecord | None


def drills_on_offer(school: School, person: Person, book: Rulebook) -> list[DrillOnOffer]:
    with school.db.reading() as db:
        by_skill = scores.scores(db, book.id, person.id)[person.id].by_skill
        waiting = sittings.unfinished(db, person.id, school.version_ids[book.id])
    return [DrillOnOffer(d, by_skill[d.skill], waiting.get(d.skill)) for d in offered(book)]


def progress_of(school: School, viewer: Person, person_id: int, house: str | None) -> Progress:
    with school.db.reading() as db:
        person = people.by_id(db, person_id)
        if person is None or not may_review(viewer, person):
            raise NotFoundError
        theirs = scores.scores(db, house, person_id)[person_id]
        recent = sittings.latest(db, person_id, _RECENT_SITTINGS)
    with_books = ((each, school.version(each.rulebook_version_id)) for each in recent)
    return Progress(person, theirs, [pair for pair in with_books if house in (None, pair[1].id)])


def standings(school: School, house: str | None) -> list[Standing]:
    with school.db.reading() as db:
        trainees = [person for person in people.everyone(db) if Role.TRAINEE in person.roles]
        by_person, last_active = scores.scores(db, house, None), scores.last_active(db)
    return [Standing(each, by_person[each.id], last_active.get(each.id)) for each in trainees]


def ace_table_of(school: School, person: Person, book: Rulebook) -> dict[int, list[AceCell]]:
    """The house's table, a row for each second card, with the person's record in each cell."""
    with school.db.reading() as db:
        records = scores.case_records(db, person.id, book.id, ace_table.DRILL.skill)
    rows: dict[int, list[AceCell]] = {}
    for (second, third), draws in bank.ace_table(book.settings).items():
        record = records.get(ace_table.case_of(second, third))
        rows.setdefault(second, []).append(AceCell(third, draws, record))
    return rows
