"""The hands and stakes that probes choose, where the house has any that will do."""

from collections.abc import Iterable
from decimal import Decimal

from trainer.drills.kit.episode import Episode
from trainer.drills.kit.hands import Pair, doubling
from trainer.drills.kit.setups import stake_on
from trainer.game.money import in_whole_chips
from trainer.game.settings import Settings
from trainer.play.simulated import some_stake


class NoSuchTableError(Exception):
    """The situation cannot come about in this house, or did not with these cards."""


def one_of(episode: Episode, pairs: Iterable[Pair]) -> list[int]:
    """A total that a player might really double on, where there is one."""
    usual = [pair for pair in sorted(pairs) if 7 <= sum(pair) <= 12] or sorted(pairs)
    if not usual:
        raise NoSuchTableError
    return episode.rng.sample(episode.rng.choice(usual), 2)


def doubling_in_both(episode: Episode, other: Settings) -> list[int]:
    return one_of(episode, doubling(episode.rules) & doubling(other))


def half_the_stake(episode: Episode, seat: int) -> Decimal:
    half = in_whole_chips(stake_on(episode, seat) / 2, episode.book.limits.chip, "down")
    if not half:
        raise NoSuchTableError
    return half


def odd_stake(episode: Episode) -> Decimal:
    """A usual stake and a few of the smallest chip, so that its odds may come out uneven."""
    limits, rng = episode.book.limits, episode.rng
    stake = some_stake(limits, rng) + (limits.chip or 1) * rng.randint(0, 3)
    return min(stake, limits.max or stake)
