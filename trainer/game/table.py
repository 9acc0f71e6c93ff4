"""The facts on a table. Nothing here reads a rulebook."""

from collections.abc import Iterator
from decimal import Decimal
from enum import IntEnum

from msgspec import Struct, field

from trainer.game.cards import DECK_SIZE, TWENTY_ONE, Card, Total, total
from trainer.game.events import BANK, Outcome, Settle, Staff, WagerKind, Word
from trainer.game.money import ZERO, Limits

_NO_CARDS = total(())


class Stage(IntEnum):
    """How far the round has got. What was skipped on the way does not fall due again."""

    BETS = 0
    DEAL = 1
    PLAY = 2
    BANK = 3
    SETTLE = 4


class Ritual(IntEnum):
    """The first part of making up the shoe that is not behind us."""

    HANDOVER = 0
    COUNT = 1
    WASH = 2
    SHUFFLE = 3
    CUT = 4
    MARKER = 5
    READY = 6


class Packet(Struct):
    """Decks that are shuffled together."""

    decks: int
    shuffles: int = 0


class Shoe(Struct, omit_defaults=True):
    decks: int | None = None  # unknown when the table is joined mid-shoe
    ritual: Ritual = Ritual.READY
    fresh: bool = False  # no round has been dealt from it
    holder: Staff | None = None
    packets: list[Packet] = field(default_factory=list)
    declined: set[int] = field(default_factory=set)
    authorised_by: Staff | None = None
    marker: int | None = None
    drawn: int = 0

    @property
    def size(self) -> int:
        return (self.decks or 0) * DECK_SIZE

    @property
    def loose_decks(self) -> int:
        return (self.decks or 0) - sum(packet.decks for packet in self.packets)

    @property
    def marker_is_out(self) -> bool:
        return self.marker is not None and self.drawn > self.size - self.marker


class Wager(Struct, omit_defaults=True):
    kind: WagerKind
    who: str | None
    opening: Decimal
    added: Decimal = ZERO  # by a double
    outcome: Outcome | None = None
    moved: Decimal = ZERO  # paid or taken

    @property
    def stake(self) -> Decimal:
        return self.opening + self.added

    @property
    def net(self) -> Decimal:
        """The player's gain so far. A jackpot stake is gone once it is placed."""
        gain = -self.moved if self.outcome == "take" else self.moved
        return gain - self.opening if self.kind == "jackpot" else gain


class Hand(Struct, eq=False, omit_defaults=True):
    seat: int
    number: int = 1
    wagers: list[Wager] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    total: Total = _NO_CARDS
    face_down: set[int] = field(default_factory=set)  # positions in `cards`
    said: Word | None = None  # the last request that was accepted
    wants_card: bool = False
    split: bool = False
    born_of_split: int = 0  # 1 for the hand that the box's first split made, and so on
    insurance_offered: bool = False

    @property
    def blackjack(self) -> bool:
        return self.total.points == TWENTY_ONE and len(self.cards) == 2 and not self.split

    @property
    def is_shown(self) -> bool:
        """It has two cards or more, and all are face up."""
        return len(self.cards) >= 2 and not self.face_down

    @property
    def split_ace(self) -> bool:
        return self.split and bool(self.cards) and self.cards[0].is_ace

    def wager(self, kind: WagerKind, who: str | None = None) -> Wager | None:
        for wager in reversed(self.wagers):  # any earlier one of the kind has been settled
            if wager.kind == kind and wager.who == who:
                return wager
        return None

    def unsettled(self, kind: WagerKind) -> list[Wager]:
        return [wager for wager in self.wagers if wager.kind == kind and wager.outcome is None]


class Box(Struct, eq=False, omit_defaults=True):
    """The jackpot bet, and insurance on the bank's ace, lie with the first hand."""

    seat: int
    hands: list[Hand]
    absent: bool = False
    received: list[Card] = field(default_factory=list)  # in the order dealt, across splits

    def net(self, who: str | None = None) -> Decimal:
        return sum((w.net for hand in self.hands for w in hand.wagers if w.who == who), ZERO)

    @property
    def stakes_settled(self) -> bool:
        return not any(hand.unsettled("hand") for hand in self.hands)

    @property
    def backers(self) -> list[str]:
        return [w.who for w in self.hands[0].wagers if w.kind == "hand" and w.who is not None]


class Absence(Struct):
    chips: Decimal  # all that is the holder's, on the box or set aside
    outcomes: list[Outcome] = field(default_factory=list)  # one for each round played
    holder_back: bool = False


class Table(Struct, omit_defaults=True):
    limits: Limits = Limits()
    pool: Decimal | None = None
    seated: frozenset[int] = frozenset()
    shoe: Shoe = field(default_factory=Shoe)
    away: dict[int, Absence] = field(default_factory=dict)

    stage: Stage = Stage.BETS
    boxes: dict[int, Box] = field(default_factory=dict)  # in seat order
    bank: Hand = field(default_factory=lambda: Hand(BANK))
    latest: Hand | None = None  # the last to get a card or make a request
    burned: int = 0  # since the last round
    new_dealer: bool = False
    peeked: bool = False
    void: bool = False  # so a bet that stands as a push was returned, and is no tie

    def relink(self) -> None:
        """After decoding: JSON holds a copy of the latest hand, and the engine goes by identity."""
        if self.latest:
            self.latest = self.hand(self.latest.seat, self.latest.number)

    def wager_of(self, settle: Settle) -> Wager | None:
        hand = self.hand(settle.seat, settle.hand)
        return hand.wager(settle.wager, settle.who) if hand else None

    def hands(self) -> Iterator[Hand]:
        for box in self.boxes.values():
            yield from box.hands

    def cards(self) -> list[Card]:
        """All that are in a hand, the bank's too."""
        return [card for hand in (self.bank, *self.hands()) for card in hand.cards]

    def hand(self, seat: int, number: int = 1) -> Hand | None:
        if seat in self.boxes:
            hands = self.boxes[seat].hands
            return hands[number - 1] if 0 < number <= len(hands) else None
        return self.bank if seat == BANK else None
