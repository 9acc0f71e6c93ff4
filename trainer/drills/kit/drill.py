"""What every drill provides."""

from collections.abc import Callable, Mapping
from random import Random
from typing import NamedTuple

from trainer.drills.kit.episode import Episode
from trainer.game.clauses import Clause
from trainer.game.rulebook import Rulebook
from trainer.game.settings import Settings
from trainer.questions.question import Control, Question, Unworded


class CaseRecord(NamedTuple):
    answers: int
    right: int
    last_right: bool


History = Mapping[str, CaseRecord]


def repeated(times: int, *cases: str) -> Callable[[Random, History], list[str]]:
    """A plan of these cases, so many times each, in any order."""
    return lambda rng, history: rng.sample(cases * times, len(cases) * times)


class Drill(NamedTuple):
    skill: str
    clauses: tuple[Clause, ...]
    controls: Callable[[Settings], tuple[Control, ...]]  # the same in every question
    plan: Callable[[Random, History], list[str]]  # the cases of one sitting
    act_out: Callable[[Episode, str], None]
    offered: Callable[[Settings], bool] = lambda rules: True
    brisk: bool = False  # each question stands alone, and a right answer leads straight to the next

    def questions(self, book: Rulebook, seed: int, case: str) -> list[Question[Unworded]]:
        episode = Episode(book, Random(seed), self.skill, self.controls(book.settings))
        self.act_out(episode, case)
        return episode.finish(pause=not self.brisk)

    def sitting(
        self, book: Rulebook, seed: int, history: History
    ) -> list[list[Question[Unworded]]]:
        rng = Random(seed)
        return [self.questions(book, rng.getrandbits(64), c) for c in self.plan(rng, history)]
