"""How people are getting on: one person by skill, or all the trainees side by side."""

from datetime import datetime, timedelta

from msgspec import Struct

from trainer.drills import ace_table, offered
from trainer.drills.drill import CaseRecord, Drill
from trainer.game import bank
from trainer.game.rulebook import Rulebook
from trainer.school import NotFoundError, School
from trainer.school.sight import may_review, own_trainees
from trainer.store import people, scores, sittings
from trainer.store.people import Person
from trainer.store.scores import Score, Scores, Tally
from trainer.store.sittings import Sitting

_RECENT_SITTINGS = 15
_DAYS_CHARTED = 28


class DrillOnOffer(Struct, frozen=True):
    drill: Drill
    score: Score
    unfinished: Sitting | None
    all_assumed: bool


class Progress(Struct, frozen=True):
    person: Person
    scores: Scores
    timed: Scores
    days: list[tuple[datetime, Tally]]
    recent: list[tuple[Sitting, Rulebook]]


class Standing(Struct, frozen=True):
    person: Person
    scores: Scores
    last_active: datetime | None

    @property
    def weakest(self) -> str | None:
        """Of the skills with a mistake in them."""
        tallies = {skill: score.counted for skill, score in self.scores.by_skill.items()}
        missed = (skill for skill, tally in tallies.items() if tally.right < tally.answers)
        return min(missed, key=lambda skill: tallies[skill].percent, default=None)


class AceCell(Struct, frozen=True):
    third: int
    draws: bool
    record: CaseRecord | None


def drills_on_offer(school: School, person: Person, book: Rulebook) -> list[DrillOnOffer]:
    with school.db.reading() as db:
        by_skill = scores.scores(db, book.id, person.id)[person.id].by_skill
        waiting = sittings.unfinished(db, person.id, school.version_ids[book.id])
    return [
        DrillOnOffer(d, by_skill[d.skill], waiting.get(d.skill), _all_assumed(book, d))
        for d in offered(book)
    ]


def _all_assumed(book: Rulebook, drill: Drill) -> bool:
    clauses = (book.clauses[clause] for clause in drill.clauses if clause in book.clauses)
    lines = [line for clause in clauses for line in clause.lines]
    return bool(lines) and all(book.assumes(*line.settings) for line in lines)


def progress_of(school: School, viewer: Person, person_id: int, house: str | None) -> Progress:
    with school.db.reading() as db:
        person = people.by_id(db, person_id)
        if person is None or not may_review(db, viewer, person):
            raise NotFoundError
        theirs = scores.scores(db, house, person_id)[person_id]
        timed = scores.scores(db, house, person_id, timed=True)[person_id]
        today = school.local_now().replace(hour=0, minute=0, second=0, microsecond=0)
        starts = [today - timedelta(days=ago) for ago in reversed(range(_DAYS_CHARTED))]
        days = list(zip(starts, scores.by_period(db, person_id, house, starts), strict=True))
        recent = sittings.latest(db, person_id, house, _RECENT_SITTINGS)
    with_books = [(each, school.version(each.rulebook_version_id)) for each in recent]
    return Progress(person, theirs, timed, days, with_books)


def standings(school: School, viewer: Person, house: str | None) -> list[Standing]:
    with school.db.reading() as db:
        trainees = own_trainees(db, viewer)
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
