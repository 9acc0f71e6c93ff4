"""Insurance of either kind: when it is offered, how much may be bet, and what it pays."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from trainer.drills.drill import Drill, repeated
from trainer.drills.episode import Episode
from trainer.drills.query import Query
from trainer.drills.setups import (
    ACCEPT_OR_REFUSE,
    PAY,
    ask_for_a_ruling,
    ask_to_settle,
    one_box,
    settlement,
)
from trainer.drills.why import spelled, why_due
from trainer.game import events as ev
from trainer.game import foreign
from trainer.game.clauses import Clause
from trainer.game.money import in_whole_chips
from trainer.game.procedure import due
from trainer.game.rulings import Note
from trainer.game.settings import Settings
from trainer.game.table import Table
from trainer.questions.question import Action, Control, action

_CONTROLS = (
    Control("offer-insurance"),
    Control("carry-on"),
    *ACCEPT_OR_REFUSE,
    Control("take"),
    PAY,
)


def _on_the_players_ace(rules: Settings) -> bool:
    return rules.insurance == "player-ace"


class InsuranceNow(Query, frozen=True):
    def answers(self, table: Table, rules: Settings) -> Iterable[Action]:
        offer = isinstance(due(table, rules)[0].chore, ev.OfferInsurance)
        return [action("offer-insurance" if offer else "carry-on")]

    def oddities(self, table: Table, rules: Settings) -> Iterator[str]:
        yield from foreign.on_the_table(table, rules)
        yield from foreign.before_insurance(table, rules)


def _act_out(episode: Episode, case: str) -> None:
    if case == "when":
        _ask_when(episode)
    elif case != "pays":
        ask_for_a_ruling(episode, [_some_amount] * 5 + [_even_money], case)
    else:
        _ask_what_it_pays(episode)


def _ask_when(episode: Episode) -> None:
    """Both kinds of ace turn up in every house, at the point where this house would offer."""
    rng, table = episode.rng, episode.table
    own = _on_the_players_ace(episode.rules)
    counts, other = rng.choice(
        ((1, 9), (1, 10), (10, 1), (rng.randint(2, 10), rng.choice((1, 10))))
    )
    first, shown = (counts, other) if own else (other, counts)
    seat = one_box(episode, [first, rng.randint(5, 9)], [shown, rng.randint(6, 9)])
    moment = episode.play_until(
        lambda moment: table.bank.cards and (own or not isinstance(moment.event, ev.Deal))
    )
    assert moment
    offer = moment.event if isinstance(moment.event, ev.OfferInsurance) else None
    cards = {"hand": spelled(table.boxes[seat].received[:1]), "bank": spelled(table.bank.cards[:1])}
    episode.ask(
        "insurance-now",
        InsuranceNow(),
        Clause.INSURANCE,
        offer or Note("no-insurance-now"),
        why_due(table, offer) if offer else Note("first-cards", dict(cards)),
    )


def _up_to_the_offer(episode: Episode, decider: int, hand: list[int] | None = None) -> int:
    if _on_the_players_ace(episode.rules):
        seat = one_box(episode, hand or [1, decider])
    else:
        seat = one_box(episode, hand or [10, episode.rng.randint(7, 10)], [1, decider])
    episode.play_until(lambda moment: isinstance(moment.event, ev.OfferInsurance))
    return seat


def _half(episode: Episode, seat: int) -> Decimal:
    stake = episode.table.boxes[seat].hands[0].wagers[0].stake
    return in_whole_chips(stake / 2, episode.book.limits.chip, "down")


def _some_amount(episode: Episode) -> ev.Request:
    seat = _up_to_the_offer(episode, 8)
    half, chip = _half(episode, seat), episode.book.limits.chip or Decimal(1)
    amounts = (half, half, half + chip, half + 5 * chip, half * 2, max(chip, half - 2 * chip))
    return ev.Insure(seat, episode.rng.choice(amounts))


def _even_money(episode: Episode) -> ev.Request:
    seat = one_box(episode, [10, 1], [1, 8])
    episode.play_until(lambda moment: not isinstance(moment.event, ev.Deal))
    return ev.Play(seat, "even-money")


def _ask_what_it_pays(episode: Episode) -> None:
    seat = _up_to_the_offer(episode, episode.rng.choice((10, 10, 9)))
    episode.happen(ev.Insure(seat, _half(episode, seat)))
    settle = settlement(episode, "insurance")
    assert settle
    ask_to_settle(episode, settle, "settle-the-insurance", with_amount=True)


DRILL = Drill(
    "insurance",
    (Clause.INSURANCE, Clause.EVEN_MONEY),
    lambda rules: _CONTROLS,
    repeated(2, "when", "when", "allowed", "forbidden", "pays", "pays"),
    _act_out,
    offered=lambda rules: rules.insurance != "none",
)
