"""Which places on the drawn table can be tapped, and how an answer is shown on it."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from trainer.questions.question import Action, Control
from trainer.questions.scene import Scene
from trainer.store.answers import Item


class View(NamedTuple):
    tappable: set[str]
    right: set[str]
    wrong: set[str]
    calls: list[tuple[str, str | None]]  # "right" or "wrong", and perhaps a verb

    def state(self, spot: str) -> str:
        if spot in self.tappable:
            return "tappable"
        return "right" if spot in self.right else "wrong" if spot in self.wrong else ""


def _values(actions: Iterable[Action], controls: tuple[Control, ...], kind: str) -> set[str]:
    names = {field.name for control in controls for field in control.fields if field.kind == kind}
    return {_place(value) for action in actions for name, value in action.values if name in names}


def _place(target: str) -> str:
    """A hand or a wager is tapped by way of its seat."""
    return target.partition("/")[0]


def asking_view(item: Item, after_a_right_answer: bool) -> View:
    controls = item.question.controls
    spots = {control.spot for control in controls if control.spot}
    for control in controls:
        for field in (each for each in control.fields if each.kind == "spot"):
            spots.update(map(_place, field.options))
    return View(spots, set(), set(), [("right", None)] if after_a_right_answer else [])


def marked_view(item: Item) -> View:
    assert item.answer
    controls, given = item.question.controls, item.answer.given
    right = _values(
        [given] if item.answer.correct else _like_the_first(item.question.accepted),
        controls,
        "spot",
    )
    return View(set(), right, _values([given], controls, "spot") - right, _calls(item))


def _like_the_first(accepted: tuple[Action, ...]) -> list[Action]:
    return [each for each in accepted if each.verb == accepted[0].verb]


def _calls(item: Item) -> list[tuple[str, str | None]]:
    assert item.answer
    given, due = item.answer.given.verb, item.question.accepted[0].verb
    if item.answer.correct:
        return [("right", given)]
    # The right control with a wrong detail is shown by its spots, or on the table itself.
    return [("wrong", given), ("right", due)] if given != due else []


def hand_asked_about(scene: Scene) -> tuple[str, ...]:
    """The cards of the player's hand that is brought forward, if one is."""
    seat = scene.focus or scene.beside
    hands = scene.seats[seat - 1].hands if seat else ()
    if scene.focus_hand:
        hands = hands[scene.focus_hand - 1 : scene.focus_hand]
    return hands[0].cards if len(hands) == 1 else ()


def verbs_only(controls: tuple[Control, ...]) -> tuple[Control, ...]:
    """Without the spots that each can take, which change from step to step and are not drawn."""
    return tuple(
        replace(
            c, fields=tuple(replace(f, options=()) if f.kind == "spot" else f for f in c.fields)
        )
        for c in controls
    )


def shown_after(item: Item) -> Scene:
    """The table once the right thing is done. A card that was rightly placed stays where it is."""
    assert item.answer
    scene = item.question.after
    placed = _values([item.answer.given], item.question.controls, "position")
    if item.answer.correct and placed and scene.pack:
        return replace(scene, pack=replace(scene.pack, marker=int(placed.pop())))
    return scene
