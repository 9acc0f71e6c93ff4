"""The answers at which a suspected belief and the house's rule part ways."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from heapq import merge
from typing import Any

from msgspec import Struct

from trainer.drills.changes.contrast import like_the_first
from trainer.game.rulebook import Rulebook
from trainer.questions.grading import is_right
from trainer.questions.question import Question
from trainer.school.diagnosis.suspects import Suspect
from trainer.shift.reasking import calls_for, key_under, verdict_under
from trainer.store.scored_answers import Scored

# At the table these may go unsaid, and a right answer is then marked under the next step's clause.
_UNSAID = ("accept", "stand")
# A clause's answers are gone through back to whichever comes first. A step at the table takes
# several times longer to ask again than a drill's question.
_MOST_ANSWERS = 60
_MOST_MISTAKES, _MOST_AT_THE_TABLE = 10, 5


class Occasion(Struct, frozen=True):
    answer: Scored
    followed: bool  # wrong in the house, and right by the belief


def parts_ways(question: Question[Any], believed: Rulebook) -> bool:
    """The belief calls for a wrong answer, or lets one pass beside the right ones."""
    if (key := key_under(question, believed)) is None:
        return False
    more_lenient = set(like_the_first(question.accepted)) < set(like_the_first(key.accepted))
    return more_lenient or not is_right(question, key.accepted[0])


class Trail:
    """One trainee's answers in one house, newest first, filed by clause."""

    def __init__(self, answers: list[Scored], book: Rulebook, version_id: int) -> None:
        self._book, self._version_id = book, version_id
        self._answers, self._known = answers, dict[tuple[Suspect, int], Occasion | None]()
        self._places: defaultdict[tuple[str, bool], list[int]] = defaultdict(list)
        mistakes: Counter[tuple[str, bool]] = Counter()
        for place, answer in enumerate(answers):
            kind = answer.clause, answer.at_the_table
            most = _MOST_AT_THE_TABLE if answer.at_the_table else _MOST_MISTAKES
            if len(self._places[kind]) < _MOST_ANSWERS and mistakes[kind] < most:
                self._places[kind].append(place)
                mistakes[kind] += not answer.correct

    def among_the_mistakes(self, suspect: Suspect) -> Iterator[Occasion]:
        wrong = (place for place in self._filed(suspect) if not self._answers[place].correct)
        return self._occasions(suspect, wrong)

    def under_its_clauses(self, suspect: Suspect) -> Iterator[Occasion]:
        return self._occasions(suspect, self._filed(suspect))

    def in_drills(self, suspect: Suspect) -> Iterator[Occasion]:
        places = (n for n in self._filed(suspect) if not self._answers[n].at_the_table)
        return self._occasions(suspect, places)

    def everywhere(self, suspect: Suspect) -> Iterator[Occasion]:
        filed = set(self._filed(suspect))
        at_the_table = [n for n in filed if self._answers[n].at_the_table]
        unsaid = filter(self._passes_over, range(max(at_the_table, default=-1)))
        places = merge(sorted(filed), (n for n in unsaid if n not in filed))
        return self._occasions(suspect, places)

    def _filed(self, suspect: Suspect) -> Iterator[int]:
        kinds = ((clause, table) for clause in suspect.clauses for table in (False, True))
        return merge(*(self._places.get(kind, ()) for kind in kinds))

    def _passes_over(self, place: int) -> bool:
        answer = self._answers[place]
        if not (answer.at_the_table and answer.correct) or answer.given.verb in _UNSAID:
            return False
        return any(each.verb in _UNSAID for each in answer.gist.accepted)

    def _occasions(self, suspect: Suspect, places: Iterable[int]) -> Iterator[Occasion]:
        for place in places:
            if (suspect, place) not in self._known:
                self._known[suspect, place] = self._occasion(suspect, self._answers[place])
            if occasion := self._known[suspect, place]:
                yield occasion

    def _occasion(self, suspect: Suspect, answer: Scored) -> Occasion | None:
        step = answer.gist.facts if answer.at_the_table else None
        if step and calls_for(step, suspect.book.settings) == set(answer.gist.accepted):
            return None
        question = answer.question
        if not parts_ways(question, suspect.book) or not self._still_stands(answer):
            return None
        verdict = None if answer.correct else verdict_under(question, answer.given, suspect.book)
        return Occasion(answer, bool(verdict and verdict.correct))

    def _still_stands(self, answer: Scored) -> bool:
        """An answer under an earlier version counts if today's rules would mark it the same."""
        if answer.version_id == self._version_id and not answer.in_an_exam:
            return True
        verdict = verdict_under(answer.question, answer.given, self._book)
        return bool(verdict and verdict.correct == answer.correct and not verdict.assumed)
