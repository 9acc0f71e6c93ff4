"""Names for a round's steps that stay the same while other parts of the table are changed.

A name says which decision it is, and not how it falls: `card bank #3` is the bank's third card or
its refusal of one, and `settle 4` is whatever seat 4's stake is owed.
"""

from collections import Counter

from trainer.game import events as ev

_OF_A_SEAT: dict[type[ev.Event], str] = {
    ev.Bet: "bet",
    ev.ChangeBet: "late-bet",
    ev.BetBehind: "behind",
    ev.BetJackpot: "jackpot",
    ev.Insure: "insurance",
    ev.ComeBack: "back",
    ev.Deal: "card",
    ev.Stop: "card",
    ev.OfferInsurance: "offer-insurance",
    ev.Ask: "ask",
    ev.Reveal: "turn",
    ev.Settle: "settle",
    ev.Forfeit: "chips",
    ev.HandBack: "chips",
}
_OF_THE_TABLE: dict[type[ev.Event], str] = {
    ev.HandOver: "hand-over",
    ev.Count: "count",
    ev.Wash: "wash",
    ev.Fan: "fan",
    ev.Shuffle: "shuffle",
    ev.Comb: "comb",
    ev.OfferCut: "offer-cut",
    ev.Authorise: "authorise",
    ev.Cut: "cut",
    ev.PlaceMarker: "marker",
    ev.Burn: "burn",
    ev.Peek: "peek",
    ev.Clear: "clear",
}


class StepNames:
    """For one round."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()
        self._asked: int | None = None

    def is_asked_again(self, event: ev.Event) -> bool:
        """A dealer asks a box once, for all its hands and requests."""
        return isinstance(event, ev.Ask) and event.seat == self._asked

    def of(self, event: ev.Event) -> str | None:
        """None where the dealer has nothing to do, so that there is nothing to ask."""
        name = _kind_of_step(event)
        if name is None or self.is_asked_again(event):
            return None
        if isinstance(event, ev.Ask):
            self._asked = event.seat
        name = tidy(name)
        self._seen[name] += 1
        return f"{name} #{self._seen[name]}" if self._seen[name] > 1 else name


def tidy(name: str) -> str:
    return " ".join(name.lower().split())


def _kind_of_step(event: ev.Event) -> str | None:
    match event:
        case ev.Play(seat, word) | ev.Conduct(seat, word):
            return f"{word} {seat}"
        case ev.OfferInsurance(None):
            return _OF_A_SEAT[ev.OfferInsurance]
    if type(event) not in _OF_A_SEAT:
        return _OF_THE_TABLE.get(type(event))
    verb, where = _OF_A_SEAT[type(event)], str(getattr(event, "seat", None) or "bank")
    if (hand := getattr(event, "hand", 1)) > 1 and not isinstance(event, ev.Deal):
        where += f"/{hand}"
    if isinstance(event, ev.Settle) and event.wager != "hand":
        verb += f"-{event.wager}"
    return f"{verb} {where} {getattr(event, 'who', None) or ''}"
