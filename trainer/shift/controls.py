"""The dealer's controls, and the translation between their actions and the engine's chores.

A target is a seat (`3`), a later hand of a split box (`3/2`) or a wager (`3/2/insurance/Ana`).
"""

from decimal import Decimal
from typing import cast

from trainer.drills import burn_and_deal, shuffle
from trainer.drills.kit import cut_queries
from trainer.drills.kit.settlements import TAKE_PART
from trainer.game import events as ev
from trainer.game.money import ZERO, exact
from trainer.game.settings import Settings
from trainer.game.settling import may_take_a_part
from trainer.game.table import Ritual, Table
from trainer.questions.question import Action, Control, Field, action, numbers

_PLAIN: dict[str, ev.Chore] = {
    "count": ev.Count(),
    "wash": ev.Wash(),
    "peek": ev.Peek(),
    "clear": ev.Clear(),
    "offer-insurance": ev.OfferInsurance(),
}


def controls(table: Table, rules: Settings) -> tuple[Control, ...]:
    """The same verbs throughout the making up of the shoe, and throughout the rounds."""
    if table.shoe.ritual < Ritual.READY:
        making_up = [
            c for c in shuffle.controls(rules) if c.verb not in ("new-decks", "to-the-cut")
        ]
        offer, *rest = cut_queries.controls(rules)
        return offer, *making_up, *rest
    seats = numbers(1, rules.seats)
    later_hands = (_hand_target(h.seat, h.number) for h in table.hands() if h.number > 1)
    hands = (*numbers(ev.BANK, rules.seats), *later_hands)
    wagers = (
        _wager_target(hand.seat, hand.number, wager.kind, wager.who)
        for hand in table.hands()
        for wager in hand.wagers
        if wager.outcome is None
    )
    payable = Field("wager", "spot", tuple(wagers))
    staked = Field("wager", "spot", tuple(t for t in payable.options if "/jackpot/" not in t))
    deal, burn, _ = burn_and_deal.controls(rules)
    return (
        Control("deal", (deal.fields[0], Field("to", "spot", hands))),
        Control("close-bets"),
        burn,
        Control("offer-insurance"),
        Control("peek"),
        Control("turn", (Field("whose", "spot", hands),)),
        Control("ask", (Field("box", "spot", seats),)),
        Control("accept"),
        Control("refuse"),
        Control("stand"),
        Control("clear"),
        Control("take", (staked,)),
        *[Control(TAKE_PART.verb, (staked, *TAKE_PART.fields))] * may_take_a_part(table, rules),
        Control("push", (staked,)),
        Control("pay", (payable, Field("payment", "amount"))),
        Control("to-the-bank", (Field("box", "spot", seats),)),
        Control("hand-back", (Field("box", "spot", seats),)),
    )


def _wager_target(seat: int, hand: int, kind: ev.WagerKind, who: str | None) -> str:
    return f"{seat}/{hand}/{kind}/{who or ''}"


def _hand_target(seat: int, number: int) -> str:
    return f"{seat}/{number}" if number > 1 else str(seat)


def action_of(table: Table, chore: ev.Chore) -> Action:
    match chore:
        case ev.OfferCut() | ev.Authorise():
            return cut_queries.as_action(chore)
        case ev.Burn(count, to):
            return action("burn", count=count, into=to)
        case ev.Deal(seat, hand, down):
            return action("deal", face="down" if down else "up", to=_hand_target(seat, hand))
        case ev.Reveal(seat, hand):
            return action("turn", whose=_hand_target(seat, hand))
        case ev.Ask(seat):
            return action("ask", box=seat)
        case ev.Forfeit(seat) | ev.HandBack(seat):
            return action("to-the-bank" if isinstance(chore, ev.Forfeit) else "hand-back", box=seat)
        case ev.Settle(seat, outcome, amount, hand, who, kind):
            wager = _wager_target(seat, hand, kind, who)
            staked = table.wager_of(chore)
            if outcome == "take" and staked and amount and amount < staked.stake:
                return action(TAKE_PART.verb, wager=wager, taken=exact(amount))
            paid = {"payment": exact(amount or ZERO)} if outcome == "pay" else {}
            return action(outcome, wager=wager, **paid)
        case ev.Stop():
            return action("stand")
        case ev.OfferInsurance() | ev.Peek() | ev.Clear():
            return next(
                action(verb) for verb, plain in _PLAIN.items() if type(plain) is type(chore)
            )
    return shuffle.as_action(chore)


