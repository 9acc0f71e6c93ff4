"""A scripted table: the cards in shoe order, the bets, and what each player asks for."""

from decimal import Decimal

from msgspec import Struct

from trainer.game.cards import Card
from trainer.game.events import Act, Conduct, Play, Request, Word
from trainer.game.money import Limits
from trainer.game.rulebook import Rulebook, Text
from trainer.game.rulings import Note


class Backer(Struct, frozen=True):
    who: str
    bet: Decimal
    insurance: Decimal | None = None
    consent: bool = True


class Asked(Struct, frozen=True):
    word: Word | Act
    amount: Decimal | None = None

    def put_by(self, seat: int, hand: int) -> Request:
        if self.word in ("touch", "appeal", "advise"):
            return Conduct(seat, self.word)
        return Play(seat, self.word, hand, self.amount)


class ScriptedBox(Struct, frozen=True):
    seat: int
    bet: Decimal
    plays: tuple[Asked, ...] = ()
    insurance: Decimal | None = None
    split_insurance: Decimal | None = None
    even_money: bool = False
    jackpot: bool = False
    behind: tuple[Backer, ...] = ()
    absent: bool = False
    spoken: bool = False
    late_bet: Decimal | None = None


class ScriptedRound(Struct, frozen=True):
    boxes: tuple[ScriptedBox, ...] = ()
    pool: Decimal | None = None
    new_dealer: bool = False
    ask: tuple[str, ...] = ()  # the steps to ask a trainee about, by name


class ScriptedRitual(Struct, frozen=True):
    cuts: tuple[int, ...]  # the depth of each attempt
    marker: int
    decline: frozenset[int] = frozenset()


class Situation(Struct, frozen=True):
    book: Rulebook
    limits: Limits
    shoe: tuple[Card, ...]
    rounds: tuple[ScriptedRound, ...]
    ritual: ScriptedRitual | None = None
    title: Text = Text("", "")
    note: Text = Text("", "")


class BrokenScriptError(Exception):
    def __init__(self, cause: Note, round_number: int | None, seat: int | None = None) -> None:
        super().__init__(cause, round_number, seat)
        self.cause, self.round_number, self.seat = cause, round_number, seat
