"""Each kind of wrong step that a dealer might make where `event` was the right one.

A slip only proposes. `plant` keeps those to which the engine objects.
"""

from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import replace

from trainer.audit.findings import Code
from trainer.game import bank, cut, dealing, insurance
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.money import ZERO
from trainer.game.procedure import due
from trainer.game.settings import Settings
from trainer.game.table import Stage, Table


class Spot(NamedTuple):
    table: Table
    rules: Settings
    event: ev.Event

    @property
    def unit(self) -> Decimal:
        return self.table.limits.min or Decimal(5)

    @property
    def clause(self) -> Clause | None:
        return next((step.clause for step in due(self.table, self.rules)), None)

    @property
    def bets_close(self) -> bool:
        return isinstance(self.event, ev.Deal) and self.table.stage is Stage.BETS

    @property
    def in_the_opening(self) -> bool:
        opening = self.table.stage <= Stage.DEAL and dealing.due(self.table, self.rules)
        return isinstance(self.event, ev.Deal) and bool(opening)


Slips = Iterator[ev.Event]
KINDS: dict[str, tuple[Callable[[Spot], Slips], frozenset[Code]]] = {}


def _kind(name: str, *codes: Code) -> Callable[[Callable[[Spot], Slips]], None]:
    """The codes are those by which an audit may name it."""

    def listed(slips: Callable[[Spot], Slips]) -> None:
        KINDS[name] = slips, frozenset(codes)

    return listed


@_kind("ritual", Code.WRONG_RITUAL)
def _ritual(at: Spot) -> Slips:
    match at.event:
        case ev.Count() if at.rules.handover:
            yield ev.Wash() if at.rules.wash else ev.Comb(1, 1)
        case ev.Fan(decks, backs_up):
            yield ev.Fan(decks, not backs_up)
        case ev.Shuffle(int(times)):
            yield ev.Shuffle(times + 1)
        case ev.Comb(cards):
            yield ev.Comb(cards + 1, cards + 1)


