"""Making up the shoe: hand-over, count, wash, fan, shuffle and comb; and the burn."""

from collections.abc import Iterable

from trainer.game import events as ev
from trainer.game.cards import SUITS, Card
from trainer.game.clauses import Clause
from trainer.game.rulings import Step, Steps
from trainer.game.settings import Settings
from trainer.game.table import Ritual, Shoe, Table

# In the order in which they first fall due.
MAKING_UP: dict[type[ev.Event], Clause] = {
    ev.HandOver: Clause.HANDOVER,
    ev.Count: Clause.COUNT,
    ev.Wash: Clause.WASH,
    ev.Fan: Clause.SHUFFLE,
    ev.Shuffle: Clause.SHUFFLE,
    ev.Comb: Clause.COMB,
}


def comes_after(chore: ev.Chore, other: ev.Chore) -> bool:
    order = list(MAKING_UP)
    return order.index(type(chore)) > order.index(type(other))


def make_up_due(shoe: Shoe, rules: Settings) -> Steps:
    chore = _next_chore(shoe, rules)
    return (Step(chore, MAKING_UP[type(chore)]),) if chore else ()


def _next_chore(shoe: Shoe, rules: Settings) -> ev.Chore | None:
    if shoe.ritual <= Ritual.HANDOVER and rules.handover:
        if shoe.holder == "floor-chief":
            return ev.HandOver("floor-chief", "dealer")
        return ev.HandOver("officer", "floor-chief")
    if shoe.ritual <= Ritual.COUNT and rules.count_cards:
        return ev.Count()
    if shoe.ritual <= Ritual.WASH and rules.wash:
        return ev.Wash()
    if shoe.ritual > Ritual.SHUFFLE:
        return None
    if chore := _shuffling(shoe, rules):
        return chore
    return ev.Comb(rules.comb_cards, rules.comb_cards) if rules.comb_cards else None


def _shuffling(shoe: Shoe, rules: Settings) -> ev.Fan | ev.Shuffle | None:
    if shoe.packets or not rules.fan_decks:
        done = shoe.packets[-1].shuffles if shoe.packets else 0
        if rules.shuffles == "any":
            if not done:
                return ev.Shuffle(None)
        elif done < rules.shuffles:
            return ev.Shuffle(rules.shuffles - done)
    if shoe.loose_decks > 0 and rules.fan_decks:
        return ev.Fan(min(rules.fan_decks, shoe.loose_decks), rules.fan_backs_up)
    return None


def may_shuffle_again(shoe: Shoe, rules: Settings) -> bool:
    return shoe.ritual is Ritual.SHUFFLE and bool(shoe.packets) and rules.shuffles == "any"


def burn_due(table: Table, rules: Settings) -> Steps:
    occasion = (
        table.shoe.fresh
        or rules.burn_when == "round"
        or (table.new_dealer and rules.burn_when == "shoe-and-dealer")
    )
    if occasion and table.burned < rules.burn_cards:
        return (Step(ev.Burn(rules.burn_cards - table.burned), Clause.BURN),)
    return ()


def tally(seen: dict[str, int], card: Card, copies: int = 1) -> int:
    """Count the card as out of the shoe, and say how many decks its like would take by now."""
    rank = card.rank
    of_the_rank = seen[rank] = seen.get(rank, 0) + copies
    decks = -(-of_the_rank // len(SUITS))
    if card.suit:
        name = rank + card.suit
        alike = seen[name] = seen.get(name, 0) + copies
        return alike if alike > decks else decks
    return decks


def first_surplus(cards: Iterable[Card], decks: int) -> int | None:
    """The position of the first card of which the shoe holds no further copy."""
    seen: dict[str, int] = {}
    for position, card in enumerate(cards):
        if tally(seen, card) > decks:
            return position
    return None
