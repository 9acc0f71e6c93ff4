"""Insurance of either kind: when it is offered, how much may be bet, and what it pays."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from trainer.drills.kit.drill import Drill, repeated
from trainer.drills.kit.episode import Episode
from trainer.drills.kit.query import Query
from trainer.drills.kit.rulings import ACCEPT_OR_REFUSE, ask_for_a_ruling
from trainer.drills.kit.settlements import PAY, ask_to_settle, settlement
from trainer.drills.kit.setups import one_box
from trainer.drills.kit.why import spelled, why_due
from trainer.game import events as ev
from trainer.game import foreign
from trainer.game.clauses import Clause
from trainer.game.insurance import in_full, is_on_the_players_ace
from trainer.game.procedure import due
from trainer.game.rulings import Note
from trainer.game.settings import Settings
from trainer.game.table import Table
from trainer.play.simulated import stakes_within
from trainer.questions.question import Action, Control, action

_CONTROLS = (
    Control("offer-insurance"),
    Control("carry-on"),
    *ACCEPT_OR_REFUSE,
    Control("take"),
    PAY,
)


class InsuranceNow(Query, frozen=True):
    def answers(self, table: Table, rules: Settings) -> Iterable[Action]:
        offer = isinstance(due(table, rules)[0].chore, ev.OfferInsurance)
        return [action("offer-insurance" if offer else "carry-on")]

    def oddities(self, table: Table, rules: Settings) -> Iterator[str]:
        yield from foreign.on_the_table(table, rules)
        yield from foreign.before_insurance(table, rules)


def _act_out(episode: Episode, case: str) -> None:
    even_money = episode.rules.even_money
    if case == "pays" and even_money and episode.rng.random() < 0.35:
        _ask_what_even_money_pays(episode)
    elif case == "when" or not _insurable_stakes(episode):
        _ask_when(episode)
    elif case == "pays":
        _ask_what_it_pays(episode)
    else:
        ask_for_a_ruling(episode, [_some_amount] * 5 + [_even_money] * (1 + 2 * even_money), case)


def _ask_when(episode: Episode) -> None:
    """Both kinds of ace turn up in every house, at the point where this house would offer."""
    rng, table = episode.rng, episode.table
    own = is_on_the_players_ace(episode.rules)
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
        why_due(table, episode.rules, offer) if offer else Note("first-cards", dict(cards)),
    )


def _insurable_stakes(episode: Episode) -> list[Decimal]:
    """Half of a single chip cannot be put down."""
    limits = episode.book.limits
    stakes = (*stakes_within(limits), limits.max)
    return [s for s in stakes if s and 0 < in_full(episode.table, episode.rules, s) < s]


def _up_to_the_offer(episode: Episode, decider: int) -> tuple[int, Decimal]:
    """The seat, and what would insure it in full."""
    rng = episode.rng
    stake = rng.choice(_insurable_stakes(episode))
    if is_on_the_players_ace(episode.rules):
        seat = one_box(episode, [1, decider], stake=stake)
    else:
        seat = one_box(episode, [10, rng.randint(7, 10)], [1, decider], stake=stake)
    episode.play_until(lambda moment: isinstance(moment.event, ev.OfferInsurance))
    return seat, in_full(episode.table, episode.rules, stake)


def _some_amount(episode: Episode) -> ev.Request:
    seat, half = _up_to_the_offer(episode, 8)
    chip = episode.book.limits.chip or Decimal(1)
    amounts = (half, half, half + chip, half + 5 * chip, half * 2, max(chip, half - 2 * chip))
    return ev.Insure(seat, episode.rng.choice(amounts))


def _even_money(episode: Episode, blackjack: bool = False) -> ev.Request:
    hand, shown = (10, 1), 1
    if episode.rules.even_money and not blackjack:
        hand, shown = episode.rng.choice(((hand, 1), (hand, 1), (hand, 10), ((10, 10), 1)))
    seat = one_box(episode, hand, [shown, 8])
    episode.play_until(lambda moment: not isinstance(moment.event, ev.Burn | ev.Deal))
    return ev.Play(seat, "even-money")


def _ask_what_even_money_pays(episode: Episode) -> None:
    episode.happen(_even_money(episode, blackjack=True))
    settle = settlement(episode)
    assert settle
    ask_to_settle(episode, settle, "what-do-you-pay", with_amount=True)


def _ask_what_it_pays(episode: Episode) -> None:
    episode.happen(ev.Insure(*_up_to_the_offer(episode, episode.rng.choice((10, 10, 9)))))
    settle = settlement(episode, "insurance")
    assert settle
    ask_to_settle(episode, settle, "settle-the-insurance", with_amount=True)


DRILL = Drill(
    skill="insurance",
    clauses=(Clause.INSURANCE, Clause.EVEN_MONEY),
    controls=lambda rules: _CONTROLS,
    plan=repeated(2, "when", "when", "allowed", "forbidden", "pays", "pays"),
    act_out=_act_out,
    offered=lambda rules: rules.insurance != "none",
)
