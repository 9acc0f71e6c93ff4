"""Simulated trainees at the practice table."""

from decimal import Decimal

from trainer.questions.question import action
from trainer.shift import as_question, flow, marking
from trainer.shift.expectations import layers
from trainer.shift.state import Options


def response_for(shift, book, chosen):
    """The action as the browser would post it, with a value for each field that it leaves open."""
    control = next(c for c in as_question.posed(shift, book).controls if c.verb == chosen.verb)
    open_fields = {field.name: field.options[0] for field in control.fields if field.options}
    return {"verb": chosen.verb, **open_fields, **dict(chosen.values)}


def faultless(shift, book, rng):
    """Any right step, said aloud or passed over."""
    options = [each for _, right in layers(shift, book.settings) for each in right]
    # The last-round card may go anywhere allowed, but far forward it makes for a very short shoe.
    chosen = rng.choice(options)
    if chosen.action.verb == "marker":
        chosen = next(each for each in options if each.action.verb == "marker")
    return response_for(shift, book, chosen.action)


def any_tap(question, rng):
    usable = [
        c for c in question.controls if all(f.options or f.kind == "amount" for f in c.fields)
    ]
    control = rng.choice(usable)
    values = {field.name: rng.choice(field.options or ("25.00",)) for field in control.fields}
    return {"verb": control.verb, **values}


def as_action(response):
    return action(**response)


def shoe(book, seed, mode="practice", players=4, busy=True, automatic=()):
    return flow.begin(book, Options(mode, players, busy, frozenset(automatic)), seed)


def play_until(shift, book, wanted):
    """Deal by the book until the step that is due is the one wanted. None if the shoe ends."""
    while not shift.over:
        right = next(layers(shift, book.settings))[1][0]
        if wanted(shift, right):
            return shift, right
        shift = marking.mark(shift, book, as_action(response_for(shift, book, right.action))).shift
    return None


def a_moment(book, wanted, **options):
    """The first such moment in any shoe."""
    found = (play_until(shoe(book, seed, **options), book, wanted) for seed in range(200))
    return next(filter(None, found))


def _first(shift, book):
    return next(layers(shift, book.settings))[1][0]


def pays_a_blackjack_at_evens(shift, book):
    options = (each for _, right in layers(shift, book.settings) for each in right)
    blackjacks = (
        each for each in options if (each.action.verb, each.clause) == ("pay", "pay.blackjack")
    )
    if right := next(blackjacks, None):
        hand = shift.table.hand(right.event.seat, right.event.hand)
        stake = hand.wager("hand", right.event.who).stake
        return {**response_for(shift, book, right.action), "payment": f"{Decimal(stake):.2f}"}
    return None


def stands_on_16(shift, book):
    drawing = dict(_first(shift, book).action.values).get("to") == "0"
    bank = shift.table.bank
    return {"verb": "stand"} if drawing and bank.cards[1:] and bank.total.points == 16 else None


def lets_players_do_anything(shift, book):
    right = _first(shift, book)
    refusing_a_play = right.action.verb == "refuse" and right.clause.startswith("play.")
    is_insurance = right.clause in ("play.insurance", "play.even-money")
    return {"verb": "accept"} if refusing_a_play and not is_insurance else None


def takes_a_tie(shift, book):
    right = _first(shift, book)
    if right.action.verb == "push":
        return {**response_for(shift, book, right.action), "verb": "take"}
    return None


HABITS = {
    "payouts": pays_a_blackjack_at_evens,
    "bank": stands_on_16,
    "requests": lets_players_do_anything,
    "results": takes_a_tie,
}
