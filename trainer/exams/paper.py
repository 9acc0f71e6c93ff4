"""One trainee's paper: the written questions, then those at the table, then the rounds."""

from collections.abc import Callable, Iterator
from itertools import groupby
from random import Random
from typing import Literal

from msgspec import Struct

from trainer.drills.sets.papers import fill
from trainer.drills.sets.slots import Slot
from trainer.drills.sets.standalone import fair_order
from trainer.exams.draft import Audition, Changes
from trainer.exams.edition import Banked, Edition, Section
from trainer.game.rulebook import Rulebook, Text
from trainer.questions.question import Question
from trainer.questions.written import Written, dealt
from trainer.shift.state import Options
from trainer.words.changes import worded_against

Place = Literal["written", "questions", "rounds"]


class Entry(Struct, frozen=True, omit_defaults=True):
    place: Place
    number: int  # within its place
    source: str  # the same on every paper of an edition that has this question, or its like
    weight: int
    must_pass: bool
    author_id: int | None = None  # none for a question that the engine made
    written: Written | None = None


Paper = tuple[Entry, ...]


class Drawn(Struct, frozen=True):
    paper: Paper
    questions: list[Question[Text]]
    table: Options | None


class Source(Struct, frozen=True):
    """A question of an edition, or the place of one that is made afresh for each paper."""

    id: str
    section: Section
    banked: Banked | None = None
    slot: Slot | None = None
    step: Question[Text] | None = None
    round: int | None = None


def source_of_written(question_id: int) -> str:
    return f"written-{question_id}"


def sources(edition: Edition) -> list[Source]:
    found = []
    for at, section in enumerate(edition.sections, start=1):
        found += [Source(source_of_written(b.id), section, banked=b) for b in section.pool]
        found += [Source(f"slot-{at}-{n}", section, slot=s) for n, s in enumerate(section.slots)]
        found += [Source(f"step-{at}-{n}", section, step=s) for n, s in enumerate(section.steps)]
        rounds = range(1, section.part.count + 1) if isinstance(section.part, Audition) else ()
        found += [Source(f"round-{n}", section, round=n) for n in rounds]
    return found


def shared_sources(one: Edition, other: Edition) -> set[str]:
    """The questions that are in both, unchanged."""
    before = {each.id: (each.banked, each.slot, each.step) for each in sources(one)}
    return {s.id for s in sources(other) if before.get(s.id) == (s.banked, s.slot, s.step)}


def draw(edition: Edition, books: Callable[[int], Rulebook], rng: Random) -> Drawn:
    """`books` gives a rulebook by its version's id."""
    every = sources(edition)
    asked = _generated([each for each in every if each.slot], edition, books, rng)
    asked += [(each, each.step) for each in every if each.step]
    paper = [
        *_written([each for each in every if each.banked], rng),
        *(_entry("questions", n, source) for n, (source, _) in enumerate(asked, start=1)),
        *(_entry("rounds", each.round, each) for each in every if each.round),
    ]
    auditions = (part for part in edition.draft.parts if isinstance(part, Audition))
    tables = (Options("audition", a.players, True, frozenset({"shoe"}), a.count) for a in auditions)
    return Drawn(tuple(paper), [question for _, question in asked], next(tables, None))


def _entry(place: Place, number: int, source: Source, written: Written | None = None) -> Entry:
    part, author_id = source.section.part, (source.banked or source.section).author_id
    return Entry(place, number, source.id, part.weight, part.must_pass, author_id, written)


def _written(pooled: list[Source], rng: Random) -> Iterator[Entry]:
    taken: set[str] = set()
    for part, pool in groupby(pooled, lambda source: source.section.part):
        for source in rng.sample([each for each in pool if each.id not in taken], part.count):
            assert source.banked
            taken.add(source.id)
            yield _entry("written", len(taken), source, dealt(source.banked.question, rng))


def _generated(
    slotted: list[Source], edition: Edition, books: Callable[[int], Rulebook], rng: Random
) -> list[tuple[Source, Question[Text]]]:
    questions = []
    for section in edition.sections:
        old = books(section.part.old_version_id) if isinstance(section.part, Changes) else None
        drawn = fill(books(edition.book_version_id), section.slots, rng, old)
        questions += [worded_against(old, question) for question in drawn]
    return [(slotted[n], questions[n]) for n in fair_order(questions, rng)]
