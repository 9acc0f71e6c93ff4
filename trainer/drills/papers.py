"""Drill questions for exam papers: one mix of cases for everybody, each with cards of their own.

Show a paper in the order that `alone.fair_order` gives.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random

from msgspec.structs import replace

from trainer.drills import DRILLS
from trainer.drills.alone import Asked, fair_order, standing_alone
from trainer.drills.drill import Drill
from trainer.drills.slots import Slot, slot_of
from trainer.game.rulebook import Rulebook
from trainer.questions.question import Action

__all__ = ["Slot", "fair_order", "fill", "plan", "plan_changes"]

_SURVEYED = 400  # questions of a drill, to learn which kinds it has
_SEEDS_KEPT = 24
_SEEDS_WANTED = 3  # a kind seen less often would be much the same on every paper
_FRESH = 8  # questions drawn afresh, before a known seed is used
_SEED_BITS = 24
# These have a case for each set of cards, so papers that shared it would be alike.
_ANY_CASE = ("ace-table",)


def plan(book: Rulebook, skill: str, count: int, rng: Random) -> list[Slot]:
    """Slots spread over the drill's answers, clauses and cases. None if the house lacks the drill."""
    drill = DRILLS[skill]
    if not drill.offered(book.settings):
        return []
    answers = _survey(drill, book, rng)
    kinds = [kind for kind in answers if not kind.rests_on] or list(answers)
    kinds = [kind for kind in kinds if len(kind.seeds) >= _SEEDS_WANTED] or kinds
    used: Counter[object] = Counter()
    slots = []
    for _ in range(count):
        traits = {kind: (answers[kind], kind.clause, kind.case, kind) for kind in kinds}
        rng.shuffle(kinds)
        slots.append(min(kinds, key=lambda kind: [used[trait] for trait in traits[kind]]))
        used.update(traits[slots[-1]])
    return slots


def plan_changes(old: Rulebook, new: Rulebook, count: int, rng: Random) -> list[Slot]:
    """Slots spread over the differences between two rulebooks. None if no question shows one."""
    raise NotImplementedError


def fill(
    book: Rulebook, slots: Sequence[Slot], rng: Random, old: Rulebook | None = None
) -> list[Asked]:
    """A question for each slot. `old` is the earlier rulebook, for slots from `plan_changes`."""
    spent: set[int] = set()
    return [_question_for(book, slot, rng, spent) for slot in slots]


def _drawn(drill: Drill, book: Rulebook, case: str, seed: int) -> list[Asked]:
    return standing_alone(drill.questions(book, seed, case or drill.plan(Random(seed), {})[0]))


def _survey(drill: Drill, book: Rulebook, rng: Random) -> dict[Slot, object]:
    """Each kind of question, and its answer; or, where the answer varies, the kind itself."""
    seeds: dict[Slot, dict[int, Action]] = defaultdict(dict)
    seen = 0
    while seen < _SURVEYED:
        for planned in drill.plan(rng, {}):
            case, seed = "" if drill.skill in _ANY_CASE else planned, rng.getrandbits(_SEED_BITS)
            run = _drawn(drill, book, case, seed)
            seen += min(len(run), 2)
            for question in run:
                seeds[slot_of(question, case)][seed] = question.accepted[0]
    return {
        replace(kind, seeds=tuple(keys)[:_SEEDS_KEPT]): _usual_answer(kind, list(keys.values()))
        for kind, keys in seeds.items()
    }


def _usual_answer(kind: Slot, keys: list[Action]) -> object:
    answer, times = Counter(keys).most_common(1)[0]
    return answer if times * 2 > len(keys) else (kind.case, kind.clause, answer.verb)


def _question_for(book: Rulebook, slot: Slot, rng: Random, spent: set[int]) -> Asked:
    """No two come from one episode, where the later would show the answer to the earlier."""
    drill, kind = DRILLS[slot.skill], replace(slot, seeds=())
    known = [seed for seed in rng.sample(slot.seeds, len(slot.seeds)) if seed not in spent]
    seen: list[Asked] = []

    def fresh(until: int) -> Iterator[int]:
        while len(seen) < until:
            yield rng.getrandbits(_SEED_BITS)

    for seed in chain(fresh(_FRESH), known, fresh(_SURVEYED), slot.seeds):
        run = _drawn(drill, book, slot.case, seed)
        if alike := [question for question in run if slot_of(question, slot.case) == kind]:
            spent.add(seed)
            return rng.choice(alike)
        seen += run
    return _nearest(slot, seen)


def _nearest(slot: Slot, seen: list[Asked]) -> Asked:
    """For a slot planned by another release, whose drill asked something that this one does not."""
    near = min(
        seen, key=lambda q: (bool(q.rests_on) > bool(slot.rests_on), q.clause != slot.clause)
    )
    return replace(near, rests_on=near.rests_on or slot.rests_on)
