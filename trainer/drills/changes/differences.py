"""What changed: the questions to which one rulebook's right answer is wrong in another."""

from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from trainer.drills.changes.contrast import (
    LIMIT,
    Answers,
    answers_in,
    but_for,
    one_reading,
    value_of,
)
from trainer.drills.changes.probes import PROBES, Probe
from trainer.drills.sets.slots import SEED_BITS, Slot, slot_of
from trainer.drills.sets.standalone import Asked
from trainer.game.money import Limits
from trainer.game.rulebook import Rulebook
from trainer.game.rulings import Note
from trainer.game.settings import NAMES, applies
from trainer.questions.grading import is_right

_TRIES = 120  # seeds, before a probe is taken to show nothing
_ENOUGH = 10  # seeds that show a difference
_OF_A_NOVELTY = 3  # questions, for each one on a rule that both houses have
_SHORTEST_SITTING = 8
_ONLY_WORDING = ("ace_table",)  # it decides which clause is quoted, and no answer


class Difference(Struct, frozen=True):
    name: str
    question: Asked | None  # None where no question can show it
    alone: bool = True  # no other difference bears on the old answer


def differing(old: Rulebook, new: Rulebook) -> list[str]:
    """Settings and limits. The details of what only one house has go under its own setting."""
    both = (old.settings, new.settings)
    names = [name for name in NAMES if all(applies(name, rules) for rules in both)]
    limits = [limit for limit in Limits.__struct_fields__ if limit not in NAMES or limit in names]
    names += [LIMIT + limit for limit in limits]
    return [n for n in names if value_of(old, n) != value_of(new, n) and n not in _ONLY_WORDING]


def answers_differ(old: Rulebook, new: Rulebook) -> bool:
    """Whether a rule in force, a limit or the smallest chip differs. Wording and basis do not."""
    return bool(differing(old, new))


def former_answers(question: Asked) -> Answers | None:
    """What was right in the old house; None for a question that is not about a change."""
    former = question.why.values.get("former") if isinstance(question.why, Note) else None
    return former if isinstance(former, tuple) else None


class Change:
    """One difference, and the questions that show it."""

    def __init__(self, old: Rulebook, new: Rulebook, name: str) -> None:
        self.name, self._old, self._new = name, one_reading(old), new
        self.undone = but_for(new, name, value_of(old, name))
        self.probes = PROBES.get(name, ())

    def questions(self, probe: Probe, seed: int) -> list[Asked]:
        found = []
        for question in probe.questions(self._new, self.undone, seed):
            if (former := self._former(probe, question)) is not None:
                assert isinstance(question.why, Note)
                why = replace(question.why, values={**question.why.values, "former": former})
                found.append(replace(question, why=why))
        return found

    def _former(self, probe: Probe, question: Asked) -> Answers | None:
        """The old answers, if this difference is what makes them wrong."""

        def now_wrong(answers: Answers) -> bool:
            return not all(is_right(question, each) for each in answers)

        by_the_old_rule = answers_in(self.undone, question, self.name)
        if not (now_wrong(by_the_old_rule) if by_the_old_rule else probe.novel):
            return None
        # Where the old house would not have got this far, as with a comb after a fan that it
        # does not make, the old rule is asked by itself.
        former = answers_in(self._old, question, self.name) or by_the_old_rule
        return former if now_wrong(former) or not former else None

    def stands_alone(self, question: Asked) -> bool:
        return former_answers(question) == answers_in(self.undone, question, self.name)

    def hits(self, probe: Probe, rng: Random) -> Iterator[tuple[int, list[Asked]]]:
        for _ in range(_TRIES):
            seed = rng.getrandbits(SEED_BITS)
            if found := self.questions(probe, seed):
                yield seed, found

    def kinds(self, rng: Random) -> list[Slot]:
        """Each probe's in turn; only those that are scored, if any is."""
        by_probe = [self._kinds_from(probe, rng) for probe in self.probes]
        kinds = [kind for kind in chain(*zip_longest(*by_probe)) if kind]
        return [kind for kind in kinds if not kind.rests_on] or kinds

    def _kinds_from(self, probe: Probe, rng: Random) -> list[Slot]:
        seeds: dict[Slot, dict[int, None]] = {}
        for seed, found in islice(self.hits(probe, rng), _ENOUGH):
            for question in found:
                seeds.setdefault(slot_of(question, probe.name, self.name), {})[seed] = None
        kinds = [replace(kind, seeds=tuple(each)) for kind, each in seeds.items()]
        return rng.sample(kinds, len(kinds))


def differences(old: Rulebook, new: Rulebook) -> list[Difference]:
    """Each with an example, which is always the same one."""
    found = []
    for name in differing(old, new):
        change = Change(old, new, name)
        hits = chain.from_iterable(change.hits(probe, Random(0)) for probe in change.probes)
        firsts = (questions[0] for _, questions in islice(hits, _ENOUGH))
        first = next(firsts, None)
        alone = first and next(filter(change.stands_alone, chain([first], firsts)), None)
        found.append(Difference(name, alone or first, alone is not None or first is None))
    return found


def sitting(old: Rulebook, new: Rulebook, rng: Random) -> list[Asked]:
    """Every difference that a question can show, and more of what is altogether new."""
    changes = [Change(old, new, name) for name in differing(old, new)]
    sources = [(probe, change.hits(probe, rng)) for change in changes for probe in change.probes]
    questions: list[Asked] = []
    while True:
        drawn = [
            rng.choice(found)
            for probe, hits in sources
            for _, found in islice(hits, _OF_A_NOVELTY if probe.novel else 1)
        ]
        questions += [each for n, each in enumerate(drawn) if each not in questions + drawn[:n]]
        if not drawn or len(questions) >= _SHORTEST_SITTING:
            return questions