@_kind("cut", Code.WRONG_CUT)
def _cut(at: Spot) -> Slips:
    match at.event:
        case ev.Cut(by):
            yield ev.Cut(by, cut.least_depth(at.rules) * 2 // 3)
        case ev.PlaceMarker():
            yield ev.PlaceMarker(cut.least_distance(at.rules) * 2 // 3)
        case ev.OfferCut(int()):
            yield from map(ev.OfferCut, sorted(at.table.seated - at.table.shoe.declined))
        case ev.Authorise() if at.table.seated:
            yield ev.OfferCut("floor-chief")


@_kind("no-burn", Code.MISSED_BURN)
def _no_burn(at: Spot) -> Slips:
    if isinstance(at.event, ev.Burn):
        yield at.event  # to be left out


@_kind("extra-burn", Code.EXTRA_BURN)
def _extra_burn(at: Spot) -> Slips:
    if isinstance(at.event, ev.Deal):
        yield ev.Burn(1)


@_kind("bet-outside-limits", Code.BET_ACCEPTED)
def _bet_outside_limits(at: Spot) -> Slips:
    if isinstance(at.event, ev.Bet):
        limits = at.table.limits
        yield replace(at.event, amount=(limits.max or ZERO) + at.unit)
        if limits.chip and at.unit > limits.chip:
            yield replace(at.event, amount=at.unit - limits.chip)


@_kind("forbidden-side-bet", Code.BET_ACCEPTED)
def _forbidden_side_bet(at: Spot) -> Slips:
    if at.bets_close:
        for seat in at.table.boxes:
            yield ev.BetBehind(seat, "Dora", at.table.limits.max or at.unit)
            if not at.table.boxes[seat].hands[0].wager("jackpot"):
                yield ev.BetJackpot(seat, at.unit)


@_kind("late-bet", Code.BET_ACCEPTED)
def _late_bet(at: Spot) -> Slips:
    if isinstance(at.event, ev.Ask) and len(at.table.boxes[at.event.seat].received) == 2:
        stake = at.table.boxes[at.event.seat].hands[0].wagers[0].opening
        yield ev.ChangeBet(at.event.seat, stake + at.unit)


@_kind("forbidden-insurance", Code.BET_ACCEPTED)
def _forbidden_insurance(at: Spot) -> Slips:
    if isinstance(at.event, ev.Insure):
        yield replace(at.event, amount=at.event.amount * 2 + at.unit)
    # An absent box's stand closes insurance, but has no row to show it.
    elif isinstance(at.event, ev.Ask) and not (at.table.peeked or at.table.away):
        hand = at.table.boxes[at.event.seat].hands[0]
        amount = insurance.in_full(at.table, at.rules, hand.wagers[0].opening)
        if amount and not hand.wager("insurance"):
            yield ev.Insure(hand.seat, amount)


def _asks_for(word: ev.Word) -> Callable[[Spot], Slips]:
    def slips(at: Spot) -> Slips:
        if isinstance(at.event, ev.Ask):
            hand = at.table.boxes[at.event.seat].hands[at.event.hand - 1]
            if word != "split" or len(hand.cards) == 2:
                yield ev.Play(hand.seat, word, hand.number)
            if word == "double":
                yield ev.Play(hand.seat, word, hand.number, hand.wagers[0].opening * 2)
                if less := insurance.in_full(at.table, at.rules, hand.wagers[0].opening):
                    yield ev.Play(hand.seat, word, hand.number, less)

    return slips


for _word in ("hit", "stand", "double", "split", "surrender"):
    _kind(f"forbidden-{_word}", Code.REQUEST_ACCEPTED)(_asks_for(_word))


@_kind("forbidden-even-money", Code.REQUEST_ACCEPTED)
def _forbidden_even_money(at: Spot) -> Slips:
    if isinstance(at.event, ev.Ask) and at.table.stage is Stage.DEAL:
        for hand in at.table.hands():
            if hand.blackjack and not (hand.said or at.table.boxes[hand.seat].absent):
                yield ev.Play(hand.seat, "even-money")


@_kind("card-out-of-order", Code.CARD_OUT_OF_ORDER)
def _card_out_of_order(at: Spot) -> Slips:
    if at.in_the_opening and isinstance(at.event, ev.Deal) and at.event.seat != ev.BANK:
        held = len(at.table.boxes[at.event.seat].received)
        yield from (ev.Deal(s) for s, box in at.table.boxes.items() if len(box.received) == held)
        if not at.table.bank.cards:
            yield ev.Deal(ev.BANK)


@_kind("wrong-facing", Code.WRONG_FACING)
def _wrong_facing(at: Spot) -> Slips:
    if isinstance(at.event, ev.Deal) and (at.event.down or at.clause is Clause.DOUBLE):
        yield replace(at.event, down=not at.event.down)


@_kind("card-not-due", Code.CARD_NOT_DUE)
def _card_not_due(at: Spot) -> Slips:
    if isinstance(at.event, ev.Stop) and at.event.seat != ev.BANK:
        yield ev.Deal(at.event.seat)
    hand = at.table.latest
    if hand and hand.said in ("stand", "double") and not (hand.wants_card or hand.total.bust):
        yield ev.Deal(hand.seat, hand.number)


@_kind("hand-passed-over", Code.HAND_PASSED_OVER, Code.TURNED_EARLY)
def _hand_passed_over(at: Spot) -> Slips:
    in_turn = isinstance(at.event, ev.Ask) or at.clause is Clause.ABSENT_PLAY
    if in_turn and isinstance(at.event, ev.Ask | ev.Deal):
        yield from [ev.Stop(at.event.seat)] * (len(at.table.boxes[at.event.seat].hands) == 1)


@_kind("hole-card-shown", Code.TURNED_EARLY, Code.HAND_PASSED_OVER)
def _hole_card_shown(at: Spot) -> Slips:
    if isinstance(at.event, ev.Ask) and at.table.bank.face_down:
        yield ev.Reveal(ev.BANK)


@_kind("needless-peek", Code.WRONG_PEEK)
def _needless_peek(at: Spot) -> Slips:
    if isinstance(at.event, ev.Ask) and at.table.stage is Stage.DEAL and at.table.bank.face_down:
        yield ev.Peek()


@_kind("no-peek", Code.MISSED_PEEK)
def _no_peek(at: Spot) -> Slips:
    """It shows only where it would have found a blackjack, and a hand plays."""
    if isinstance(at.event, ev.Peek) and at.table.bank.blackjack:
        for step in due(replace(at.table, stage=Stage.PLAY), at.rules):
            if isinstance(step.chore, ev.Ask):
                yield step.chore


@_kind("bank-overdraws", Code.BANK_OVERDREW)
def _bank_overdraws(at: Spot) -> Slips:
    if at.event == ev.Stop(ev.BANK) and not at.table.bank.blackjack:
        yield ev.Deal(ev.BANK)


@_kind("bank-stops-short", Code.BANK_STOPPED_SHORT)
def _bank_stops_short(at: Spot) -> Slips:
    drawing = at.clause in (Clause.BANK_DRAW, Clause.ACE_TABLE) and at.table.bank.cards[1:]
    if isinstance(at.event, ev.Deal) and drawing and any(map(bank.in_play, at.table.hands())):
        yield ev.Stop(ev.BANK)


@_kind("wrong-amount", Code.WRONG_PAYMENT)
def _wrong_amount(at: Spot) -> Slips:
    done = at.event
    if isinstance(done, ev.Settle) and done.amount and (wager := at.table.wager_of(done)):
        amounts = (wager.stake, wager.opening, wager.stake * 2, done.amount + at.unit)
        yield from (replace(done, amount=each) for each in amounts)


@_kind("wrong-outcome", Code.WRONG_PAYMENT)
def _wrong_outcome(at: Spot) -> Slips:
    if isinstance(done := at.event, ev.Settle) and (wager := at.table.wager_of(done)):
        for outcome in ("pay", "take", "push"):
            if outcome != done.outcome:
                yield replace(done, outcome=outcome, amount=wager.stake * (outcome != "push"))


@_kind("jackpot-not-won", Code.WRONG_PAYMENT)
def _jackpot_not_won(at: Spot) -> Slips:
    if isinstance(done := at.event, ev.Settle) and at.table.stage is Stage.SETTLE:
        for _ in at.table.boxes[done.seat].hands[0].unsettled("jackpot"):
            yield ev.Settle(done.seat, "pay", at.rules.two_sevens_prize, wager="jackpot")


@_kind("never-settled", Code.NEVER_SETTLED)
def _never_settled(at: Spot) -> Slips:
    if isinstance(at.event, ev.Settle):
        yield at.event  # to be left out


@_kind("settled-twice", Code.SETTLED_TWICE)
def _settled_twice(at: Spot) -> Slips:
    if isinstance(at.event, ev.Settle) and at.event.amount:
        yield at.event  # to be repeated


@_kind("settling-order", Code.SETTLED_LATE)
def _settling_order(at: Spot) -> Slips:
    if isinstance(at.event, ev.Settle) and at.table.stage is Stage.SETTLE:
        for step in due(at.table, replace(at.rules, settling_order="any")):
            if isinstance(step.chore, ev.Settle):
                yield step.chore


@_kind("absent-chips", Code.ABSENT_CHIPS)
def _absent_chips(at: Spot) -> Slips:
    if isinstance(at.event, ev.Ride | ev.Forfeit):
        yield replace(at.event, amount=at.event.amount + at.unit)
    elif isinstance(at.event, ev.Clear):
        yield from (ev.Forfeit(seat, away.chips) for seat, away in at.table.away.items())
