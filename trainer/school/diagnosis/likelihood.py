"""How much better a belief explains a trainee's answers than their own rate of slips does."""

from collections import Counter
from collections.abc import Sequence
from math import prod

from trainer.school.diagnosis.occasions import Occasion
from trainer.store.scored_answers import Scored

FEWEST_TIMES = 3
LEAST_ODDS = 100
_HABITS = (0.6, 0.8, 0.95)  # how often one who holds a belief may act on it
_USUAL_SLIPS = 0.1
_WORTH = 10  # answers, for which a broader rate stands in while there are few of a narrower one


class Slips:
    """A trainee who only guesses at one skill slips more there than overall."""

    def __init__(self, answers: Sequence[Scored]) -> None:
        self._answers = Counter(each.skill for each in answers)
        self._wrong = Counter(each.skill for each in answers if not each.correct)

    def rate(self, skill: str, apart_from: Sequence[Occasion]) -> float:
        aside = [each.answer for each in apart_from]
        overall = _rate(self._wrong.total(), self._answers.total(), aside, _USUAL_SLIPS)
        in_it = [each for each in aside if each.skill == skill]
        return max(overall, _rate(self._wrong[skill], self._answers[skill], in_it, overall))


def _rate(wrong: int, answers: int, aside: list[Scored], broader: float) -> float:
    wrong -= sum(not each.correct for each in aside)
    return (wrong + _WORTH * broader) / (answers - len(aside) + _WORTH)


def _share_of_slips(answer: Scored) -> float:
    """Of all slips here, those that would give this very answer.

    However many buttons there are, a slip is mostly the opposite one: to accept, not refuse.
    """
    controls = answer.question.controls
    if any(
        field.kind == "amount"
        for c in controls
        if c.verb == answer.given.verb
        for field in c.fields
    ):
        return 1 / 4
    return 2 / 3 if answer.given.values else 1


def odds(occasions: Sequence[Occasion], slips: Slips) -> float:
    """The likelihood of these answers from one who holds the belief, over that by chance alone."""
    followed = [each.answer for each in occasions if each.followed]
    rates = {skill: slips.rate(skill, occasions) for skill in {each.skill for each in followed}}
    chances = [rates[each.skill] * _share_of_slips(each) for each in followed]
    others = len(occasions) - len(followed)
    return sum(
        prod(habit / chance + 1 - habit for chance in chances) * (1 - habit) ** others
        for habit in _HABITS
    ) / len(_HABITS)


def is_enough(occasions: Sequence[Occasion], slips: Slips) -> bool:
    times = sum(each.followed for each in occasions)
    often = times >= FEWEST_TIMES and 2 * times >= len(occasions)
    return often and odds(occasions, slips) >= LEAST_ODDS
