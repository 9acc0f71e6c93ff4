"""A drill's questions taken out of their episode, each to be asked by itself."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from trainer.game.rulings import Note
from trainer.questions.question import Question, Unworded

Asked = Question[Unworded]
# Said once in an episode, and still needed for the questions that follow.
_STILL_TRUE = (Note("boxes-have-played"), Note("shuffled-and-ready"))


def standing_alone(run: Sequence[Asked]) -> list[Asked]:
    """Those that can be answered from their own scene and story, with what they need carried on."""
    told = tuple(said for said in run[0].story if said in _STILL_TRUE)
    alone = []
    for position, question in enumerate(run):
        if position and not question.story:
            if question.prompt == Note("next-card") and not _has_cards(question):
                continue  # nothing on the table shows whether the burn has been made
            making_up = question.prompt == Note("next-for-the-cards")
            question = replace(question, story=(Note("take-over"),) if making_up else told)
        alone.append(replace(question, pause=True))
    return alone


def _has_cards(question: Question[Any]) -> bool:
    return any(hand.cards for seat in question.scene.seats for hand in seat.hands)


def fair_order(questions: Sequence[Question[Any]], rng: Random) -> list[int]:
    """The questions' positions, shuffled, but with the steps of one procedure in their own order.

    A half-made shoe shows the steps before it, and a remedy shows that a mishap was one.
    """
    order = rng.sample(range(len(questions)), len(questions))
    places = [_place_in_a_procedure(question) for question in questions]
    in_turn: dict[str, list[int]] = defaultdict(list)
    for n in sorted(order, key=places.__getitem__):
        in_turn[places[n][0]].append(n)
    return [in_turn[places[n][0]].pop(0) for n in order]


def _place_in_a_procedure(question: Question[Any]) -> tuple[str, tuple[int, ...]]:
    scene, verb = question.scene, question.accepted[0].verb
    if pack := scene.pack:
        passed_on = (None, "officer", "floor-chief", "dealer").index(pack.holder)
        made_up = pack.decks > 0, len(pack.done), pack.shuffles, passed_on
        return "shoe", (pack.cutting, *made_up, pack.authorised)
    shown = {
        "irregularities": (verb == "remedy",),
        "burn-and-deal": (_has_cards(question), len(scene.bank)),
        "absent": (sum(len(seat.rounds_away) for seat in scene.seats), verb in ("draw", "stand")),
    }
    return question.skill, shown.get(question.skill, ())
