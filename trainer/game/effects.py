"""Apply an event to the table as it happened, right or wrong. No rulebook is needed."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

from trainer.game import events as ev
from trainer.game import sevens, shoe_effects
from trainer.game.cards import total
from trainer.game.money import ZERO, in_whole_chips
from trainer.game.table import Absence, Box, Hand, Ritual, Stage, Table, Wager

# Looking a member up on its enum takes longer than many a whole step.
_BETS, _DEAL, _PLAY, _BANKS_TURN, _SETTLE = Stage


class ImpossibleEventError(Exception):
    """The event speaks of a hand, wager or card that is not on the table."""


def apply(table: Table, event: ev.Event) -> None:
    _EFFECTS[type(event)](table, event)


def _reach(table: Table, stage: Stage) -> None:
    if stage > table.stage:
        table.stage = stage


def _hand(table: Table, seat: int, number: int = 1) -> Hand:
    hand = table.hand(seat, number)
    if hand is None:
        raise ImpossibleEventError(f"no hand {number} at seat {seat}")
    return hand


def _players_hand(table: Table, seat: int, number: int = 1) -> Hand:
    if seat == ev.BANK:
        raise ImpossibleEventError("the bank is not a player")
    return _hand(table, seat, number)


def _open_box(table: Table, seat: int, amount: Decimal, absent: bool) -> None:
    if seat == ev.BANK:
        raise ImpossibleEventError("the bank has no box")
    if box := table.boxes.get(seat):  # its cards and its other bets stay where they are
        box.hands[0].wagers[0].opening, box.absent = amount, absent
        return
    in_order = not table.boxes or seat > next(reversed(table.boxes))
    table.boxes[seat] = Box(seat, [Hand(seat, 1, [Wager("hand", None, amount)])], absent)
    if not in_order:
        table.boxes = dict(sorted(table.boxes.items()))


def _place(hand: Hand, kind: ev.WagerKind, who: str | None, amount: Decimal) -> None:
    """A bet accepted twice makes one pile: a settlement could not tell two apart."""
    if (wager := hand.wager(kind, who)) and wager.outcome is None:
        wager.opening += amount
    else:
        hand.wagers.append(Wager(kind, who, amount))


def _leave_no_trace(table: Table, event: ev.Conduct) -> None:
    pass


def _ask(table: Table, event: ev.Ask) -> None:
    """A bust or an offer that was passed over on the way to asking does not fall due again."""
    if len(_players_hand(table, event.seat, event.hand).cards) >= 2:
        table.latest = None
        _reach(table, _PLAY)


def _set_limits(table: Table, event: ev.SetLimits) -> None:
    table.limits = event.limits


def _set_pool(table: Table, event: ev.SetPool) -> None:
    table.pool = event.amount


def _take_seats(table: Table, event: ev.TakeSeats) -> None:
    table.seated = event.seats


def _change_dealer(table: Table, event: ev.ChangeDealer) -> None:
    table.new_dealer = True


def _shoe_runs_out(table: Table, event: ev.ShoeRunsOut) -> None:
    table.shoe.marker = table.shoe.size  # wherever the card was, this is the shoe's last round
    if not event.void:  # the discards are the shoe now
        table.shoe.drawn = len(table.cards())
        return
    table.stage, table.void = _SETTLE, True
    for hand in table.hands():
        hand.face_down.clear()
        for wager in hand.wagers:
            wager.outcome = wager.outcome or "push"


def _bet(table: Table, event: ev.Bet) -> None:
    _open_box(table, event.seat, event.amount, event.absent)
    if event.absent:
        table.away[event.seat] = Absence(event.amount)
    else:
        table.away.pop(event.seat, None)


def _change_bet(table: Table, event: ev.ChangeBet) -> None:
    hand = _players_hand(table, event.seat)
    hand.wagers[0].opening = event.amount
    if not event.amount and not hand.cards:
        del table.boxes[event.seat]


def _bet_behind(table: Table, event: ev.BetBehind) -> None:
    _place(_players_hand(table, event.seat), "hand", event.who, event.amount)


def _bet_jackpot(table: Table, event: ev.BetJackpot) -> None:
    _place(_players_hand(table, event.seat), "jackpot", None, event.amount)


def _offer_insurance(table: Table, event: ev.OfferInsurance) -> None:
    _hand(table, event.seat or ev.BANK, event.hand).insurance_offered = True


def _insure(table: Table, event: ev.Insure) -> None:
    _place(_players_hand(table, event.seat, event.hand), "insurance", event.who, event.amount)


def _deal(table: Table, event: ev.Deal) -> None:
    hand = _hand(table, event.seat, event.hand)
    if event.card is None:
        raise ImpossibleEventError("a deal needs its card")
    if table.stage is _BETS:
        table.stage = _DEAL
        table.shoe.ritual = Ritual.READY
        table.new_dealer = False
    cards = hand.cards
    if len(cards) >= 2:
        _reach(table, _BANKS_TURN if hand is table.bank else _PLAY)
    if event.down:
        hand.face_down.add(len(cards))
    cards.append(event.card)
    hand.total = total(cards)
    hand.wants_card = False
    table.shoe.drawn += 1
    if hand is table.bank:
        table.latest = None
    else:
        table.latest = hand
        table.boxes[event.seat].received.append(event.card)


def _peek(table: Table, event: ev.Peek) -> None:
    table.peeked, table.latest = True, None
    _reach(table, _PLAY)


def _play(table: Table, event: ev.Play) -> None:
    hand = _players_hand(table, event.seat, event.hand)
    if event.word == "split":
        _split(table.boxes[event.seat], hand)
    elif event.word == "double":
        _double(hand, event.amount, table.limits.chip)
    if event.word != "even-money":
        _reach(table, _PLAY)
    hand.said = event.word
    hand.wants_card = event.word in ("hit", "double")
    table.latest = hand


def _double(hand: Hand, amount: Decimal | None, chip: Decimal | None) -> None:
    """A backer follows the holder in proportion, as far as chips can make it."""
    holders = hand.wagers[0].opening  # nothing, if the bet was wrongly taken back
    for wager in hand.unsettled("hand"):
        if not (amount and holders) or amount == holders:
            wager.added += wager.opening
        elif wager.opening == holders:
            wager.added += amount
        else:
            wager.added += in_whole_chips(wager.opening * amount / holders, chip, "down")


def _split(box: Box, hand: Hand) -> None:
    if len(hand.cards) < 2:
        raise ImpossibleEventError("a split needs two cards")
    openings = {wager.who: wager.opening for wager in hand.wagers if wager.kind == "hand"}
    stakes = [Wager("hand", who, opening) for who, opening in openings.items()]
    second = Hand(box.seat, 0, stakes, [hand.cards.pop()], born_of_split=len(box.hands))
    hand.face_down.discard(len(hand.cards))
    box.hands.insert(hand.number, second)
    for number, each in enumerate(box.hands, start=1):
        each.number, each.split, each.total = number, True, total(each.cards)


def _reveal(table: Table, event: ev.Reveal) -> None:
    _hand(table, event.seat, event.hand).face_down.clear()
    if event.seat == ev.BANK:
        _reach(table, _BANKS_TURN)


def _stop(table: Table, event: ev.Stop) -> None:
    first = _hand(table, event.seat)
    # An absent holder's box has a second hand only where a split was wrongly accepted.
    for hand in [first] if first is table.bank else table.boxes[event.seat].hands:
        if hand.said in (None, "hit", "split"):
            hand.said = "stand"
            break
    _reach(table, _SETTLE if event.seat == ev.BANK else _PLAY)


def _settle(table: Table, event: ev.Settle) -> None:
    hand = _hand(table, event.seat, event.hand)
    wager = hand.wager(event.wager, event.who)
    if wager is None:
        raise ImpossibleEventError(f"no such wager at seat {event.seat}")
    wager.outcome, wager.moved = event.outcome, event.amount or ZERO
    if wager.kind == "jackpot":
        if table.pool is not None and sevens.draws_on_the_pool(table.boxes[event.seat]):
            table.pool -= wager.moved
    elif wager is hand.wagers[0] and (absence := table.away.get(event.seat)):
        absence.chips += wager.net
        absence.outcomes.append(event.outcome)
        if absence.chips <= 0 and table.boxes[event.seat].stakes_settled:
            del table.away[event.seat]
    needs_no_bank = hand.total.bust or hand.blackjack or hand.said in ("surrender", "even-money")
    if table.bank.is_shown and wager.kind == "hand" and not needs_no_bank:
        _reach(table, _SETTLE)


def _ride(table: Table, event: ev.Ride) -> None:
    _open_box(table, event.seat, event.amount, absent=True)
    table.away.setdefault(event.seat, Absence(event.amount))


def _come_back(table: Table, event: ev.ComeBack) -> None:
    if absence := table.away.get(event.seat):
        absence.holder_back = True
    if box := table.boxes.get(event.seat):
        box.absent = False


def _end_absence(table: Table, event: ev.Forfeit | ev.HandBack) -> None:
    table.away.pop(event.seat, None)


def _clear(table: Table, event: ev.Clear) -> None:
    table.shoe.fresh = table.peeked = table.void = False
    table.stage, table.boxes, table.bank = _BETS, {}, Hand(ev.BANK)
    table.latest, table.burned = None, 0


_EFFECTS: dict[type[ev.Event], Callable[[Table, Any], None]] = {
    **shoe_effects.EFFECTS,
    ev.Conduct: _leave_no_trace,
    ev.Ask: _ask,
    ev.SetLimits: _set_limits,
    ev.SetPool: _set_pool,
    ev.TakeSeats: _take_seats,
    ev.ChangeDealer: _change_dealer,
    ev.ShoeRunsOut: _shoe_runs_out,
    ev.Bet: _bet,
    ev.ChangeBet: _change_bet,
    ev.BetBehind: _bet_behind,
    ev.BetJackpot: _bet_jackpot,
    ev.OfferInsurance: _offer_insurance,
    ev.Insure: _insure,
    ev.Deal: _deal,
    ev.Peek: _peek,
    ev.Play: _play,
    ev.Reveal: _reveal,
    ev.Stop: _stop,
    ev.Settle: _settle,
    ev.Ride: _ride,
    ev.ComeBack: _come_back,
    ev.Forfeit: _end_absence,
    ev.HandBack: _end_absence,
    ev.Clear: _clear,
}
