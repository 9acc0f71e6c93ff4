"""A rulebook being changed: what each change does to its bases, its letter and its wording."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from trainer.files.clause_wording import clause_texts, placeholders, settings_of
from trainer.game.rulebook import Rulebook, Text
from trainer.game.settings import NAMES, Settings, applies, can_be_set, listed_values

# Those that decide the most rounds, or the most money.
_WEIGHTIEST = (
    "blackjack_pays",
    "bank_draws_soft_17",
    "decks",
    "hole_card",
    "peek",
    "double_on",
    "double_after_split",
    "split_aces_one_card",
    "surrender",
    "insurance",
    "odd_amounts",
    "settling_order",
    "burn_cards",
    "even_money",
    "split_by",
    "most_hands",
    "resplit_aces",
    "bank_blackjack_takes_doubles",
    "bank_blackjack_takes_splits",
)
BY_WEIGHT = tuple(
    sorted(dict.fromkeys((*_WEIGHTIEST, *NAMES)), key=lambda name: len(listed_values(name)) == 1)
)


class Draft(Struct, frozen=True):
    book: Rulebook
    origin: int | None = None  # the id of the version that it started from
    flagged: tuple[str, ...] = ()  # reworded clauses whose settings have changed since

    def becoming(self, book: Rulebook) -> "Draft":
        """A flag stays, or is raised, for as long as the clause's wording is what it was."""
        flagged = tuple(
            clause
            for clause, text in book.reworded.items()
            if clause in book.clauses
            and text == self.book.reworded.get(clause)
            and (
                clause in self.flagged
                or _read_by(clause, text, book.settings)
                != _read_by(clause, text, self.book.settings)
            )
        )
        return replace(self, book=book, flagged=flagged)

    def confirming(self, values: Mapping[str, object]) -> "Draft":
        return self.becoming(confirmed(self.book, values))

    def rewording(self, clause: str, text: Text | None) -> "Draft":
        """None, or the stock sentences themselves, go back to wording that follows the settings."""
        rules, own = self.book.settings, {**self.book.reworded, clause: text}
        stock = stock_wording(clause, rules)
        reworded = {
            each: said for each, said in own.items() if said and (each, said) != (clause, stock)
        }
        book = replace(self.book, reworded=reworded, clauses=clause_texts(rules, reworded))
        return replace(self, book=book, flagged=tuple(c for c in self.flagged if c != clause))


def confirmed(book: Rulebook, values: Mapping[str, object]) -> Rulebook:
    """The book with these values as the house's own. Details that they bring in are assumed."""
    before = book.settings
    wanted = replace(before, **values)
    values = {name: value for name, value in values.items() if can_be_set(name, wanted)}
    rules, basis = replace(before, **values), dict(book.basis)
    for name in NAMES:
        if not can_be_set(name, before) and can_be_set(name, rules):
            basis[name] = "assumed"
        if name in values and (basis[name] == "assumed" or values[name] != getattr(before, name)):
            basis[name] = "confirmed"
    letter = {name: getattr(book.letter, name) for name in NAMES if basis[name] == "assumed"}
    return replace(
        book,
        settings=rules,
        basis=basis,
        letter=replace(rules, **letter),
        clauses=clause_texts(rules, book.reworded),
    )


def assumptions(book: Rulebook) -> list[str]:
    """What the house has yet to confirm, the weightiest first."""
    return [name for name in BY_WEIGHT if book.assumes(name) and applies(name, book.settings)]


def stock_wording(clause: str, rules: Settings) -> Text:
    return clause_texts(rules, {})[clause].whole


def _read_by(clause: str, text: Text, rules: Settings) -> dict[str, object]:
    names = (*settings_of(clause), *placeholders(text.en + text.es))
    return {name: getattr(rules, name) for name in names if applies(name, rules)}
