"""Which places on the drawn table can be tapped, and how an answer is shown on it."""

from collections.abc import Iterable

from msgspec.structs import replace

from trainer.questions.question import Action, Control
from trainer.questions.scene import Scene
from trainer.store.sittings import Item


def tappable(controls: tuple[Control, ...]) -> set[str]:
    fields = (field for control in controls for field in control.fields if field.kind == "spot")
    direct = {control.spot for control in controls if control.spot}
    return direct.union(*(field.options for field in fields))


def _values(actions: Iterable[Action], controls: tuple[Control, ...], kind: str) -> set[str]:
    names = {field.name for control in controls for field in control.fields if field.kind == kind}
    return {value for action in actions for name, value in action.values if name in names}


def marked_spots(item: Item) -> dict[str, set[str]]:
    assert item.answer
    controls = item.question.controls
    right = _values(item.question.accepted, controls, "spot")
    wrong = _values([item.answer.given], controls, "spot") - right
    return {"tappable": set(), "right": right, "wrong": wrong}


def shown_after(item: Item) -> Scene:
    """The table once the right thing is done. A card that was rightly placed stays where it is."""
    assert item.answer
    scene = item.question.after
    placed = _values([item.answer.given], item.question.controls, "position")
    if item.answer.correct and placed and scene.pack:
        return replace(scene, pack=replace(scene.pack, marker=int(placed.pop())))
    return scene
