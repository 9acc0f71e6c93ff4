"""What the observer can record with one tap. All of it is asked of the auditor or the engine."""

from collections.abc import Collection
from decimal import Decimal
from itertools import product

from msgspec import Struct, field
from msgspec.structs import replace

from trainer.audit.checks.rulings import play_has_begun
from trainer.audit.rows import OUTCOMES, PLAYS, UNSEEN, Row, rows_for
from trainer.audit.state import copied
from trainer.game import dealing, sevens
from trainer.game import events as ev
from trainer.game.cards import DECK, RANKS, SUITS, Card
from trainer.game.effects import apply
from trainer.game.procedure import due
from trainer.game.settings import Settings
from trainer.game.table import Ritual, Stage, Table
from trainer.school.observing.tape import Recorder

LONGEST_RUN = 60
_LOOK_AHEAD = 3
_CARDS = {(card.rank, card.suit): card for card in DECK}
_USUAL_PLAYS = ("stand", "double", "split")


class CardSlot(Struct, frozen=True):
    """What a tap on a rank records. The card goes in the last row."""

    rows: tuple[Row, ...]
    suit_matters: str = ""  # for these ranks


class Offers(Struct):
    cards: list[CardSlot] = field(default_factory=list)  # the next, and those sure to follow it
    due: list[Row] = field(default_factory=list)
    plays: list[Row] = field(default_factory=list)  # a dealer may accept one that is not due
    run: list[Row] = field(default_factory=list)  # all the settling or burning that is due
    drafts: list[Row] = field(default_factory=list)  # likely, and for the observer to finish
    betting: bool = False
    same_bets: list[Row] = field(default_factory=list)


def offers(recorder: Recorder) -> Offers:
    """The recorder has been moved past any round that is over."""
    table, rules = recorder.auditor.table(), recorder.book.settings
    made = Offers()
    for row in recorder.auditor.due():
        hand = table.hand(row.seat, row.hand) if row.seat is not None else None
        if row.action == "deal" or (row.action == "reveal" and hand and UNSEEN in hand.cards):
            made.cards = made.cards or [_slot(table, rules, row)]
        elif row.action == "hit":
            made.cards = [_slot(table, rules, row, replace(row, action="deal"))]
        else:
            made.due.append(row)
        if row.action in PLAYS and row.action != "even-money":
            made.plays = [replace(row, action=word) for word in _USUAL_PLAYS]
    if made.cards and made.cards[0].rows[0].action == "deal" and table.stage <= Stage.DEAL:
        made.cards = _opening_cards(table, rules, made.cards[0].rows[0])
    made.run = _run(recorder, made.due)
    made.drafts = _drafts(table, rules)
    made.drafts += [replace(row, action="deal") for row in made.due if row.action == "deal-down"]
    made.betting = table.stage is Stage.BETS and all(box.absent for box in table.boxes.values())
    made.same_bets = recorder.bets_to_repeat() if made.betting else []
    return made


def _slot(table: Table, rules: Settings, *rows: Row) -> CardSlot:
    seat = rows[-1].seat or ev.BANK
    return CardSlot(rows, "".join(r for r in RANKS if _suit_matters(table, rules, seat, r)))


def _suit_matters(table: Table, rules: Settings, seat: int, rank: str) -> bool:
    """Whether a prize could hang on it, if more of the rank were to follow."""
    box = table.boxes.get(seat)
    if not (box and box.hands[0].wager("jackpot")):
        return False
    known = [card for card in box.received if card != UNSEEN]
    metered = replace(table, pool=table.pool or Decimal(10**6))

    def prize(*cards: Card) -> Decimal | None:
        run = sevens.winning_run(replace(box, received=[*known, *cards]), rules)
        return sevens.prize(metered, rules, run) if run else None

    return any(
        len({prize(_CARDS[rank, suit], *[_CARDS[rank, later]] * more) for suit in SUITS}) > 1
        for later, more in product(SUITS, range(3))
    )


def _opening_cards(table: Table, rules: Settings, first: Row) -> list[CardSlot]:
    """Where the next cards go, whatever they are, so that no tap waits for a reply."""
    tables, slots = {rank: copied(table) for rank in RANKS}, list[CardSlot]()
    deal: ev.Deal | None = ev.Deal(first.seat or ev.BANK, first.hand)
    while deal and not deal.down and len(slots) <= _LOOK_AHEAD:
        ranks = "".join(r for r, each in tables.items() if _suit_matters(each, rules, deal.seat, r))
        for rank, each in tables.items():
            apply(each, replace(deal, card=_CARDS[rank, SUITS[0]]))
        slots.append(CardSlot(tuple(rows_for(deal)), ranks))
        deal = _sure_to_follow(tables.values(), rules)
    return slots


def _sure_to_follow(tables: Collection[Table], rules: Settings) -> ev.Deal | None:
    """The card of the opening deal that is due on every one of them."""
    chore, *others = {due(each, rules)[0].chore for each in tables}
    opening = all(dealing.due(each, rules) for each in tables)
    return chore if opening and not others and isinstance(chore, ev.Deal) else None


def _run(recorder: Recorder, first: list[Row]) -> list[Row]:
    for kinds in (OUTCOMES, ("burn",)):
        if first and first[0].action in kinds:
            ahead, run = recorder.copy().auditor, list[Row]()
            while (rows := ahead.due()) and rows[0].action in kinds and len(run) < LONGEST_RUN:
                run.append(rows[0])
                ahead.feed(rows[0])
            return run if run[1:] else []
    return []


def _drafts(table: Table, rules: Settings) -> list[Row]:
    bank = table.bank
    if table.stage is Stage.BETS:
        if table.shoe.ritual < Ritual.READY:  # the ritual need not be recorded
            return [Row("cut"), Row("burn")]
        return [] if table.boxes or table.shoe.fresh else [Row("shoe")]
    # Only the dealer knows what a peek has found, so the card may be turned at once.
    unseen = UNSEEN in bank.cards and not play_has_begun(table)
    return [Row("reveal", ev.BANK)] if unseen and dealing.peeks_under(bank.cards[0], rules) else []
