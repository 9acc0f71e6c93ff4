"""A question is data: a scene, what can be done in it, and which of those things are right."""

from decimal import Decimal
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from trainer.game.events import Event
from trainer.game.rulings import Note
from trainer.questions.scene import Scene

# A drill says things as notes and events. They are stored as sentences in every language.
Unworded = Note | Event
Said = TypeVar("Said")


class Field(Struct, frozen=True, omit_defaults=True):
    """One thing to specify: a `spot` is tapped on the table, a `position` along the cards."""

    name: str
    kind: Literal["spot", "choice", "amount", "position"]
    options: tuple[str, ...] = ()
    default: str | None = None


class Control(Struct, frozen=True, omit_defaults=True):
    verb: str
    fields: tuple[Field, ...] = ()
    spot: str | None = None  # a tap here does the same as the control's button


class Action(Struct, frozen=True, omit_defaults=True):
    """Among the accepted answers, a field that is left out may have any value."""

    verb: str
    values: tuple[tuple[str, str], ...] = ()


def action(verb: str, **values: object) -> Action:
    return Action(verb, tuple((name, str(value)) for name, value in values.items()))


def numbers(first: int, last: int, step: int = 1) -> tuple[str, ...]:
    return tuple(map(str, range(first, last + 1, step)))


class Facts(Struct, frozen=True, array_like=True):
    """The table as it stood, face-down cards and all, and what is asked of it. Never shown.

    It stays encoded, as only asking the question again has to read it.
    """

    of: Literal["drill", "step", "quiz-step"]
    json: str


class Question(Struct, Generic[Said], frozen=True, omit_defaults=True, kw_only=True):
    skill: str
    clause: str
    case: str | None = None  # what a trainee's record is kept by, within the skill
    scene: Scene
    story: tuple[Said, ...] = ()
    prompt: Said
    controls: tuple[Control, ...]

    accepted: tuple[Action, ...]  # the first is the one to show
    rests_on: tuple[str, ...] = ()
    after: Scene  # once the right thing is done
    solution: Said
    why: Said
    at_stake: Decimal | None = None
    pause: bool = False  # the next scene is a leap, so even a right answer waits to be seen
    facts: Facts | None = None
