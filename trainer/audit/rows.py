"""A row of a table log, and how rows and the engine's events turn into each other."""

from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace

from trainer.game import events as ev
from trainer.game.cards import Card
from trainer.game.irregularities import Mishap
from trainer.game.money import ZERO

UNSEEN = Card("?", "", 0)  # face down, and to be named when it is turned
PRACTICE_TABLE = "Dealer Trainer"  # the `table` of rows that were dealt on a screen
LIMITS = {"min": "min", "max": "max", "chip": "chip", "jackpot-stake": "jackpot_stake"}
MISHAPS: dict[str, Mishap] = {
    "face-up-card": "face_up_card",
    "unseen-card": "unseen_card",
    "seen-card": "seen_card",
    "shoe-runs-out": "shoe_runs_out",
}
MAKING_UP = ("hand-over", "count", "wash", "fan", "fan-up", "shuffle", "comb")
CUTTING = ("seated", "offer-cut", "decline", "authorise", "cut", "marker")
BETS = ("bet", "spoken-bet", "no-consent")
PLAYS: tuple[str, ...] = get_args(ev.Word)
OUTCOMES: tuple[str, ...] = get_args(ev.Outcome)
CONDUCT: tuple[str, ...] = get_args(ev.Act)
COUNTED = ("shoe", "fan", "fan-up", "shuffle", "comb", "cut", "marker")  # `amount` is no money
BY_STAFF = ("hand-over", "offer-cut", "authorise", "cut")  # `who` is one of the staff


class Row(Struct, frozen=True, omit_defaults=True, gc=False):
    action: str
    seat: int | None = None  # `events.BANK` for the bank
    hand: int = 1
    who: str | None = None
    wager: ev.WagerKind = "hand"
    card: Card | None = None
    amount: Decimal | None = None
    round: str = ""  # empty: the table's round goes on
    table: str = ""
    dealer: str = ""  # empty: the same dealer
    time: str = ""  # `21:30:05`, after a date if there is one
    note: str = ""
    line: int = 0


# Each action, with the columns that it cannot do without. A `box` is a seat, and not the bank.
NEEDS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys((*LIMITS, "pool"), ("amount",)),
    **dict.fromkeys(("shoe", *MAKING_UP, *CUTTING, "burn", "change-dealer", "peek"), ()),
    **dict.fromkeys(("ruling", "void", "insurance-missed", *MISHAPS), ()),
    **dict.fromkeys((*BETS, "change-bet", "absent"), ("box", "amount")),
    **dict.fromkeys((*PLAYS, *OUTCOMES, *CONDUCT, "seated", "decline"), ("box",)),
    **dict.fromkeys(("back", "forfeit", "hand-back", "dead"), ("box",)),
    "no-consent": ("box", "who", "amount"),
    "hand-over": ("who",),
    "authorise": ("who",),
    "deal": ("seat", "card"),
    "deal-down": ("seat",),
    "reveal": ("seat",),
}


def lacking(row: Row) -> str | None:
    """The first thing in `NEEDS` that the row is without. Only whole rows may be audited."""
    needs = NEEDS[row.action]
    if row.action == "offer-cut" and not row.who:
        needs = ("box",)
    return next(
        (n for n in needs if (not row.seat if n == "box" else getattr(row, n) is None)), None
    )


def _bet(row: Any) -> ev.Request:
    if row.wager == "insurance":
        return ev.Insure(row.seat, row.amount, row.hand, row.who)
    if row.wager == "jackpot":
        return ev.BetJackpot(row.seat, row.amount)
    if row.who:
        return ev.BetBehind(row.seat, row.who, row.amount, row.action != "no-consent")
    return ev.Bet(row.seat, row.amount, spoken=row.action == "spoken-bet")


def _play(row: Any) -> ev.Play:
    amount = row.amount if row.action == "double" else None
    return ev.Play(row.seat, row.action, row.hand, amount, row.who)


def _settle(row: Any) -> ev.Settle:
    amount = ZERO if row.action == "push" else row.amount
    return ev.Settle(row.seat, row.action, amount, row.hand, row.who, row.wager)


# For the rows that say all of an event by themselves.
EVENT_OF: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(BETS, _bet),
    **dict.fromkeys(PLAYS, _play),
    **dict.fromkeys(OUTCOMES, _settle),
    **dict.fromkeys(CONDUCT, lambda row: ev.Conduct(row.seat, row.action)),
    "deal": lambda row: ev.Deal(row.seat, row.hand, False, row.card),
    "deal-down": lambda row: ev.Deal(row.seat, row.hand, True, row.card or UNSEEN),
    "reveal": lambda row: ev.Reveal(row.seat, row.hand),
    "change-bet": lambda row: ev.ChangeBet(row.seat, row.amount),
    "burn": lambda row: ev.Burn(1, cards=(row.card,) if row.card else ()),
    "back": lambda row: ev.ComeBack(row.seat),
    "peek": lambda row: ev.Peek(),
}
_BARE: dict[type[ev.Event], str] = {
    ev.ChangeDealer: "change-dealer",
    ev.Count: "count",
    ev.Wash: "wash",
    ev.Peek: "peek",
}
_WITH_CHIPS: dict[type[ev.Event], str] = {
    ev.ChangeBet: "change-bet",
    ev.Ride: "absent",
    ev.Forfeit: "forfeit",
    ev.HandBack: "hand-back",
}


