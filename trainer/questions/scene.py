"""A table as the trainee sees it. A face-down card is not in it at all, so it cannot leak."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Literal

from msgspec import Struct

from trainer.game import events as ev
from trainer.game.money import ZERO, Limits
from trainer.game.table import Hand, Ritual, Table, Wager

FACE_DOWN = ""
_LOOKS: dict[type[ev.Event], str] = {
    ev.Count: "counted",
    ev.Wash: "washed",
    ev.Fan: "fanned",
    ev.Shuffle: "shuffled",
    ev.Comb: "combed",
}
_BETS: dict[type[ev.Event], str] = {
    ev.Bet: "bet",
    ev.ChangeBet: "change",
    ev.BetBehind: "behind",
    ev.BetJackpot: "jackpot",
    ev.Insure: "insure",
}


class Seen(Struct, frozen=True, omit_defaults=True):
    pass


class BetSeen(Seen, frozen=True):
    stake: Decimal
    kind: ev.WagerKind = "hand"
    who: str | None = None
    outcome: ev.Outcome | None = None
    winnings: Decimal = ZERO
    kept: Decimal = ZERO  # of a stake that was taken only in part
    opening: Decimal | None = None  # of a stake that has been doubled


class HandSeen(Seen, frozen=True):
    cards: tuple[str, ...] = ()
    bets: tuple[BetSeen, ...] = ()
    said: ev.Word | None = None


class Speech(Seen, frozen=True):
    """What a player is saying or signalling."""

    seat: int
    code: str
    amount: Decimal | None = None


class SeatSeen(Seen, frozen=True):
    number: int
    holder: Literal["none", "seated", "away"] = "none"
    hands: tuple[HandSeen, ...] = ()
    says: Speech | None = None
    rounds_away: tuple[ev.Outcome, ...] = ()
    set_aside: Decimal = ZERO


class PackSeen(Seen, frozen=True):
    """The cards while the shoe is being made up."""

    decks: int
    size: int
    holder: ev.Staff | None = None
    done: tuple[str, ...] = ()  # in order; the last is how the cards look now
    packets: tuple[int, ...] = ()  # decks in each lot taken so far
    shuffles: int = 0  # of the last lot
    authorised: bool = False
    cutting: bool = False
    cut: int | None = None
    is_cut: bool = False
    marker: int | None = None
    faces_up: bool = False  # of the last fan


class Scene(Seen, frozen=True):
    seats: tuple[SeatSeen, ...]
    limits: Limits
    bank: tuple[str, ...] = ()
    focus: int | None = None  # the seat, or the bank, that is brought forward
    pool: Decimal | None = None
    discards: int = 0
    pack: PackSeen | None = None
    beside: int | None = None  # a seat that is shown larger, with the whole table still in view
    focus_hand: int | None = None  # of a split box
    unpriced: bool = False  # the chips are to be read, so they carry no total
    loose_chips: tuple[tuple[Decimal, int], ...] = ()  # piles pushed to the dealer
    cash: Decimal | None = None
    stray_card: str | None = None  # out of the shoe, and in nobody's hand


def speech_of(request: ev.Event | None) -> Speech | None:
    match request:
        case ev.Play(seat, word):
            return Speech(seat, word, request.amount)
        case ev.Conduct(seat, act):
            return Speech(seat, act)
        case ev.Bet() | ev.ChangeBet() | ev.BetBehind() | ev.BetJackpot() | ev.Insure():
            return Speech(request.seat, _BETS[type(request)], request.amount)
    return None


def scene_of(
    table: Table,
    seats: int,
    past: Sequence[ev.Event] = (),
    focus: int | None = None,
    pack: PackSeen | None = None,
    speech: Speech | None = None,
) -> Scene:
    return Scene(
        seats=tuple(_seat(table, number, past, speech) for number in range(1, seats + 1)),
        limits=table.limits,
        bank=_cards(table.bank),
        focus=focus,
        pool=table.pool,
        discards=table.shoe.drawn - len(table.cards()),
        pack=pack,
    )


def pack_of(table: Table, past: Sequence[ev.Event], cutting: bool) -> PackSeen:
    shoe = table.shoe
    return PackSeen(
        decks=shoe.decks or 0,
        size=shoe.size,
        holder=shoe.holder,
        done=tuple(_LOOKS[type(event)] for event in past if type(event) in _LOOKS),
        packets=tuple(packet.decks for packet in shoe.packets),
        shuffles=shoe.packets[-1].shuffles if shoe.packets else 0,
        authorised=shoe.authorised_by is not None,
        cutting=cutting,
        is_cut=shoe.ritual >= Ritual.MARKER,
        marker=shoe.marker,
        faces_up=any(isinstance(event, ev.Fan) and not event.backs_up for event in past[-1:]),
    )


def _cards(hand: Hand) -> tuple[str, ...]:
    return tuple(FACE_DOWN if n in hand.face_down else str(c) for n, c in enumerate(hand.cards))


def _bet(wager: Wager, void: bool) -> BetSeen:
    won = wager.moved if wager.outcome == "pay" else ZERO
    kept = max(ZERO, wager.stake - wager.moved) if wager.outcome == "take" else ZERO
    opening = wager.opening if wager.added else None
    outcome = None if void and wager.outcome == "push" else wager.outcome
    return BetSeen(wager.stake, wager.kind, wager.who, outcome, won, kept, opening)


def _hand(hand: Hand, chips_left: bool, void: bool) -> HandSeen:
    bets = (_bet(wager, void) for wager in hand.wagers)
    return HandSeen(_cards(hand), () if chips_left else tuple(bets), hand.said)


def _seat(table: Table, number: int, past: Sequence[ev.Event], speech: Speech | None) -> SeatSeen:
    box, absence = table.boxes.get(number), table.away.get(number)
    says = speech if speech and speech.seat == number else None
    if number in table.shoe.declined and table.shoe.ritual < Ritual.READY:
        says = Speech(number, "decline")
    if box is None and absence is None:
        return SeatSeen(number, "seated" if number in table.seated else "none", says=says)
    gone = any(isinstance(e, ev.Forfeit | ev.HandBack) and e.seat == number for e in past[-1:])
    hands = tuple(_hand(hand, gone, table.void) for hand in box.hands) if box else ()
    if absence is None:
        return SeatSeen(number, "away" if box and box.absent else "seated", hands, says)
    on_the_box = box.hands[0].wagers[0].stake + box.hands[0].wagers[0].net if box else ZERO
    return SeatSeen(
        number,
        "seated" if absence.holder_back else "away",
        hands,
        Speech(number, "back") if absence.holder_back else says,
        tuple(absence.outcomes),
        absence.chips - on_the_box,
    )
