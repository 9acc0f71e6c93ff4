"""A drill's questions taken out of their episode, each to be asked by itself."""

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


def _has_cards(question: Asked) -> bool:
    return any(hand.cards for seat in question.scene.seats for hand in seat.hands)


def fair_order(questions: Sequence[Question[Any]], rng: Random) -> list[int]:
    """The questions' positions, shuffled, except that none shows the answer to a later one.

    A half-made shoe shows the steps before it, and a remedy shows that a mishap was one.
    """
    order = rng.sample(range(len(questions)), len(questions))
    ranks = {n: rank for n in order if (rank := _how_much_it_shows(questions[n]))}
    in_turn = iter(sorted(ranks, key=ranks.__getitem__))
    return [next(in_turn) if n in ranks else n for n in order]


def _how_much_it_shows(question: Question[Any]) -> tuple[int, ...]:
    if question.skill == "irregularities":
        return (question.accepted[0].verb == "remedy",)
    if not (pack := question.scene.pack):
        return ()
    passed_on = (None, "officer", "floor-chief", "dealer").index(pack.holder)
    return pack.cutting, pack.decks > 0, len(pack.done), pack.shuffles, passed_on, pack.authorised
