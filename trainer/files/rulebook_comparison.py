"""Where two rulebooks differ."""

from msgspec import Struct

from trainer.game.clauses import Clause
from trainer.game.money import Limits
from trainer.game.rulebook import Rulebook
from trainer.game.settings import NAMES, can_be_set


class Comparison(Struct, frozen=True):
    old: Rulebook
    new: Rulebook
    about: list[str]  # of `name`, `summary`, `chips` and `pace`
    limits: list[str]
    settings: list[str]  # with another value, or which only one of the two has
    bases: list[str]  # with the same value, on another basis
    wording: list[str]  # clauses that read differently, where either house words them itself

    def __bool__(self) -> bool:
        return any((self.about, self.limits, self.settings, self.bases, self.wording))

    @property
    def only_confirms(self) -> bool:
        """Whether each change of basis ends an assumption."""
        return all(self.old.assumes(name) and not self.new.assumes(name) for name in self.bases)


def compare(old: Rulebook, new: Rulebook) -> Comparison:
    def differing(names: tuple[str, ...], one: object, other: object) -> list[str]:
        return [name for name in names if getattr(one, name) != getattr(other, name)]

    was, now = _in_force(old), _in_force(new)
    return Comparison(
        old,
        new,
        differing(("name", "summary", "chips", "pace"), old, new),
        [
            key
            for key in differing(Limits.__struct_fields__, old.limits, new.limits)
            if key != "jackpot_stake" or old.settings.jackpot or new.settings.jackpot
        ],
        [name for name in NAMES if was.get(name) != now.get(name)],
        [n for n in was if was[n] == now.get(n) and old.basis[n] != new.basis[n]],
        [
            clause.value
            for clause in Clause
            if (clause in old.reworded or clause in new.reworded)
            and old.clauses.get(clause) != new.clauses.get(clause)
        ],
    )


def _in_force(book: Rulebook) -> dict[str, object]:
    return {name: getattr(book.settings, name) for name in NAMES if can_be_set(name, book.settings)}
