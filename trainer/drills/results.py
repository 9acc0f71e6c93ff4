"""Win, lose or tie; and which box is settled first."""

from collections.abc import Callable
from typing import get_args

from trainer.drills.kit.drill import Drill, repeated
from trainer.drills.kit.episode import Episode
from trainer.drills.kit.hands import (
    blackjack,
    pair_to_double,
    safe_draw,
    two_values,
    values_adding_to,
)
from trainer.drills.kit.query import NextStep
from trainer.drills.kit.settlements import TAKE_PART, ask_to_settle, settlement
from trainer.drills.kit.setups import hits_for, one_box, one_that_doubles, one_that_gives
from trainer.game import events as ev
from trainer.game.cards import TWENTY_ONE
from trainer.game.clauses import Clause
from trainer.game.procedure import due
from trainer.game.rulings import Note
from trainer.game.settings import Settings
from trainer.play.simulated import some_seats
from trainer.questions.question import Action, Control, Field, action, numbers


def _controls(rules: Settings) -> tuple[Control, ...]:
    first = Control("settle-first", (Field("box", "spot", numbers(1, rules.seats)),))
    return Control("take"), Control("push"), Control("pay"), TAKE_PART, first


def _played(episode: Episode, hand: list[int], bank: list[int]) -> ev.Settle | None:
    one_box(episode, hand, bank, hits_for(hand))
    return settlement(episode)


def _close_totals(episode: Episode) -> ev.Settle | None:
    rng = episode.rng
    bank = rng.randint(17, TWENTY_ONE)
    points = min(TWENTY_ONE, bank + rng.choice((-1, 0, 0, 1)))
    soft = points < TWENTY_ONE and rng.random() < 0.3
    hand = [1, points - 11] if soft else values_adding_to(rng, points)
    return _played(episode, hand, values_adding_to(rng, bank))


def _somebody_busts(episode: Episode) -> ev.Settle | None:
    rng = episode.rng
    hand = values_adding_to(rng, rng.choice((12, 13, 16, 22, 22)))
    return _played(episode, hand, values_adding_to(rng, rng.choice((22, 22, 23))))


def _twenty_ones(episode: Episode) -> ev.Settle | None:
    rng = episode.rng
    hand = rng.choice(([1, 10], values_adding_to(rng, TWENTY_ONE)))
    return _played(episode, hand, rng.choice(([10, 1], values_adding_to(rng, TWENTY_ONE))))


def _split_twenty_one(episode: Episode) -> ev.Settle | None:
    bank = episode.rng.choice(([10, 1], values_adding_to(episode.rng, TWENTY_ONE), [10, 10]))
    one_box(episode, [1, 1, 10, 10], bank, ["split"])
    return settlement(episode)


def _doubled(episode: Episode) -> ev.Settle | None:
    """Against a blackjack, or with an ace that may have had to count 1."""
    rng = episode.rng
    pair = pair_to_double(episode.rules, rng)
    if pair is None:
        return _split_against_a_blackjack(episode)
    close = values_adding_to(rng, rng.randint(17, 20))
    bank = close if 1 in pair or rng.random() < 0.3 else blackjack(episode.rng)
    one_that_doubles(episode, [*pair, safe_draw(rng, pair, most=2 if 1 in pair else 10)], bank)
    return settlement(episode)


def _split_against_a_blackjack(episode: Episode) -> ev.Settle | None:
    value = episode.rng.randint(7, 9)
    one_box(episode, [value, value, 10, 10], blackjack(episode.rng), ["split"])
    return settlement(episode)


def _surrendered(episode: Episode) -> ev.Settle | None:
    rng = episode.rng
    bank = (
        blackjack(episode.rng) if rng.random() < 0.2 else [rng.randint(9, 10), rng.randint(7, 10)]
    )
    one_box(episode, two_values(rng, rng.randint(15, 16)), bank, ["surrender"])
    return settlement(episode)


_SETUPS: list[Callable[[Episode], ev.Settle | None]] = [
    *[_close_totals] * 5,
    _somebody_busts,
    _twenty_ones,
    _split_twenty_one,
    _doubled,
    _doubled,
    _split_against_a_blackjack,
]


def _act_out(episode: Episode, case: str) -> None:
    if case == "order" and episode.rules.seats > 1:
        _ask_which_box(episode)
        return
    wanted = episode.rng.choice(get_args(ev.Outcome))
    setups = _SETUPS + [_surrendered] * 5 * (episode.rules.surrender != "no")
    settle = one_that_gives(episode, setups, lambda _, made: bool(made and made.outcome == wanted))
    assert settle
    ask_to_settle(episode, settle, "settle-this-hand", with_amount=False)


class FirstBox(NextStep, frozen=True):
    about = (ev.Settle,)

    def as_action(self, chore: ev.Chore) -> Action:
        return action("settle-first", box=getattr(chore, "seat", ev.BANK))


def _ask_which_box(episode: Episode) -> None:
    episode.join_mid_shoe()
    episode.seat_bystanders(some_seats(episode.rules, episode.rng, 3, 4))
    episode.world.stack(ev.BANK, [10, 8])
    settle = settlement(episode)
    assert settle
    any_will_do = len(due(episode.table, episode.rules)) > 1
    why = Note("nothing-settled-yet")
    episode.ask(
        "which-box-first",
        FirstBox(),
        Clause.SETTLING_ORDER,
        Note("begin-anywhere") if any_will_do else Note("begin-with", {"seat": settle.seat}),
        why if any_will_do else why.then(Note("highest-seat")),
    )


DRILL = Drill(
    skill="results",
    clauses=(Clause.RESULT, Clause.BUST, Clause.BANK_BLACKJACK, Clause.SETTLING_ORDER),
    controls=_controls,
    plan=repeated(1, *["hand"] * 11, "order"),
    act_out=_act_out,
    brisk=True,
    effort=2,
)
