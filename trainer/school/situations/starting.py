"""Begin a situation from a generated drill, or from a round that somebody dealt."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec import Struct

from trainer.drills import DRILLS, offered
from trainer.drills.kit import facts as drill_facts
from trainer.drills.kit.drill import Drill
from trainer.game import events as ev
from trainer.game.rulebook import Rulebook
from trainer.play.builder.layout import Layout
from trainer.play.builder.retracing import Glimpse, carries_over, retraced
from trainer.questions.question import Question
from trainer.school import RefusedError, School, records
from trainer.school.situations import shelf
from trainer.shift import facts
from trainer.store import answers
from trainer.store.people import Person
from trainer.store.sittings import TABLE
from trainer.store.situations import Caption
from trainer.words.labels import SKILLS
from trainer.words.language import later
from trainer.words.questions import in_both_languages

_WAGERS: dict[str, ev.WagerKind] = {"sevens": "jackpot", "insurance": "insurance"}
_TRIES = 20
_MOST_ROUNDS = 8


def drills_of(book: Rulebook) -> list[Drill]:
    return [drill for drill in offered(book) if drill.can_be_scripted]


def _glimpse(question: Question[Any], tick: bool) -> Glimpse | None:
    if question.facts is None:
        return None
    if question.facts.of != "drill":
        shift = facts.opened(question.facts).shift
        return Glimpse(shift.table, next(iter(shift.waiting), None), tick)
    if not DRILLS[question.skill].can_be_scripted:
        return None
    kept = drill_facts.opened(question.facts)
    return Glimpse(kept.table, kept.query.put_to_the_dealer, tick, _WAGERS.get(question.skill))


def _glimpses(questions: Sequence[tuple[Question[Any], bool]]) -> list[Glimpse]:
    return list(filter(None, (_glimpse(*each) for each in questions)))


def layout_of_questions(questions: Sequence[Question[Any]], book: Rulebook, rng: Random) -> Layout:
    return retraced(_glimpses([(question, True) for question in questions]), book, rng)


def layout_from_drill(drill: Drill, book: Rulebook, rng: Random) -> Layout:
    """A script cannot ask out of turn, as some of a drill's players do. Those are passed over."""
    for _ in range(_TRIES):
        questions = drill.questions(book, rng.getrandbits(64), rng.choice(drill.plan(rng, {})))
        layout = layout_of_questions(questions, book, rng)
        if layout.ticks:
            break
    return layout


def from_drill(
    school: School, author: Person, house: str, skill: str, rng: Random, form_key: str | None
) -> int:
    book = school.book(house)
    drill = next((each for each in drills_of(book) if each.skill == skill), None)
    if drill is None:
        raise RefusedError(later("That house does not have that drill. Choose another."))
    title = in_both_languages(lambda lang: lang.say(SKILLS[skill]))
    layout = layout_from_drill(drill, book, rng)
    return shelf.begin(school, author, house, layout, Caption(title), form_key)


class Offer(Struct, frozen=True):
    record: records.Record
    layout: Layout


def offer(school: School, viewer: Person, sitting_id: int, number: int) -> Offer:
    """The round of that answer, under the house's rules of today, with that step ticked."""
    record = records.replay(school, viewer, sitting_id, number)
    episode, glimpses = record.items[0].episode, list[Glimpse]()
    for earlier in range(episode, max(0, episode - _MOST_ROUNDS), -1):
        numbers = [mark.number for mark in record.marks if mark.episode == earlier]
        with school.db.reading() as db:
            items = answers.items_of(db, sitting_id, min(numbers, default=0), max([0, *numbers]))
        seen = _glimpses([(item.question, item.number == number) for item in items if item.answer])
        glimpses = seen + glimpses
        if record.sitting.activity != TABLE or not any(map(carries_over, seen)):
            break
    if not any(glimpse.tick for glimpse in glimpses):
        raise RefusedError(later("This answer was not about a round that can be laid out."))
    # Seeded by the answer, so that what is made is what was shown.
    rng = Random(f"{sitting_id}/{number}")
    return Offer(record, retraced(glimpses, school.book(record.book.id), rng))


def from_replay(
    school: School, author: Person, sitting_id: int, number: int, form_key: str | None
) -> int:
    found = offer(school, author, sitting_id, number)
    return shelf.begin(school, author, found.record.book.id, found.layout, Caption(), form_key)