def in_plain_words(table: Table, given: Action) -> Action:
    """Taking some of a stake, and naming all of it, is taking it."""
    if given.verb == TAKE_PART.verb and isinstance(done := chore_of(table, given), ev.Settle):
        wager = table.wager_of(done)
        return action_of(table, done) if wager and wager.stake == done.amount else given
    return given


def by_its_amount(table: Table, take: Action) -> Action:
    """The other way to say a `take`."""
    values, done = dict(take.values), chore_of(table, take)
    assert isinstance(done, ev.Settle)
    return action(TAKE_PART.verb, **values, taken=exact(done.amount or ZERO))


def chore_of(table: Table, given: Action) -> ev.Chore | None:
    """What the action does at this table, whether or not it is due. None where it does nothing."""
    values = dict(given.values)
    match given.verb:
        case "deal" | "turn":
            seat, _, number = (values.get("to") or values["whose"]).partition("/")
            hand = table.hand(int(seat), int(number or 1))
            if hand is None:
                return None
            if given.verb == "turn":
                return ev.Reveal(hand.seat, hand.number) if hand.face_down else None
            return ev.Deal(hand.seat, hand.number, values["face"] == "down")
        case "take" | "push" | "pay":
            return _settlement(table, given.verb, values)
        case "take-part":
            return _settlement(table, "take", values)
        case "ask":
            return ev.Ask(int(values["box"])) if int(values["box"]) in table.boxes else None
        case "to-the-bank" | "hand-back":
            absence = table.away.get(int(values["box"]))
            ending = ev.Forfeit if given.verb == "to-the-bank" else ev.HandBack
            return ending(int(values["box"]), absence.chips) if absence else None
        case "burn":
            return ev.Burn(int(values["count"]), values["into"])
        case "clear" if not table.bank.cards:
            return None
    return _PLAIN.get(given.verb) or _ritual_chore(given.verb, values)


def _settlement(table: Table, outcome: ev.Outcome, values: dict[str, str]) -> ev.Settle | None:
    seat, number, kind, who = values["wager"].split("/", 3)
    hand = table.hand(int(seat), int(number))
    wager = hand and hand.wager(cast(ev.WagerKind, kind), who or None)
    if hand is None or not wager or not hand.cards:
        return None
    taken, paid = values.get("taken", wager.stake), values.get("payment", 0)
    amount = Decimal({"take": taken, "push": ZERO, "pay": paid}[outcome])
    return ev.Settle(hand.seat, outcome, amount, hand.number, wager.who, wager.kind)


def _ritual_chore(verb: str, values: dict[str, str]) -> ev.Chore | None:
    def staff(name: str) -> ev.Staff:
        return cast(ev.Staff, values[name])

    match verb:
        case "hand-over":
            return ev.HandOver(staff("giver"), staff("taker"))
        case "fan":
            return ev.Fan(int(values["decks"]), values["facing"] == "backs-up")
        case "shuffle":
            return ev.Shuffle(int(values["times"]))
        case "comb":
            return ev.Comb(int(values["one_way"]), int(values["other_way"]))
        case "offer-cut":
            return ev.OfferCut(
                int(values["cutter"]) if values["cutter"].isdigit() else staff("cutter")
            )
        case "authorise":
            return ev.Authorise(staff("by"))
        case "marker":
            return ev.PlaceMarker(int(values["distance"]))
    return None
