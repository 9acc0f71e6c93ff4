"""Move the shoe on: carry out a step, let the players react, and run what is left to run itself."""

from msgspec.structs import replace

from trainer.game import events as ev
from trainer.game.effects import apply
from trainer.game.irregularities import running_out
from trainer.game.procedure import due, objection
from trainer.game.rulebook import Rulebook
from trainer.game.settings import Settings
from trainer.game.table import Ritual, Stage, Table
from trainer.play.simulated import some_pool, usual_marker
from trainer.shift import drawing, players
from trainer.shift.skills import phase_of
from trainer.shift.state import Options, Shift


def begin(book: Rulebook, options: Options, seed: int) -> Shift:
    rules = book.settings
    shift = Shift(options, seed, Table(book.limits))
    _happen(shift, ev.SetLimits(book.limits))
    seats = shift.chance().sample(range(1, rules.seats + 1), min(options.players, rules.seats))
    _happen(shift, ev.TakeSeats(frozenset(seats)))
    _happen(shift, ev.NewShoe(rules.decks))
    _top_up_the_pool(shift, rules)
    run_on(shift, rules)
    return shift


def _happen(shift: Shift, event: ev.Event) -> None:
    apply(shift.table, event)
    shift.log.append(event)


def bets_are_open(shift: Shift) -> bool:
    return shift.bets_made and not shift.bets_closed and shift.table.stage is Stage.BETS


def run_on(shift: Shift, rules: Settings) -> None:
    """Until the trainee has something to do, or the shoe is over."""
    while not shift.over and _runs_by_itself(shift, rules):
        pass


def _runs_by_itself(shift: Shift, rules: Settings) -> bool:
    table, automatic = shift.table, shift.options.automatic
    if shift.waiting:
        if phase_of(table, shift.waiting[0]) not in automatic:
            return False
        rule_on_the_request(shift, rules, not objection(table, rules, shift.waiting[0]))
        return True
    steps = due(table, rules)
    chore = steps[0].chore if steps else None
    if isinstance(chore, ev.Ride):  # the chips are simply left where they lie
        _happen(shift, chore)
    elif _time_to_bet(shift, chore) or chore is None:
        _take_bets(shift, rules)
    elif bets_are_open(shift):
        shift.bets_closed = "bets" in automatic
        return shift.bets_closed
    elif isinstance(chore, ev.Ask) and shift.asked == chore.seat:
        hand = table.boxes[chore.seat].hands[chore.hand - 1]
        request, shift.signal = players.play(shift, rules, hand)
        shift.waiting.append(request)
    elif phase_of(table, chore) in automatic:
        perform(shift, rules, chore)
    else:
        return False
    return True


def _time_to_bet(shift: Shift, chore: ev.Chore | None) -> bool:
    table = shift.table
    ready = table.stage is Stage.BETS and table.shoe.ritual is Ritual.READY
    return ready and not shift.bets_made and not isinstance(chore, ev.HandBack | ev.Forfeit)


def _take_bets(shift: Shift, rules: Settings) -> None:
    shift.bets_made, shift.bets_closed = True, False
    for bet, notable in players.bets(shift, rules):
        if notable:
            shift.waiting.append(bet)
        elif not objection(shift.table, rules, bet):
            _happen(shift, bet)


def rule_on_the_request(shift: Shift, rules: Settings, accept: bool) -> None:
    request = shift.waiting.pop(0)
    shift.signal, shift.just_refused = None, not accept
    if accept:
        _happen(shift, request)
        if isinstance(request, ev.Play):  # or the last card would pass for the one now asked for
            shift.last = None
    elif isinstance(request, ev.Cut):
        shift.waiting.append(_another_cut(shift, rules, request))


def _another_cut(shift: Shift, rules: Settings, refused: ev.Cut) -> ev.Cut:
    again = players.cutting(shift, rules, refused.by)
    assert isinstance(again, ev.Cut)
    return again


def perform(shift: Shift, rules: Settings, chore: ev.Chore) -> None:
    """Do it, right or wrong. The chore must be one that the table allows."""
    table = shift.table
    if _ends_for_want_of_cards(shift, rules, chore):
        return
    making_up, opening = table.shoe.ritual < Ritual.READY, table.stage is Stage.BETS
    offer_is_due = isinstance(chore, ev.OfferInsurance) and not objection(table, rules, chore)
    _happen(shift, _with_what_is_open(shift, rules, chore))
    shift.just_refused, shift.last = False, chore
    if making_up:
        shift.ritual.append(chore)
    match chore:
        case ev.Deal() if opening:
            shift.waiting = players.late_bets(shift)
        case ev.Ask(seat):
            shift.asked = seat
        case ev.OfferInsurance() if offer_is_due:
            shift.waiting += players.insurances(shift, rules, chore)
        case ev.OfferCut(to) if isinstance(to, str) or to in table.seated - table.shoe.declined:
            reply = players.cutting(shift, rules, to)
            if isinstance(reply, ev.Cut):
                shift.waiting.append(reply)
            else:
                _tell(shift, reply)
        case ev.PlaceMarker():
            shift.news = []
        case ev.Clear():
            _next_round(shift, rules)


def _ends_for_want_of_cards(shift: Shift, rules: Settings, chore: ev.Chore) -> bool:
    """The dealer's call and the supervisor's remedy are told, and not asked."""
    if not isinstance(chore, ev.Deal | ev.Burn):
        return False
    mishap = running_out(shift.table, rules, chore.count if isinstance(chore, ev.Burn) else 1)
    if mishap is None:
        return False
    shift.cards = []
    _tell(shift, mishap)
    return mishap.void


def _with_what_is_open(shift: Shift, rules: Settings, chore: ev.Chore) -> ev.Chore:
    match chore:
        case ev.Deal():
            return replace(chore, card=drawing.card(shift, rules, chore))
        case ev.Burn(count):
            return replace(
                chore, cards=tuple(drawing.card(shift, rules, None) for _ in range(count))
            )
        case ev.PlaceMarker(None):
            return ev.PlaceMarker(usual_marker(shift.table, rules))
    return chore


def _tell(shift: Shift, event: ev.Event) -> None:
    _happen(shift, event)
    shift.news.append(event)


def _next_round(shift: Shift, rules: Settings) -> None:
    shift.waiting, shift.asked, shift.ritual = [], None, []
    shift.bets_made = shift.bets_closed = False
    shift.missed = []
    shoe_is_over = any(isinstance(step.chore, ev.NewShoe) for step in due(shift.table, rules))
    rounds = shift.options.rounds
    shift.over = shoe_is_over if rounds is None else shift.round >= rounds
    if shift.over:
        return
    if shoe_is_over:
        _happen(shift, ev.NewShoe(rules.decks))
        shift.cards = []
    shift.round += 1
    _top_up_the_pool(shift, rules)
    for coming in players.returning(shift):
        if not objection(shift.table, rules, coming):
            _tell(shift, coming)


def _top_up_the_pool(shift: Shift, rules: Settings) -> None:
    if rules.jackpot and not shift.table.pool:
        _happen(shift, ev.SetPool(some_pool(shift.table.limits, shift.chance())))
