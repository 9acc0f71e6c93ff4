"""The bets of a round, from those on the table and those that were asked for."""

from collections.abc import Sequence
from decimal import Decimal

from msgspec.structs import replace

from trainer.game import events as ev
from trainer.game.table import Box, Hand, Stage, Table
from trainer.play.situation import Backer, ScriptedBox


def boxes_of(table: Table, requests: Sequence[ev.Request]) -> list[ScriptedBox]:
    boxes = {seat: _as_it_lies(box, seat in table.away) for seat, box in table.boxes.items()}
    for request in requests:
        if isinstance(request, ev.Bet) and request.seat not in boxes:
            boxes[request.seat] = ScriptedBox(
                request.seat, request.amount, absent=request.absent, spoken=request.spoken
            )
        elif box := boxes.get(getattr(request, "seat", ev.BANK)):
            boxes[box.seat] = _asking_too(box, request, table)
    return [boxes[seat] for seat in sorted(boxes)]


def _insured(hand: Hand | None, who: str | None = None) -> Decimal | None:
    wager = hand and hand.wager("insurance", who)
    return wager.opening if wager else None


def _as_it_lies(box: Box, was_away: bool) -> ScriptedBox:
    hand = box.hands[0]
    own, *behind = (wager for wager in hand.wagers if wager.kind == "hand")
    return ScriptedBox(
        box.seat,
        own.opening,
        insurance=_insured(hand),
        split_insurance=_insured(next((h for h in box.hands if h.born_of_split == 1), None)),
        even_money=hand.said == "even-money",
        jackpot=hand.wager("jackpot") is not None,
        behind=tuple(Backer(w.who, w.opening, _insured(hand, w.who)) for w in behind if w.who),
        absent=box.absent or was_away,
    )


def _asking_too(box: ScriptedBox, request: ev.Request, table: Table) -> ScriptedBox:
    match request:
        case ev.BetBehind(_, who, amount, consent):
            placed = [each for each in box.behind if (each.who, each.bet) == (who, amount)]
            if not (placed and consent):
                return replace(box, behind=(*box.behind, Backer(who, amount, None, consent)))
        case ev.BetJackpot():
            return replace(box, jackpot=True)
        case ev.ChangeBet(_, amount) if table.stage > Stage.BETS:
            return replace(box, late_bet=amount)
        case ev.Play(word="even-money"):
            return replace(box, even_money=True)
        case ev.Insure(_, amount, 1, None):
            return replace(box, insurance=amount)
        case ev.Insure(_, amount, _, None):
            return replace(box, split_insurance=amount)
        case ev.Insure(_, amount, _, who):
            behind = (replace(b, insurance=amount) if b.who == who else b for b in box.behind)
            return replace(box, behind=tuple(behind))
    return box
