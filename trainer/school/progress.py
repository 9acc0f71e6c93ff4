"""A trainee's record beside what they can practise: each drill, and the ace table."""

from msgspec import Struct

from trainer.drills import ace_table, offered
from trainer.drills.kit.drill import CaseRecord, Drill
from trainer.game import bank
from trainer.game.rulebook import Rulebook
from trainer.school import School
from trainer.shift import spot
from trainer.store import scores, sittings
from trainer.store.people import Person
from trainer.store.scores import Score
from trainer.store.sittings import Sitting


class DrillOnOffer(Struct, frozen=True):
    skill: str
    score: Score
    unfinished: Sitting | None
    all_assumed: bool

    @property
    def tried(self) -> bool:
        return bool(self.score.counted.answers or self.score.assumed.answers)


class AceCell(Struct, frozen=True):
    third: int
    draws: bool
    record: CaseRecord | None


def drills_on_offer(school: School, person: Person, book: Rulebook) -> dict[str, DrillOnOffer]:
    """By skill, in the course's order, with Spot the error last."""
    with school.db.reading() as db:
        by_skill = scores.scores(db, book.id, person.id)[person.id].by_skill
        waiting = sittings.unfinished(db, person.id, school.version_ids[book.id])
    assumed = {drill.skill: _all_assumed(book, drill) for drill in offered(book)}
    return {
        skill: DrillOnOffer(skill, by_skill[skill], waiting.get(skill), assumed.get(skill, False))
        for skill in (*assumed, spot.SKILL)
    }


def _all_assumed(book: Rulebook, drill: Drill) -> bool:
    clauses = (book.clauses[clause] for clause in drill.clauses if clause in book.clauses)
    lines = [line for clause in clauses for line in clause.lines]
    return bool(lines) and all(book.assumes(*line.settings) for line in lines)


def ace_table_of(school: School, person: Person, book: Rulebook) -> dict[int, list[AceCell]]:
    """The house's table, a row for each second card, with the person's record in each cell."""
    with school.db.reading() as db:
        records = scores.case_records(db, person.id, book.id, ace_table.DRILL.skill)
    rows: dict[int, list[AceCell]] = {}
    for (second, third), draws in bank.ace_table(book.settings).items():
        record = records.get(ace_table.case_of(second, third))
        rows.setdefault(second, []).append(AceCell(third, draws, record))
    return rows
