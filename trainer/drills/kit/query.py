"""What a question asks of its table. It is data, so that any rulebook can be asked it later."""

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from msgspec import Struct

from trainer.game import events as ev
from trainer.game import foreign
from trainer.game.assumptions import rests_on
from trainer.game.procedure import due
from trainer.game.rulebook import Rulebook
from trainer.game.settings import Settings
from trainer.game.table import Table
from trainer.questions.grading import can_give
from trainer.questions.question import Action, Control


class Key(Struct, frozen=True):
    accepted: tuple[Action, ...]  # the first is the one to show
    rests_on: tuple[str, ...]

    def within(self, controls: Sequence[Control]) -> "Key | None":
        """None where they give no way to make the answer that is to be shown."""
        possible = tuple(each for each in self.accepted if can_give(controls, each))
        can_be_shown = possible and possible[0] == self.accepted[0]
        return Key(possible, self.rests_on) if can_be_shown else None


class Query(Struct, frozen=True, tag=True, omit_defaults=True):
    """Stored under its class's name, which therefore never changes."""

    @property
    def put_to_the_dealer(self) -> ev.Request | None:
        """The request that it asks for a ruling on, if it does."""
        return None

    def answers(self, table: Table, rules: Settings) -> Iterable[Action]:
        raise NotImplementedError

    def oddities(self, table: Table, rules: Settings) -> Iterator[str]:
        """Reasons why a house with these rules would never put the question."""
        return foreign.on_the_table(table, rules)

    def key(self, table: Table, book: Rulebook) -> Key:
        accepted = (*self.answers(table, book.settings), *self.answers(table, book.letter))
        return Key(
            tuple(dict.fromkeys(accepted)),
            rests_on(book, lambda rules: set(self.answers(table, rules))),
        )


class Fixed(Query, frozen=True):
    """Arithmetic, or something else on which no two houses differ."""

    right: tuple[Action, ...]

    def answers(self, table: Table, rules: Settings) -> Iterable[Action]:
        return self.right


class NextStep(Query, frozen=True):
    """Whatever is due, in the words of a drill's controls. They speak only of `about`."""

    about: ClassVar[tuple[type[ev.Chore], ...]] = ()

    def as_action(self, chore: ev.Chore) -> Action:
        raise NotImplementedError

    def is_about(self, chore: ev.Chore) -> bool:
        return isinstance(chore, self.about)

    def answers(self, table: Table, rules: Settings) -> Iterable[Action]:
        return [self.as_action(step.chore) for step in due(table, rules)]

    def oddities(self, table: Table, rules: Settings) -> Iterator[str]:
        yield from foreign.on_the_table(table, rules)
        yield from foreign.in_the_next_step(table, rules)
        if not all(self.is_about(step.chore) for step in due(table, rules)):
            yield "another-step"
