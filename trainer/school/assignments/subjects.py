"""What can be assigned in a house as its rules stand now."""

from functools import lru_cache

from trainer.drills import DRILLS
from trainer.school import School
from trainer.store.exams import Exam

_SAMPLED_SITTINGS = 3
_FEWEST_SCORED = 0.1


def is_on_offer(school: School, house: str, skill: str | None, exam: Exam | None) -> bool:
    """With neither a skill nor an exam it is table time."""
    if exam:
        return exam.live is not None
    if house in school.casino.hidden:
        return False
    return skill is None or DRILLS[skill].offered(school.book(house).settings)


def rests_on_assumptions(school: School, house: str, skill: str | None) -> bool:
    """So few of the drill's questions are scored that a target of those alone is out of reach."""
    return skill is not None and _sampled(school, school.version_ids[house], skill)


@lru_cache(maxsize=512)
def _sampled(school: School, version_id: int, skill: str) -> bool:
    book, drill, scored, asked = school.version(version_id), DRILLS[skill], 0, 0
    if not drill.offered(book.settings):
        return False
    for seed in range(_SAMPLED_SITTINGS):
        for episode in drill.sitting(book, seed, {}):
            scored += sum(not question.rests_on for question in episode)
            asked += len(episode)
        if scored >= asked * _FEWEST_SCORED:
            return False
    return True
