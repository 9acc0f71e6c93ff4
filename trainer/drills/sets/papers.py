"""Drill questions for exam papers: one mix of cases for everybody, each with cards of their own.

Show a paper in the order that `standalone.fair_order` gives.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, cycle, islice
from random import Random

from msgspec.structs import replace

from trainer.drills import DRILLS
from trainer.drills.changes.differences import Change, differing
from trainer.drills.kit.drill import Drill
from trainer.drills.sets.slots import SEED_BITS, Slot, slot_of
from trainer.drills.sets.standalone import Asked, standing_alone
from trainer.game.rulebook import Rulebook
from trainer.questions.question import Action

_Source = Callable[[int], list[Asked]]
_SURVEYED = 400  # questions of a drill, to learn which kinds it has
_SEEDS_KEPT = 24
_SEEDS_WANTED = 3  # a kind seen less often would be much the same on every paper
_FRESH = 8  # the effort put into new seeds, before a known one is used


def plan(book: Rulebook, skill: str, count: int, rng: Random) -> list[Slot]:
    """Slots spread over the drill's answers, clauses and cases. Empty if it is not offered."""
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
    """Slots spread over the differences between two rulebooks. Empty if no question shows one."""
    found = [kinds for name in differing(old, new) if (kinds := Change(old, new, name).kinds(rng))]
    rng.shuffle(found)
    found.sort(key=lambda kinds: bool(kinds[0].rests_on))  # a short quiz gets the scored ones
    return [next(kinds) for kinds in islice(cycle(map(cycle, found)), count)]


def fill(
    book: Rulebook, slots: Sequence[Slot], rng: Random, old: Rulebook | None = None
) -> list[Asked]:
    """A question for each slot. `old` is the earlier rulebook, for slots from `plan_changes`."""
    spent: set[int] = set()
    return [_question_for(slot, _source(book, slot, old), rng, spent) for slot in slots]


def _drawn(drill: Drill, book: Rulebook, case: str, seed: int) -> list[Asked]:
    return standing_alone(drill.questions(book, seed, case or drill.plan(Random(seed), {})[0]))


def _survey(drill: Drill, book: Rulebook, rng: Random) -> dict[Slot, object]:
    """Each kind of question, and its answer; or, where the answer varies, the kind itself."""
    seeds: dict[Slot, dict[int, Action]] = defaultdict(dict)
    seen = 0
    while seen < _SURVEYED:
        for planned in drill.plan(rng, {}):
            case, seed = "" if drill.case_fixes_the_cards else planned, rng.getrandbits(SEED_BITS)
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


def _source(book: Rulebook, slot: Slot, old: Rulebook | None) -> _Source:
    if slot.change is None:
        return lambda seed: _drawn(DRILLS[slot.skill], book, slot.case, seed)
    assert old, "a slot about a change needs the earlier rulebook"
    change = Change(old, book, slot.change)
    probe = next((each for each in change.probes if each.name == slot.case), change.probes[0])
    return lambda seed: change.questions(probe, seed)


def _question_for(slot: Slot, source: _Source, rng: Random, spent: set[int]) -> Asked:
    """No two come from one episode, where the later would show the answer to the earlier."""
    kind, effort = replace(slot, seeds=()), 0
    known = [seed for seed in rng.sample(slot.seeds, len(slot.seeds)) if seed not in spent]
    seen: list[Asked] = []

    def fresh(until: int) -> Iterator[int]:
        while effort < until:
            yield rng.getrandbits(SEED_BITS)

    for seed in chain(fresh(_FRESH), known, fresh(2 * _FRESH), slot.seeds, fresh(_SURVEYED)):
        run = source(seed)
        if alike := [each for each in run if slot_of(each, slot.case, slot.change) == kind]:
            spent.add(seed)
            return rng.choice(alike)
        seen += run
        effort += DRILLS[slot.skill].effort * (2 if slot.change else 1)
    return _nearest(slot, seen)


def _nearest(slot: Slot, seen: list[Asked]) -> Asked:
    """For a slot planned by another release, whose drill asked something that this one does not."""
    near = min(
        seen, key=lambda q: (bool(q.rests_on) > bool(slot.rests_on), q.clause != slot.clause)
    )
    return replace(near, rests_on=near.rests_on or slot.rests_on)
