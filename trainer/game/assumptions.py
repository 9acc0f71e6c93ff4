"""Whether a verdict rests on an assumption: ask the same question under another setting."""

from collections.abc import Callable
from typing import cast

from msgspec.structs import replace

from trainer.game.rulebook import Rulebook
from trainer.game.settings import Settings, listed_values


class _Watched:
    """Stands in for the settings, and notes which are read: no other can change the verdict."""

    def __init__(self, rules: Settings) -> None:
        self._rules = rules
        self.read: set[str] = set()

    def __getattr__(self, name: str) -> object:
        self.read.add(name)
        return getattr(self._rules, name)


def rests_on(book: Rulebook, verdict: Callable[[Settings], object]) -> tuple[str, ...]:
    """The unconfirmed settings of which another listed value would change the verdict."""
    watched = _Watched(book.settings)
    given = verdict(cast(Settings, watched))
    return tuple(
        name
        for name in sorted(watched.read)
        if book.assumes(name)
        and any(
            verdict(replace(book.settings, **{name: value})) != given
            for value in listed_values(name)
        )
    )


def readings(book: Rulebook) -> list[Settings]:
    """The settings, then the others under which a step is accepted as well.

    While the settling order is only assumed, any order is. Resting a question on it instead would
    leave nearly every payment unscored.
    """
    found = [book.settings, book.letter]
    if book.assumes("settling_order"):
        found.append(replace(book.settings, settling_order="any"))
    return found
