"""The rulebooks that a trainee may be following in place of the house's."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from trainer.drills.changes.contrast import one_reading
from trainer.drills.changes.differences import differing
from trainer.files.clause_wording import clause_of
from trainer.game.clauses import Clause
from trainer.game.misconceptions import Changes, misconceptions
from trainer.game.rulebook import Rulebook
from trainer.game.settings import NAMES, applies, contradictions, listed_values

ANOTHER_HOUSE = "another-house"
# Besides its own clause, those under which a setting's questions are marked.
_ALSO_UNDER: dict[str, tuple[Clause, ...]] = {
    Clause.HANDOVER: (Clause.COUNT, Clause.WASH),
    Clause.COUNT: (Clause.WASH,),
    Clause.WASH: (Clause.SHUFFLE,),
    Clause.SHUFFLE: (Clause.COMB,),
    Clause.COMB: (Clause.SHUFFLE,),
    Clause.LAST_ROUND: (Clause.CUT_DEPTH,),
    Clause.BEHIND: (Clause.BEHIND_AMOUNT,),
    Clause.HOLE_CARD: (Clause.TURN, Clause.INSURANCE, Clause.PEEK),
    Clause.PEEK: (Clause.TURN,),
    Clause.INSURANCE: (Clause.INSURANCE_MISSED,),
    Clause.BURN: (Clause.DEAL_ORDER,),
    Clause.SPLIT_ACES: (Clause.TURN, Clause.SPLIT),
    Clause.TWENTY_ONE: (Clause.TURN,),
    Clause.ABSENT_ROUNDS: (Clause.ABSENT_MAXIMUM,),
    Clause.ODD_AMOUNTS: (Clause.BLACKJACK, Clause.SURRENDER, Clause.SEVENS),
    Clause.BANK_DRAW: (Clause.ACE_TABLE,),
    Clause.RESULT: (Clause.SPLIT_21, Clause.STOP_AND_CALL),
    Clause.BLACKJACK: (Clause.BANK_BLACKJACK,),
    Clause.SPLIT_21: (Clause.BANK_BLACKJACK,),
}


class Suspect(Struct, frozen=True, eq=False):
    name: str  # of a misconception, of the one setting that is changed, or ANOTHER_HOUSE
    settings: tuple[str, ...]  # on which it departs from the house
    book: Rulebook
    clauses: frozenset[str]  # where that may show
    common: bool = False  # worth asking about before any mistake points to it

    @property
    def is_a_house(self) -> bool:
        return self.name == ANOTHER_HOUSE


def suspects(book: Rulebook, houses: Iterable[Rulebook]) -> list[Suspect]:
    others = [each for each in houses if each.id != book.id]
    plain, found = one_reading(book), []
    for name, changes in (*_one_rule_changed(book, others), *misconceptions(book.settings)):
        rules = replace(book.settings, **changes)
        in_force = all(applies(setting, book.settings) for setting in changes)
        if in_force and rules != book.settings and not any(contradictions(rules)):
            suspect = _suspect(name, changes, replace(plain, settings=rules, letter=rules))
            found.append(replace(suspect, common=_is_common(changes, book, others)))
    for other in others:
        settings = [name for name in differing(book, other) if name in NAMES]
        if settings[1:]:
            found.append(_suspect(ANOTHER_HOUSE, settings, one_reading(other)))
    return found


def _one_rule_changed(book: Rulebook, others: list[Rulebook]) -> Iterator[tuple[str, Changes]]:
    """Not an assumed rule: no answer that another reading would change is scored."""
    for name in NAMES:
        if applies(name, book.settings) and not book.assumes(name) and name != "ace_table":
            elsewhere = (getattr(each.settings, name) for each in others)
            for value in dict.fromkeys((*listed_values(name), *elsewhere)):
                yield name, {name: value}


def _is_common(changes: Changes, book: Rulebook, others: list[Rulebook]) -> bool:
    """Any but a count that is more than one out, and that no other house has."""
    name, value = next(iter(changes.items()))
    own = getattr(book.settings, name)
    far = isinstance(value, int) and isinstance(own, int) and abs(value - own) > 1
    return not far or any(getattr(each.settings, name) == value for each in others)


def _suspect(name: str, settings: Iterable[str], book: Rulebook) -> Suspect:
    own = {clause_of(setting) for setting in settings}
    also = (str(each) for clause in own for each in _ALSO_UNDER.get(clause, ()))
    return Suspect(name, tuple(settings), book, frozenset((*own, *also)))
