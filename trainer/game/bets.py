"""Which bets the dealer may accept before the deal: on a box, behind it, on the jackpot."""

from decimal import Decimal

from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.money import ZERO, Limits
from trainer.game.rulings import Objection, refuse
from trainer.game.settings import Settings
from trainer.game.table import Box, Stage, Table

_TOO_LATE = refuse(Clause.PLACING, "bets-are-closed")


def seat_objection(rules: Settings, seat: int) -> Objection | None:
    if 1 <= seat <= rules.seats:
        return None
    return refuse(Clause.SEATS, "no-such-seat", seat=seat, seats=rules.seats)


def bet_objection(table: Table, rules: Settings, bet: ev.Bet) -> Objection | None:
    if bet.seat not in table.seated and (objection := seat_objection(rules, bet.seat)):
        return objection
    if table.stage > Stage.BETS:
        return _TOO_LATE
    if bet.seat in table.boxes or bet.seat in table.away:
        return refuse(Clause.SEATS, "box-is-taken")
    if bet.spoken and not rules.spoken_bets:
        return refuse(Clause.PLACING, "spoken-bet")
    if bet.absent and not rules.absent_player:
        return refuse(Clause.ABSENT_PLAY, "no-absent-players")
    return _limits_objection(table.limits, bet.amount, Clause.LIMITS)


def change_objection(table: Table, rules: Settings, change: ev.ChangeBet) -> Objection | None:
    if table.stage > Stage.BETS:
        return _TOO_LATE
    box = table.boxes.get(change.seat)
    if box is None:
        return refuse(Clause.SEATS, "no-bet-on-the-box")
    if box.absent:
        return refuse(Clause.ABSENT_PLAY, "holder-is-away")
    if box.backers:
        return refuse(Clause.BEHIND_AMOUNT if rules.behind else Clause.BEHIND, "box-is-backed")
    if change.amount:
        return _limits_objection(table.limits, change.amount, Clause.LIMITS)
    is_a_backer = any(str(box.seat) in each.backers for each in table.boxes.values())
    if is_a_backer and rules.behind_own_box:
        return refuse(Clause.BEHIND, "no-box-of-their-own")
    return None


def jackpot_objection(table: Table, rules: Settings, bet: ev.BetJackpot) -> Objection | None:
    if not rules.jackpot:
        return refuse(Clause.JACKPOT, "not-offered")
    if table.stage > Stage.BETS:
        return _TOO_LATE
    box = table.boxes.get(bet.seat)
    if box is None:
        return refuse(Clause.JACKPOT, "no-bet-on-the-box")
    if box.hands[0].wager("jackpot"):
        return refuse(Clause.JACKPOT, "already-placed")
    if table.limits.jackpot_stake not in (None, bet.amount):
        return refuse(Clause.JACKPOT, "must-be-exactly", amount=table.limits.jackpot_stake)
    return None


def behind_objection(table: Table, rules: Settings, bet: ev.BetBehind) -> Objection | None:
    if not rules.behind:
        return refuse(Clause.BEHIND, "not-offered")
    if table.stage > Stage.BETS:
        return _TOO_LATE
    box = table.boxes.get(bet.seat)
    if box is None:
        return refuse(Clause.BEHIND, "no-bet-on-the-box")
    if code := _why_not_this_backer(table, rules, box, bet):
        return refuse(Clause.BEHIND, code)
    if rules.behind_most_bets != "no-limit":
        placed = len(box.backers) + rules.behind_counts_holder
        if placed >= rules.behind_most_bets:
            return refuse(Clause.BEHIND, "box-is-full", most=rules.behind_most_bets)
    return _behind_amount_objection(table.limits, rules, box, bet.amount)


def _why_not_this_backer(table: Table, rules: Settings, box: Box, bet: ev.BetBehind) -> str | None:
    own_box = next((each for each in table.boxes.values() if str(each.seat) == bet.who), None)
    if box.absent:
        return "holder-is-away"
    if own_box is box:
        return "own-backer"
    if not bet.consent:
        return "no-consent"
    if own_box and own_box.absent:
        return "backer-is-away"
    if own_box is None and rules.behind_own_box:
        return "no-box-of-their-own"
    return "already-placed" if bet.who in box.backers else None


def room_behind(limits: Limits, box: Box) -> Decimal | None:
    """What the opening bets on the box leave of the maximum."""
    stakes = (wager.opening for wager in box.hands[0].wagers if wager.kind == "hand")
    return None if limits.max is None else limits.max - sum(stakes)


def _behind_amount_objection(
    limits: Limits, rules: Settings, box: Box, amount: Decimal
) -> Objection | None:
    holders, room = box.hands[0].wagers[0].opening, room_behind(limits, box)
    if rules.behind_amount == "match":
        if room is None and ZERO < amount <= holders:
            return None  # a smaller bet may be what an unknown maximum leaves
        required = holders if room is None else min(holders, room)
        if required <= 0:
            return refuse(Clause.BEHIND_AMOUNT, "box-at-the-maximum")
        if amount != required:
            return refuse(Clause.BEHIND_AMOUNT, "must-be-exactly", amount=required)
        return None
    if objection := _limits_objection(limits, amount, Clause.BEHIND_AMOUNT):
        return objection
    if room is not None and amount > room and rules.behind_maximum == "together":
        return refuse(Clause.BEHIND_AMOUNT, "box-over-the-maximum", maximum=limits.max)
    return None


def _limits_objection(limits: Limits, amount: Decimal, clause: Clause) -> Objection | None:
    if limits.min is not None and amount < limits.min:
        return refuse(clause, "under-the-minimum", minimum=limits.min)
    if limits.max is not None and amount > limits.max:
        return refuse(clause, "over-the-maximum", maximum=limits.max)
    return None
