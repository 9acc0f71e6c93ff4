"""The two questions to put to a table: what is due, and what is the objection to this?"""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from trainer.game import absent, bank, bets, conduct, cut, dealing, insurance, plays, settling, shoe
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.rulings import Objection, Step, Steps, refuse
from trainer.game.settings import Settings
from trainer.game.table import Hand, Ritual, Stage, Table

# Looking a member up on its enum takes longer than many a whole step.
_BETS, _DEAL, _PLAY, _BANKS_TURN, _SETTLE = Stage
_CLEAR = (Step(ev.Clear(), Clause.SETTLING_ORDER),)


def due(table: Table, rules: Settings) -> Steps:
    """The dealer's next step, or the steps that are equally right. Empty until somebody bets."""
    stage = table.stage
    if stage is _SETTLE:
        steps = settling.due_at_the_end(table, rules)
        if table.away:
            steps += absent.due_once_settled(table, rules)
        return steps or _CLEAR
    if stage is _BETS and ((steps := _before_the_deal(table, rules)) or not table.boxes):
        return steps
    if stage <= _PLAY and (steps := _settled_at_once(table, rules)):
        return steps
    if stage <= _DEAL and (steps := dealing.due(table, rules)):
        return steps
    if stage <= _PLAY and (steps := plays.due(table, rules)):
        return steps
    return bank.due(table, rules)


def _before_the_deal(table: Table, rules: Settings) -> Steps:
    if table.shoe.marker_is_out and not table.burned:
        return (Step(ev.NewShoe(rules.decks), Clause.LAST_ROUND),)
    if table.shoe.ritual < Ritual.READY:
        return shoe.make_up_due(table.shoe, rules) or cut.due(table, rules)
    return absent.due_before_the_deal(table, rules) + shoe.burn_due(table, rules)


def _settled_at_once(table: Table, rules: Settings) -> Steps:
    """A bust, a surrender, even money, or insurance that a card or a peek has just decided."""
    latest = table.latest
    if latest and latest.said != "even-money":
        return settling.due_on(table, rules, latest)
    if latest or table.peeked:  # one offer of even money, or one peek, decides for several boxes
        return sum((settling.due_on(table, rules, hand) for hand in table.hands()), ())[::-1]
    return ()


def objection(table: Table, rules: Settings, event: ev.Event) -> Objection | None:
    """The clause that forbids the event on this table, or None."""
    if to_the_request := _REQUESTS.get(type(event)):
        return to_the_request(table, rules, event)
    if isinstance(event, ev.Chore):
        return _chore_objection(table, rules, event)
    return None


def _chore_objection(table: Table, rules: Settings, chore: ev.Chore) -> Objection | None:
    if isinstance(chore, ev.NewShoe) and table.stage is _BETS:
        if chore.decks == rules.decks:
            return None
        return refuse(Clause.DECKS, "wrong-number-of-decks", decks=rules.decks)
    if isinstance(chore, ev.Shuffle) and shoe.may_shuffle_again(table.shoe, rules):
        return None
    if isinstance(chore, ev.Settle):
        early = settling.may_be_settled(table, rules)
        if any(step.chore == chore for step in early):
            return None
    steps = due(table, rules)
    if not any(_fulfils(chore, step.chore) for step in steps):
        return refuse(_clause_broken(chore, steps), "not-due")
    if isinstance(chore, ev.PlaceMarker) and chore.distance is not None:
        return cut.marker_objection(table, rules, chore.distance)
    return None


def _fulfils(done: ev.Chore, wanted: ev.Chore) -> bool:
    """Burns and shuffles may be made one at a time, and what a step leaves open may be anything."""
    match done, wanted:
        case ev.Deal(), ev.Deal():
            return replace(done, card=None) == wanted
        case ev.Burn(), ev.Burn():
            return done.to == wanted.to and 0 < done.count <= wanted.count
        case ev.Shuffle(), ev.Shuffle():
            return wanted.times is None or (done.times or 1) <= wanted.times
        case ev.PlaceMarker(), ev.PlaceMarker():
            return True
        case ev.Settle(), ev.Settle(amount=None):
            return replace(done, amount=None) == wanted
    return done == wanted


def _clause_broken(chore: ev.Chore, steps: Steps) -> Clause:
    if isinstance(chore, ev.Burn):
        return Clause.BURN
    if not steps:
        return Clause.DEAL_ORDER
    if isinstance(chore, ev.Settle) and isinstance(steps[0].chore, ev.Settle):
        for step in steps:
            if isinstance(step.chore, ev.Settle) and _wager(step.chore) == _wager(chore):
                return step.clause
        return Clause.SETTLING_ORDER
    return steps[0].clause


def _wager(settle: ev.Settle) -> tuple[object, ...]:
    return settle.seat, settle.hand, settle.who, settle.wager


def _cut_objection(table: Table, rules: Settings, request: ev.Cut) -> Objection | None:
    out_of_turn = _chore_objection(table, rules, ev.OfferCut(request.by))
    return out_of_turn or cut.depth_objection(table, rules, request.depth)


def _play_objection(table: Table, rules: Settings, play: ev.Play) -> Objection | None:
    return plays.objection(table, rules, play, _asked(table, rules))


def _asked(table: Table, rules: Settings) -> Hand | None:
    steps = due(table, rules)
    if steps and type(ask := steps[0].chore) is ev.Ask:
        return table.hand(ask.seat, ask.hand)
    return None


def _insure_objection(table: Table, rules: Settings, bet: ev.Insure) -> Objection | None:
    return insurance.objection(table, rules, bet, plays.in_turn(table, rules))


_REQUESTS: dict[type[ev.Event], Callable[[Table, Settings, Any], Objection | None]] = {
    ev.Cut: _cut_objection,
    ev.Bet: bets.bet_objection,
    ev.ChangeBet: bets.change_objection,
    ev.BetBehind: bets.behind_objection,
    ev.BetJackpot: bets.jackpot_objection,
    ev.Insure: _insure_objection,
    ev.Play: _play_objection,
    ev.Conduct: conduct.objection,
    ev.ComeBack: absent.return_objection,
}

_REQUEST_CLAUSES: dict[object, Clause] = {
    ev.Cut: Clause.CUT_DEPTH,
    ev.Bet: Clause.LIMITS,
    ev.ChangeBet: Clause.PLACING,
    ev.BetBehind: Clause.BEHIND_AMOUNT,
    ev.BetJackpot: Clause.JACKPOT,
    ev.Insure: Clause.INSURANCE,
    ev.Conduct: Clause.TOUCHING,
    ev.ComeBack: Clause.ABSENT_RETURN,
    "hit": Clause.TURN,
    "stand": Clause.STAND,
    "double": Clause.DOUBLE,
    "split": Clause.SPLIT,
    "surrender": Clause.SURRENDER,
    "even-money": Clause.EVEN_MONEY,
}


def allowed_by(request: ev.Request) -> Clause:
    """The clause under which a request that meets no objection is accepted."""
    if type(request) is ev.Bet and (request.spoken or request.absent):
        return Clause.PLACING if request.spoken else Clause.ABSENT_PLAY
    return _REQUEST_CLAUSES[request.word if type(request) is ev.Play else type(request)]
