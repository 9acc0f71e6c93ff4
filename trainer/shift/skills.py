"""Which skill a step tests, and which phase of the round it belongs to."""

from trainer.game import events as ev
from trainer.game.table import Stage, Table
from trainer.shift.state import Phase

_PHASES: dict[str, Phase] = {
    "shuffle": "shoe",
    "cut": "shoe",
    "bets": "bets",
    "burn-and-deal": "deal",
    "bank": "bank",
}
_WAGER_SKILLS = {"hand": "results", "insurance": "insurance", "jackpot": "sevens"}


def skill_of(table: Table, event: ev.Event) -> str:
    match event:
        case ev.HandOver() | ev.Count() | ev.Wash() | ev.Fan() | ev.Shuffle() | ev.Comb():
            return "shuffle"
        case ev.OfferCut() | ev.Authorise() | ev.Cut() | ev.PlaceMarker():
            return "cut"
        case ev.OfferInsurance() | ev.Insure() | ev.Play(word="even-money"):
            return "insurance"
        case ev.Settle():
            return _WAGER_SKILLS[event.wager]
        case ev.Forfeit() | ev.HandBack():
            return "absent"
        case ev.Peek() | ev.Reveal(ev.BANK) | ev.Stop(ev.BANK):
            return "bank"
        case ev.Reveal():
            return "results"
        case ev.Deal() | ev.Stop():
            return _skill_of_a_card(table, event)
        case ev.Ask() | ev.Play():
            return "requests"
        case ev.Request():
            return "bets"
    return "burn-and-deal"


def _skill_of_a_card(table: Table, chore: ev.Deal | ev.Stop) -> str:
    hand = table.hand(chore.seat)
    if table.stage <= Stage.DEAL and hand and len(hand.cards) < 2:
        in_the_opening = hand is not table.bank or not hand.cards or getattr(chore, "down", False)
        if in_the_opening:
            return "burn-and-deal"
    if chore.seat == ev.BANK:
        return "bank"
    return "absent" if table.boxes[chore.seat].absent else "requests"


def phase_of(table: Table, event: ev.Event) -> Phase:
    turning_a_double = isinstance(event, ev.Reveal) and event.seat != ev.BANK
    if turning_a_double or isinstance(event, ev.Settle | ev.Forfeit | ev.HandBack | ev.Clear):
        return "settle"
    return _PHASES.get(skill_of(table, event), "play")
