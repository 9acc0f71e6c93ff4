"""Sittings that draw on several drills."""

from collections.abc import Iterator, Mapping
from itertools import islice
from random import Random

from msgspec.structs import replace

from trainer.drills import DRILLS, drill_for, offered
from trainer.drills.kit.drill import Drill
from trainer.game.rulebook import Rulebook
from trainer.questions.question import Question, Unworded

Run = list[Question[Unworded]]
_LONGEST_RUN = 7
_RUNS_TO_SEARCH = 300


def _runs(drill: Drill, book: Rulebook, rng: Random) -> Iterator[Run]:
    while True:
        for case in drill.plan(rng, {}):
            yield drill.questions(book, rng.getrandbits(64), case)


def mixed(book: Rulebook, rng: Random, shares: Mapping[str, int]) -> list[Run]:
    """About so many questions of each skill, in short runs, shuffled together."""
    runs = []
    for skill, wanted in shares.items():
        source = _runs(DRILLS[skill], book, rng)
        while wanted > 0:
            run = next(source)[: min(_LONGEST_RUN, wanted + 1)]
            runs.append([*run[:-1], replace(run[-1], pause=not DRILLS[skill].brisk)])
            wanted -= len(run)
    rng.shuffle(runs)
    return runs


def sprint(book: Rulebook, rng: Random, length: int) -> list[Run]:
    """Questions that stand alone, leaving out any that would not be scored."""
    sources = [_runs(drill, book, rng) for drill in offered(book) if drill.brisk]
    drawn = (next(rng.choice(sources)) for _ in range(length * 4))
    return list(islice((run for run in drawn if not run[0].rests_on), length))


def variation(book: Rulebook, rng: Random, skill: str, clause: str) -> Question[Unworded]:
    """A fresh question of the skill, on the same clause if one turns up."""
    drill = DRILLS[skill] if DRILLS[skill] in offered(book) else drill_for(book, clause)
    runs = islice(_runs(drill, book, rng), _RUNS_TO_SEARCH)
    for question in (each for run in runs for each in rng.sample(run, len(run))):
        if question.clause == clause:
            break
    return replace(question, pause=True)
