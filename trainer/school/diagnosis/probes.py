"""Questions on which a suspected belief and the house's rule part ways."""

from collections.abc import Iterator
from itertools import chain, islice
from random import Random

from trainer.drills import offered
from trainer.drills.kit.drill import Drill
from trainer.drills.sets.standalone import Asked, standing_alone
from trainer.files.clause_wording import clause_of
from trainer.game.rulebook import Rulebook
from trainer.school.diagnosis.beliefs import ABOUT_AS_LIKELY, Belief, Inquiry
from trainer.school.diagnosis.likelihood import FEWEST_TIMES, LEAST_ODDS
from trainer.school.diagnosis.occasions import parts_ways
from trainer.school.diagnosis.suspects import Suspect

Cases = list[tuple[Drill, str]]
_MOST, _MOST_CHECKS = 6, 4  # questions in a sitting
_OF_A_LEAD = 2
_PLAIN_ODDS = 100 * LEAST_ODDS
_RUNS_TO_SEARCH = 30
_SAMPLE_SITTINGS = 6


class Prober:
    """For one version of a house. It learns, as it goes, in which drills each belief can show."""

    def __init__(self, book: Rulebook, suspects: list[Suspect]) -> None:
        self._book, self.suspects = book, suspects
        self._samples: dict[str, list[tuple[str, list[Asked]]]] = {}
        self._cases: dict[tuple[Suspect, Suspect | None], Cases] = {}

    def questions(self, inquiry: Inquiry, rng: Random) -> list[Asked]:
        """First on the rules that mistakes point to, then on those that have hardly come up."""
        by_rule: dict[str, list[Belief]] = {}
        for lead in inquiry.leads():
            if self._shows_in(lead.suspect):
                by_rule.setdefault(clause_of(lead.suspect.settings[0]), []).append(lead)
        asked: list[Asked] = []
        for leads in by_rule.values():
            if len(asked) + _OF_A_LEAD < _MOST:
                asked += self._following_up(leads, rng)
        checks = self._checks(inquiry, asked[:], rng)
        return asked + list(islice(checks, min(_MOST_CHECKS, _MOST - len(asked))))

    def _following_up(self, leads: list[Belief], rng: Random) -> Iterator[Asked]:
        """No more once it is plain, as one rule asked over and over would hide a whole house."""
        first, *rivals = leads
        if len(first.followed) <= FEWEST_TIMES or first.odds < _PLAIN_ODDS:
            yield from islice(self._telling(first.suspect, rng), _OF_A_LEAD)
        if rivals and rivals[0].odds * ABOUT_AS_LIKELY > first.odds:
            yield from islice(self._between(first.suspect, rivals[0].suspect, rng), 1)

    def _checks(self, inquiry: Inquiry, asked: list[Asked], rng: Random) -> Iterator[Asked]:
        shuffled = rng.sample(self.suspects, len(self.suspects))
        for suspect in inquiry.untested(s for s in shuffled if s.common and self._shows_in(s)):
            if not any(_tells(question, suspect) for question in asked):
                for question in islice(self._telling(suspect, rng), 1):
                    asked.append(question)
                    yield question

    def _between(self, one: Suspect, other: Suspect, rng: Random) -> Iterator[Asked]:
        """Only a 13 shows whether somebody draws up to 12 or further."""
        return chain(self._telling(one, rng, other), self._telling(other, rng, one))

    def _telling(
        self, suspect: Suspect, rng: Random, but_not: Suspect | None = None
    ) -> Iterator[Asked]:
        cases = self._shows_in(suspect, but_not)
        for drill, case in rng.choices(cases, k=_RUNS_TO_SEARCH) if cases else ():
            run = standing_alone(drill.questions(self._book, rng.getrandbits(64), case))
            yield from islice((each for each in run if _tells(each, suspect, but_not)), 1)

    def _shows_in(self, suspect: Suspect, but_not: Suspect | None = None) -> Cases:
        if (suspect, but_not) not in self._cases:
            self._cases[suspect, but_not] = [
                (drill, case)
                for drill in offered(self._book)
                if not suspect.clauses.isdisjoint(drill.clauses)
                for case, run in self._sample(drill)
                if any(_tells(question, suspect, but_not) for question in run)
            ]
        return self._cases[suspect, but_not]

    def _sample(self, drill: Drill) -> list[tuple[str, list[Asked]]]:
        if drill.skill not in self._samples:
            rng = Random(drill.skill)
            cases = [case for _ in range(_SAMPLE_SITTINGS) for case in drill.plan(rng, {})]
            self._samples[drill.skill] = [
                (case, standing_alone(drill.questions(self._book, rng.getrandbits(64), case)))
                for case in cases
            ]
        return self._samples[drill.skill]


def _tells(question: Asked, suspect: Suspect, but_not: Suspect | None = None) -> bool:
    if question.clause not in suspect.clauses or question.rests_on:
        return False
    return parts_ways(question, suspect.book) and not (but_not and _tells(question, but_not))