def _counting(action: str, count: int | None, by: int | str | None = None) -> Row:
    seat, who = (by, None) if isinstance(by, int) else (None, by)
    return Row(action, seat, who=who, amount=None if count is None else Decimal(count))


def _of_the_shoe(event: ev.Event) -> list[Row]:
    match event:
        case ev.NewShoe(decks):
            return [_counting("shoe", decks)]
        case ev.ShoeRunsOut(void):
            remedy = ("void",) if void else ("shoe", "shuffle", "cut")
            return [Row(action) for action in ("shoe-runs-out", "ruling", *remedy)]
        case ev.HandOver(_, taker):
            return [Row("hand-over", who=taker)]
        case ev.Fan(decks, backs_up):
            return [_counting("fan" if backs_up else "fan-up", decks)]
        case ev.Shuffle(times):
            return [_counting("shuffle", times)]
        case ev.Comb(one_way):
            return [_counting("comb", one_way)]
        case ev.OfferCut(to):
            return [_counting("offer-cut", None, to)]
        case ev.DeclineCut(seat):
            return [Row("decline", seat)]
        case ev.Authorise(by):
            return [Row("authorise", who=by)]
        case ev.Cut(by, depth):
            return [_counting("cut", depth, by)]
        case ev.PlaceMarker(distance):
            return [_counting("marker", distance)]
        case ev.Burn(count, _, cards):
            return [Row("burn", card=card) for card in cards or [None] * count]
    return []


def rows_for(event: ev.Event) -> list[Row]:
    """None for a step that a log has no row for: asking, offering, stopping, clearing."""
    match event:
        case ev.Deal(seat, hand, down, card):
            card = None if card == UNSEEN else card
            return [Row("deal-down" if down else "deal", seat, hand, card=card)]
        case ev.Play(seat, word, hand, amount, who):
            return [Row(word, seat, hand, who, amount=amount)]
        case ev.Settle(seat, outcome, amount, hand, who, wager):
            return [Row(outcome, seat, hand, who, wager, amount=amount or None)]
        case ev.Bet(seat, amount, absent, spoken):
            action = "absent" if absent else "spoken-bet" if spoken else "bet"
            return [Row(action, seat, amount=amount)]
        case ev.BetBehind(seat, who, amount, consent):
            return [Row("bet" if consent else "no-consent", seat, who=who, amount=amount)]
        case ev.BetJackpot(seat, amount):
            return [Row("bet", seat, wager="jackpot", amount=amount)]
        case ev.Insure(seat, amount, hand, who):
            return [Row("bet", seat, hand, who, "insurance", amount=amount)]
        case ev.Reveal(seat, hand):
            return [Row("reveal", seat, hand)]
        case ev.ChangeBet() | ev.Ride() | ev.Forfeit() | ev.HandBack():
            return [Row(_WITH_CHIPS[type(event)], event.seat, amount=event.amount)]
        case ev.Conduct(seat, act):
            return [Row(act, seat)]
        case ev.ComeBack(seat):
            return [Row("back", seat)]
        case ev.SetPool(amount):
            return [Row("pool", amount=amount)]
        case ev.SetLimits(limits):
            given = ((action, getattr(limits, name)) for action, name in LIMITS.items())
            return [Row(action, amount=amount) for action, amount in given if amount is not None]
    return [Row(_BARE[type(event)])] if type(event) in _BARE else _of_the_shoe(event)


def rows_of(
    events: Iterable[ev.Event], *, first_round: int = 1, table: str = "", dealer: str = ""
) -> Iterator[Row]:
    """The log of what happened, so with no refused request. Each `Clear` ends a round."""
    number, line = first_round, 1  # under a header
    seated: list[Row] = []
    untold = False  # who is seated matters only to a cut, so it is told just before one
    for event in events:
        rows = rows_for(event)
        if isinstance(event, ev.TakeSeats):
            seated = [Row("seated", seat) for seat in sorted(event.seats)]
        elif isinstance(event, ev.NewShoe):
            untold = True
        elif untold and rows and rows[0].action in CUTTING:
            rows, untold = seated + rows, False
        for row in rows:
            line += 1
            yield replace(row, round=str(number), table=table, dealer=dealer, line=line)
        number += isinstance(event, ev.Clear)
