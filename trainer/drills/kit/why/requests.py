"""Why a player's request is accepted or refused."""

from decimal import Decimal

from trainer.drills.kit.why.cards import counted, spelled
from trainer.game import bets, cut, insurance, plays
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.money import Limits
from trainer.game.rulings import Note, Objection
from trainer.game.settings import Settings
from trainer.game.table import Hand, Table


def ruled(request: ev.Request, objection: Objection | None) -> Note:
    return Note("refuse-this" if objection else "accept-this", {"request": request})


def measured(cards: int, least: int) -> Note:
    if least == 1:
        return Note("no-least-distance")
    code = "short-of" if cards < least else "exactly" if cards == least else "more-than"
    return Note(code, {"cards": cards, "least": least})


def why_ruled(
    table: Table, rules: Settings, request: ev.Request, objection: Objection | None
) -> Note:
    if objection:
        return _why_refused(table, request, objection)
    match request:
        case ev.Cut(_, depth):
            return measured(depth, cut.least_depth(rules))
        case ev.Bet(_, amount, absent, spoken):
            within = _within(table.limits, amount)
            if spoken or absent:
                return Note("takes-spoken-bets" if spoken else "plays-for-the-absent").then(within)
            return within
        case ev.ChangeBet(_, amount):
            in_time = Note("bets-are-open")
            return in_time.then(_within(table.limits, amount)) if amount else in_time
        case ev.BetBehind():
            return _why_it_may_back(table, rules, request)
        case ev.BetJackpot(_, amount) if table.limits.jackpot_stake:
            return Note("box-has-a-bet").then(Note("the-jackpot-stake", {"stake": amount}))
        case ev.BetJackpot():
            return Note("box-has-a-bet")
        case ev.Insure():
            return _why_it_may_insure(table, rules, request)
        case ev.Play(seat, _, number):
            return _why_granted(table.boxes[seat].hands[number - 1], rules, request)
        case ev.ComeBack():
            return Note("chips-are-still-there")
    return Note("may-touch")


def _why_refused(table: Table, request: ev.Request, objection: Objection) -> Note:
    """With the sum behind an amount that the engine asks for."""
    reason = objection.reason
    about_the_room = reason.code in ("must-be-exactly", "box-over-the-maximum")
    if isinstance(request, ev.BetBehind) and objection.clause is Clause.BEHIND_AMOUNT:
        return reason.then(*_room(table, request.seat)) if about_the_room else reason
    if isinstance(request, ev.Insure) and "amount" in reason.values:
        facts, amount = _half(table, request), reason.values["amount"]
        why = reason.then(Note("half-the-stake", facts))
        if table.limits.chip and reason.code == "must-be-exactly" and amount != facts["half"]:
            return why.then(Note("rounded", {"chip": table.limits.chip, "amount": amount}))
        return why
    return reason


def _within(limits: Limits, amount: Decimal) -> Note:
    if limits.min is None or limits.max is None:
        return Note("no-limit-is-passed", {"amount": amount})
    return Note("within-limits", {"amount": amount, "minimum": limits.min, "maximum": limits.max})


def _room(table: Table, seat: int) -> list[Note]:
    box, maximum = table.boxes[seat], table.limits.max
    told = [Note("holders-bet", {"stake": box.hands[0].wagers[0].opening})]
    if (room := bets.room_behind(table.limits, box)) and room > 0:
        told.append(Note("room-on-the-box", {"room": room, "maximum": maximum}))
    return told


def _why_it_may_back(table: Table, rules: Settings, bet: ev.BetBehind) -> Note:
    why = Note("backer-has-a-box" if rules.behind_own_box else "holder-consents")
    holders, *room = _room(table, bet.seat)
    if rules.behind_amount == "within-limits":
        together = rules.behind_maximum == "together"
        return why.then(_within(table.limits, bet.amount), *(room if together else ()))
    if bet.amount == holders.values["stake"]:
        return why.then(Note("equals-the-holders", holders.values), *room)
    return why.then(holders, *room, Note("fills-the-room"))


def _half(table: Table, bet: ev.Insure) -> dict[str, object]:
    covered = table.boxes[bet.seat].hands[bet.hand - 1].wager("hand", bet.who)
    assert covered
    return {"stake": covered.opening, "half": insurance.half_of(covered.opening)}


def _why_it_may_insure(table: Table, rules: Settings, bet: ev.Insure) -> Note:
    facts = _half(table, bet)
    if bet.amount == facts["half"]:
        fit = Note("insures-exactly-that")
    elif rules.insurance_amount == "up-to-half":
        fit = Note("insures-less")
    else:
        fit = Note("rounded", {"chip": table.limits.chip, "amount": bet.amount})
    return Note("half-the-stake", facts).then(fit)


def _why_granted(hand: Hand, rules: Settings, play: ev.Play) -> Note:
    count = counted(hand.cards)
    match play.word:
        case "split":
            return Note("a-pair", {"cards": spelled(hand.cards)})
        case "surrender":
            return Note("first-two-cards")
        case "even-money":
            return Note("blackjack-against-an-ace")
        case "hit":
            return count.then(Note("may-still-draw"))
        case "stand" if rules.lowest_stand == "any":
            return count.then(Note("any-total-stands"))
        case "stand":
            return count.then(Note("enough-to-stand", {"least": rules.lowest_stand}))
    if plays.needs_a_low_ace(hand.cards, rules):
        count = Note("total-ace-as-one", {**count.values, "total": hand.total.low})
    why = count.then(Note("any-two-double" if rules.double_on == "any" else "that-total-doubles"))
    for_less = play.amount not in (None, hand.wagers[0].opening)
    return why.then(Note("may-double-for-less")) if for_less else why
