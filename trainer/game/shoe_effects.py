"""What making up the shoe, cutting it and burning do to the table, right or wrong."""

from collections.abc import Callable
from typing import Any

from trainer.game import events as ev
from trainer.game.table import Packet, Ritual, Shoe, Table

_RITUAL_AFTER: dict[type[ev.Event], Ritual] = {
    ev.Count: Ritual.WASH,
    ev.Wash: Ritual.SHUFFLE,
    ev.Comb: Ritual.CUT,
    ev.OfferCut: Ritual.CUT,
    ev.Cut: Ritual.MARKER,
}


def _reach(table: Table, part: Ritual) -> None:
    table.shoe.ritual = max(table.shoe.ritual, part)


def _new_shoe(table: Table, event: ev.NewShoe) -> None:
    table.shoe = Shoe(event.decks, Ritual.READY if event.ready else Ritual.HANDOVER, fresh=True)
    table.burned = 0


def _hand_over(table: Table, event: ev.HandOver) -> None:
    table.shoe.holder = event.taker
    if event.taker == "dealer":
        _reach(table, Ritual.COUNT)


def _move_on(table: Table, event: ev.Count | ev.Wash | ev.Comb | ev.OfferCut | ev.Cut) -> None:
    _reach(table, _RITUAL_AFTER[type(event)])


def _fan(table: Table, event: ev.Fan) -> None:
    _reach(table, Ritual.SHUFFLE)
    table.shoe.packets.append(Packet(event.decks))


def _shuffle(table: Table, event: ev.Shuffle) -> None:
    _reach(table, Ritual.SHUFFLE)
    shoe = table.shoe
    if not shoe.packets:
        shoe.packets.append(Packet(shoe.loose_decks))
    shoe.packets[-1].shuffles += event.times or 1


def _decline_cut(table: Table, event: ev.DeclineCut) -> None:
    table.shoe.declined.add(event.seat)


def _authorise(table: Table, event: ev.Authorise) -> None:
    table.shoe.authorised_by = event.by


def _place_marker(table: Table, event: ev.PlaceMarker) -> None:
    _reach(table, Ritual.READY)
    table.shoe.marker = event.distance


def _burn(table: Table, event: ev.Burn) -> None:
    _reach(table, Ritual.READY)
    table.burned += event.count
    table.shoe.drawn += event.count


EFFECTS: dict[type[ev.Event], Callable[[Table, Any], None]] = {
    **dict.fromkeys(_RITUAL_AFTER, _move_on),
    ev.NewShoe: _new_shoe,
    ev.HandOver: _hand_over,
    ev.Fan: _fan,
    ev.Shuffle: _shuffle,
    ev.DeclineCut: _decline_cut,
    ev.Authorise: _authorise,
    ev.PlaceMarker: _place_marker,
    ev.Burn: _burn,
}
