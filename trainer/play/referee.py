"""Work out all that the dealer must do in a situation, and how each box fares."""

from collections.abc import Iterator
from decimal import Decimal

from msgspec import Struct, field

from trainer.game import events as ev
from trainer.game.assumptions import rests_on
from trainer.game.cards import Card
from trainer.game.clauses import Clause
from trainer.game.effects import apply
from trainer.game.money import ZERO
from trainer.game.procedure import objection
from trainer.game.rulebook import Rulebook
from trainer.game.table import Table
from trainer.play.dealer import Moment, submit, work
from trainer.play.script import Script
from trainer.play.situation import ScriptedRound, Situation

_REFUSAL_WORDS: dict[type[ev.Event], str] = {
    ev.Bet: "bet",
    ev.ChangeBet: "bet",
    ev.ComeBack: "bet",
    ev.BetBehind: "behind",
    ev.BetJackpot: "jackpot",
    ev.Insure: "insurance",
}


class RuledMoment(Struct, frozen=True):
    moment: Moment
    rests_on: tuple[str, ...]


class BoxResult(Struct):
    seat: int
    hands: list[list[Card]] = field(default_factory=list)
    net: Decimal = ZERO
    behind: dict[str, Decimal] = field(default_factory=dict)
    refused: list[str] = field(default_factory=list)
    forfeited: Decimal = ZERO


class RoundResult(Struct):
    moments: list[RuledMoment] = field(default_factory=list)
    bank: list[Card] = field(default_factory=list)
    boxes: dict[int, BoxResult] = field(default_factory=dict)

    def box(self, seat: int) -> BoxResult:
        return self.boxes.setdefault(seat, BoxResult(seat))


def referee(situation: Situation, *, trace_assumptions: bool = False) -> list[RoundResult]:
    """Raises BrokenScriptError where the script cannot be played as written."""
    table = Table(situation.limits)
    script = Script(situation, table)
    results = []
    for scripted in situation.rounds:
        result = RoundResult()
        for moment in moments_of(situation, table, script, scripted):
            assumed = _assumed(situation.book, table, moment.event) if trace_assumptions else ()
            result.moments.append(RuledMoment(moment, assumed))
            _record(result, table, script, moment)
        if not result.bank:
            script.check_round_is_spent()
        result.boxes = dict(sorted(result.boxes.items()))
        results.append(result)
    script.check_spare_cards()
    return results


def moments_of(
    situation: Situation, table: Table, script: Script, scripted: ScriptedRound
) -> Iterator[Moment]:
    rules = situation.book.settings
    if not script.round_number:
        apply(table, ev.TakeSeats(frozenset(box.seat for box in scripted.boxes if not box.absent)))
        new_shoe = ev.NewShoe(rules.decks, ready=situation.ritual is None)
        yield Moment(new_shoe, Clause.DECKS)
        apply(table, new_shoe)
    for event in script.begin(scripted):
        yield from submit(table, rules, event)
    yield from work(table, rules, script, until=ev.Deal)
    for bet in script.bets(scripted):
        yield from submit(table, rules, bet)
    yield from work(table, rules, script)


def _assumed(book: Rulebook, table: Table, event: ev.Event) -> tuple[str, ...]:
    return rests_on(book, lambda rules: objection(table, rules, event) is None)


def _record(result: RoundResult, table: Table, script: Script, moment: Moment) -> None:
    match event := moment.event:
        case ev.Play() if moment.refusal:
            result.box(event.seat).refused.append(event.word)
        case ev.Conduct() if moment.refusal:
            result.box(event.seat).refused.append(event.act)
        case (
            ev.Bet()
            | ev.ChangeBet()
            | ev.ComeBack()
            | ev.BetBehind()
            | ev.BetJackpot()
            | ev.Insure()
        ) if moment.refusal:
            result.box(event.seat).refused.append(_REFUSAL_WORDS[type(event)])
        case ev.Forfeit():
            result.box(event.seat).forfeited += event.amount
        case ev.Settle(amount=None):
            raise script.broken("pool-is-missing", event.seat)
        case ev.Clear():
            script.check_round_is_spent()
            result.bank = table.bank.cards
            for seat, box in table.boxes.items():
                outcome = result.box(seat)
                outcome.hands = [hand.cards for hand in box.hands]
                outcome.net = box.net()
                outcome.behind = {who: box.net(who) for who in box.backers}
