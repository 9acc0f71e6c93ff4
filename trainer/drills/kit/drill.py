"""What every drill provides."""

from collections.abc import Callable, Mapping
from random import Random
from typing import NamedTuple

from trainer.drills.kit.episode import Episode
from trainer.game.clauses import Clause
from trainer.game.rulebook import Rulebook
from trainer.game.settings import Settings, listed_values
from trainer.questions.question import Control, Question, Unworded


class CaseRecord(NamedTuple):
    answers: int
    right: int
    last_right: bool


History = Mapping[str, CaseRecord]


def repeated(times: int, *cases: str) -> Callable[[Random, History], list[str]]:
    """A plan of these cases, so many times each, in any order."""
    return lambda rng, history: rng.sample(cases * times, len(cases) * times)


def greatest(setting: str) -> int:
    """That any house may have. A control that went only as far as this house's would tell it."""
    return max(value for value in listed_values(setting) if isinstance(value, int))


class Drill(NamedTuple):
    skill: str  # marks are kept under it, so it never changes
    clauses: tuple[Clause, ...]  # those that it teaches
    controls: Callable[[Settings], tuple[Control, ...]]  # the same in every question
    plan: Callable[[Random, History], list[str]]  # the cases of one sitting
    act_out: Callable[[Episode, str], None]  # sets out one case, and asks about it
    offered: Callable[[Settings], bool] = lambda rules: True
    brisk: bool = False  # each question stands alone, and a right answer leads straight to the next
    can_be_scripted: bool = True  # it asks about steps of a rightly dealt round, as situations do
    case_fixes_the_cards: bool = False  # so exam papers that shared a case would be alike
    # Of one episode, against the usual. A count, since a clock would make a paper unrepeatable.
    effort: int = 1

    def episode(self, book: Rulebook, seed: int) -> Episode:
        return Episode(book, Random(seed), self.skill, self.controls(book.settings))

    def questions(self, book: Rulebook, seed: int, case: str) -> list[Question[Unworded]]:
        episode = self.episode(book, seed)
        self.act_out(episode, case)
        return episode.finish(pause=not self.brisk)

    def sitting(
        self, book: Rulebook, seed: int, history: History
    ) -> list[list[Question[Unworded]]]:
        rng = Random(seed)
        return [self.questions(book, rng.getrandbits(64), c) for c in self.plan(rng, history)]
