"""One-line table positions for the engine's tests.

`dealt(EUROPEAN, "8 8", bank="6").play("split 3")` is a table in mid-round. Boxes take seats from 1
and bet 100. A card without a suit is one whose suit does not matter.
"""

from decimal import Decimal

from msgspec.structs import replace

from trainer.files.rulebooks import shipped
from trainer.game import events as ev
from trainer.game.cards import parse_card
from trainer.game.effects import apply
from trainer.game.money import Limits
from trainer.game.procedure import due, objection
from trainer.game.table import Table

PROGRESSIVE = shipped("progressive").settings
EUROPEAN = shipped("european").settings
DOUBLE_ELEVEN = shipped("double-eleven").settings
HOUSE_RULES = {"progressive": PROGRESSIVE, "european": EUROPEAN, "double-eleven": DOUBLE_ELEVEN}
LIMITS = Limits(Decimal(5), Decimal(1000), Decimal("0.50"), Decimal(10))


def but(settings, **changes):
    return replace(settings, **changes)


def card(name):
    found = parse_card(name)
    assert found, f"{name} is no card"
    return found


def cards(names):
    return [card(name) for name in names.split()]


def bet(seat, amount=100, **how):
    return ev.Bet(seat, Decimal(amount), **how)


def behind(seat, who, amount, consent=True):
    return ev.BetBehind(seat, str(who), Decimal(amount), consent)


def insure(seat, amount, **whose):
    return ev.Insure(seat, Decimal(amount), **whose)


def pay(seat, amount, **whose):
    return ev.Settle(seat, "pay", Decimal(amount), **whose)


def take(seat, amount, **whose):
    return ev.Settle(seat, "take", Decimal(amount), **whose)


def push(seat, **whose):
    return ev.Settle(seat, "push", Decimal(0), **whose)


class Position:
    """A table joined mid-shoe. The methods that change it return it, so that calls chain."""

    def __init__(self, rules, **limits):
        self.rules = rules
        known = {name: value and Decimal(value) for name, value in limits.items()}
        self.table = Table(replace(LIMITS, **known))
        self.clause_of = {}  # of each step that `play` or `finish` took

    @property
    def due(self):
        return [(step.chore, step.clause) for step in due(self.table, self.rules)]

    @property
    def chores(self):
        return [chore for chore, _ in self.due]

    @property
    def bank(self):
        return " ".join(map(str, self.table.bank.cards))

    def hands(self, seat=1):
        return [" ".join(map(str, hand.cards)) for hand in self.table.boxes[seat].hands]

    def net(self, seat=1, who=None):
        return self.table.boxes[seat].net(who)

    def refuses(self, event):
        """The clause and the reason's code, or None where there is no objection."""
        found = objection(self.table, self.rules, event)
        return found and (found.clause, found.reason.code)

    def allows(self, event):
        return self.refuses(event) is None

    def do(self, *events):
        for event in events:
            assert self.allows(event), f"{event}: {self.refuses(event)}; due: {self.due}"
            apply(self.table, event)
        return self

    def blunder(self, event):
        assert not self.allows(event), f"{event} is no mistake"
        apply(self.table, event)
        return self

    def deal(self, *boxes, bank):
        """The opening deal, to the boxes that have bets. It stops after the last card."""
        pairs, banks = [box.split() for box in boxes], bank.split()
        order = [pair[0] for pair in pairs] + banks[:1] + [pair[1] for pair in pairs]
        return self.play(" ".join(order + banks[1 : 1 + self.rules.hole_card]))

    def play(self, script):
        """Each word answers the next hand asked, and each card goes where the next is due."""
        for token in script.split():
            if parse_card(token):
                self._step(replace(self.until(ev.Deal).chores[0], card=card(token)))
            else:
                ask = self.until(ev.Ask).chores[0]
                self.do(ev.Play(ask.seat, token, ask.hand))
        return self

    def until(self, kind):
        """Do what needs no card and no answer, until a step of this kind is due."""
        for _ in range(200):  # a step that stays due fails the test, and does not hang it
            if isinstance(chore := self.chores[0], kind):
                return self
            assert not isinstance(chore, ev.Deal | ev.Ask | ev.Clear), f"{chore} is due first"
            self._step(chore)
        raise AssertionError(f"{chore} stays due")

    def finish(self, script=""):
        """Play on until all that is left is to clear the cards."""
        return self.play(script).until(ev.Clear)

    def clear(self):
        return self.finish().do(ev.Clear())

    def _step(self, chore):
        self.clause_of[chore] = self.due[0][1]
        self.do(chore)


def betting(rules, *stakes, **limits):
    return Position(rules, **limits).do(*(bet(n, stake) for n, stake in enumerate(stakes, 1)))


def dealt(rules, *boxes, bank, stake=100, **limits):
    return betting(rules, *[stake] * len(boxes), **limits).deal(*boxes, bank=bank)


def asked(rules, *boxes, bank="9 8", **how):
    """Dealt, and on to the first question."""
    return dealt(rules, *boxes, bank=bank, **how).until(ev.Ask)
