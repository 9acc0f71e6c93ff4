"""Hands and stakes that probes set out."""

from collections.abc import Iterable
from decimal import Decimal
from itertools import combinations_with_replacement

from trainer.drills.kit.episode import Episode
from trainer.game import plays
from trainer.game.cards import DECK
from trainer.game.money import in_whole_chips
from trainer.game.settings import Settings
from trainer.play.simulated import some_stake

Pair = tuple[int, int]
_OF_VALUE = {card.value: card for card in DECK}
_PAIRS = [pair for pair in combinations_with_replacement(range(1, 11), 2) if pair != (1, 10)]


class NoSuchTableError(Exception):
    """The situation cannot come about in this house, or did not with these cards."""


def doubling(rules: Settings) -> set[Pair]:
    """The values of the first two cards on which the house lets a player double."""
    return {pair for pair in _PAIRS if plays.doubles_on([_OF_VALUE[v] for v in pair], rules)}


def one_of(episode: Episode, pairs: Iterable[Pair]) -> list[int]:
    """A total that a player might really double on, where there is one."""
    usual = [pair for pair in sorted(pairs) if 7 <= sum(pair) <= 12] or sorted(pairs)
    if not usual:
        raise NoSuchTableError
    return episode.rng.sample(episode.rng.choice(usual), 2)


def doubling_in_both(episode: Episode, other: Settings) -> list[int]:
    return one_of(episode, doubling(episode.rules) & doubling(other))


def stake_of(episode: Episode) -> Decimal:
    return episode.table.boxes[episode.focus or 0].hands[0].wagers[0].stake


def half_the_stake(episode: Episode) -> Decimal:
    half = in_whole_chips(stake_of(episode) / 2, episode.book.limits.chip, "down")
    if not half:
        raise NoSuchTableError
    return half


def odd_stake(episode: Episode) -> Decimal:
    """A usual stake and a few of the smallest chip, so that its odds may come out uneven."""
    limits, rng = episode.book.limits, episode.rng
    stake = some_stake(limits, rng) + (limits.chip or 1) * rng.randint(0, 3)
    return min(stake, limits.max or stake)
