"""Payouts: a blackjack on an odd or mixed stack, a double, and 21 after a split."""

from decimal import Decimal

from trainer.drills.kit.drill import Drill, repeated
from trainer.drills.kit.episode import Episode
from trainer.drills.kit.hands import blackjack, pair_to_double, safe_draw, values_adding_to
from trainer.drills.kit.settlements import PAY, ask_to_settle, settlement
from trainer.drills.kit.setups import hits_for, one_box, one_that_doubles
from trainer.game.cards import TWENTY_ONE
from trainer.game.clauses import Clause


def _mixed_stake(episode: Episode) -> Decimal:
    """Two or three colours of chip, within the limits."""
    rng, limits = episode.rng, episode.book.limits
    least, most = limits.min or Decimal(1), limits.max or Decimal(1000)
    chips = [chip for chip in episode.book.chips if least / 5 <= chip <= most / 5] or [least]
    colours = rng.sample(chips, min(len(chips), rng.choice((1, 2, 2, 3))))
    stake = sum(chip * rng.randint(1, 3) for chip in colours)
    return min(most, max(least, Decimal(stake)))


def _act_out(episode: Episode, case: str) -> None:
    rng, stake = episode.rng, _mixed_stake(episode)
    if case == "blackjack":
        one_box(episode, blackjack(rng), stake=stake)
    elif case == "double" and (pair := pair_to_double(episode.rules, rng)):
        third = safe_draw(rng, pair)
        if 9 <= sum(pair) <= 11 and rng.random() < 0.7:
            one_that_doubles(episode, [*pair, 10], None, stake)
        else:
            one_that_doubles(episode, [*pair, third], values_adding_to(rng, 23), stake)
    elif case == "split":
        one_box(episode, [1, 1, 10, 10], cues=["split"], stake=stake)
    else:
        hand = values_adding_to(rng, TWENTY_ONE)
        one_box(episode, hand, cues=hits_for(hand), stake=stake)
    settle = settlement(episode)
    assert settle
    ask_to_settle(episode, settle, "what-do-you-pay", with_amount=True)


DRILL = Drill(
    skill="payouts",
    clauses=(Clause.BLACKJACK, Clause.SPLIT_21, Clause.ODD_AMOUNTS),
    controls=lambda rules: (PAY,),
    plan=repeated(1, *["blackjack"] * 6, "double", "double", "split", "drawn-21"),
    act_out=_act_out,
    brisk=True,
)
