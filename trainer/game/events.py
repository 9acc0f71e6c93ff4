"""What can happen at a table. Hands are numbered from 1; `who` is a backer, or None for the holder.

A step that the engine calls for leaves open (None, or empty) whatever the rules leave open, such
as which card comes out of the shoe.
"""

from decimal import Decimal
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Literal, TypeAlias

from msgspec import Struct

from trainer.game.cards import Card
from trainer.game.money import Limits

BANK = 0
Staff = Literal["officer", "floor-chief", "dealer", "management"]
Word = Literal["hit", "stand", "double", "split", "surrender", "even-money"]
WagerKind = Literal["hand", "insurance", "jackpot"]
Outcome = Literal["pay", "take", "push"]
Act = Literal["touch", "appeal", "advise"]


class Event(Struct, frozen=True, tag=True):
    pass


class Circumstance(Event, frozen=True):
    """Something that simply is so; nobody can object to it."""


class Request(Event, frozen=True):
    """What a player asks for or does, and the dealer may have to refuse."""


class Chore(Event, frozen=True):
    """What the dealer or other staff do."""


class SetLimits(Circumstance, frozen=True):
    limits: Limits


class SetPool(Circumstance, frozen=True):
    amount: Decimal


class TakeSeats(Circumstance, frozen=True):
    seats: frozenset[int]


class ChangeDealer(Circumstance, frozen=True):
    pass


class DeclineCut(Circumstance, frozen=True):
    seat: int


class ShoeRunsOut(Circumstance, frozen=True):
    """In mid-round. The supervisor voids the round, or has it finished from the discards."""

    void: bool


class Cut(Request, frozen=True):
    by: int | Staff
    depth: int  # in cards


class Bet(Request, frozen=True):
    seat: int
    amount: Decimal
    absent: bool = False
    spoken: bool = False


class ChangeBet(Request, frozen=True):
    seat: int
    amount: Decimal  # zero takes the bet back


class BetBehind(Request, frozen=True):
    seat: int
    who: str  # a name, or the number of the backer's own seat
    amount: Decimal
    consent: bool = True


class BetJackpot(Request, frozen=True):
    seat: int
    amount: Decimal


class Insure(Request, frozen=True):
    seat: int
    amount: Decimal
    hand: int = 1
    who: str | None = None


class Play(Request, frozen=True):
    seat: int
    word: Word
    hand: int = 1
    amount: Decimal | None = None  # of a double that is not for the full stake
    who: str | None = None


class Conduct(Request, frozen=True):
    seat: int
    act: Act


class ComeBack(Request, frozen=True):
    seat: int


class NewShoe(Chore, frozen=True):
    decks: int
    ready: bool = False  # made up out of sight, so only the burn is left


class HandOver(Chore, frozen=True):
    giver: Staff
    taker: Staff


class Count(Chore, frozen=True):
    pass


class Wash(Chore, frozen=True):
    pass


class Fan(Chore, frozen=True):
    decks: int
    backs_up: bool


class Shuffle(Chore, frozen=True):
    times: int | None


class Comb(Chore, frozen=True):
    one_way: int
    other_way: int


class OfferCut(Chore, frozen=True):
    to: int | Staff


class Authorise(Chore, frozen=True):
    by: Staff


class PlaceMarker(Chore, frozen=True):
    distance: int | None  # cards between the last-round card and the cut plate


class Burn(Chore, frozen=True):
    count: int
    to: str = "discards"
    cards: tuple[Card, ...] = ()


class Deal(Chore, frozen=True):
    seat: int
    hand: int = 1
    down: bool = False
    card: Card | None = None


class OfferInsurance(Chore, frozen=True):
    seat: int | None = None  # None: to the whole table
    hand: int = 1


class Peek(Chore, frozen=True):
    pass


class Ask(Chore, frozen=True):
    seat: int
    hand: int = 1


class Reveal(Chore, frozen=True):
    seat: int
    hand: int = 1


class Stop(Chore, frozen=True):
    """The dealer draws no more for the bank, or for an absent holder."""

    seat: int
    bust: bool = False


class Settle(Chore, frozen=True):
    seat: int
    outcome: Outcome
    amount: Decimal | None  # winnings paid or stake taken; None where a suit or the pool is unknown
    hand: int = 1
    who: str | None = None
    wager: WagerKind = "hand"


class Ride(Chore, frozen=True):
    seat: int
    amount: Decimal


class Forfeit(Chore, frozen=True):
    seat: int
    amount: Decimal


class HandBack(Chore, frozen=True):
    seat: int
    amount: Decimal


class Clear(Chore, frozen=True):
    """The cards go to the discards, and the round is over."""


# For a stored field: the decoder has to be told every kind.
if TYPE_CHECKING:
    AnyEvent: TypeAlias = Event
    AnyRequest: TypeAlias = Request
else:
    AnyRequest = reduce(or_, Request.__subclasses__())
    AnyEvent = reduce(or_, Chore.__subclasses__() + Circumstance.__subclasses__(), AnyRequest)
