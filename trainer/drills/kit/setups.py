"""Set out one box, and play it up to the moment that is to be asked about."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import TypeVar

from trainer.drills.kit.episode import Episode
from trainer.drills.kit.hands import two_values
from trainer.game import dealing
from trainer.game import events as ev
from trainer.game.cards import Card
from trainer.game.table import Stage
from trainer.play.dealer import Moment
from trainer.play.simulated import some_part_of, some_stake

T = TypeVar("T")
_TRIES = 12


def one_box(
    episode: Episode,
    hand: Iterable[int | Card],
    bank: Iterable[int | Card] | None = None,
    cues: Iterable[ev.Word] = (),
    stake: Decimal | None = None,
) -> int:
    """A bet at some seat, brought forward, with the cards that it and the bank will get."""
    rng, world = episode.rng, episode.world
    seat = episode.focus = rng.randint(1, episode.rules.seats)
    episode.join_mid_shoe()
    episode.happen(ev.Bet(seat, stake or some_stake(episode.book.limits, rng)))
    world.stack(seat, hand)
    world.stack(ev.BANK, bank or two_values(rng, rng.randint(17, 18)))
    world.cues[seat] = deque(cues)
    return seat


def stake_on(episode: Episode, seat: int) -> Decimal:
    return episode.table.boxes[seat].hands[0].wagers[0].stake


def one_that_doubles(
    episode: Episode, cards: list[int], bank: list[int] | None, stake: Decimal | None = None
) -> int:
    """Often for less, where the house allows it."""
    seat = one_box(episode, cards, bank, ["double"], stake)
    if episode.rules.double_for_less and episode.rng.random() < 0.6:
        limits = episode.book.limits
        episode.world.doubles_for = some_part_of(stake_on(episode, seat), limits, episode.rng)
    return seat


def hits_for(hand: Sequence[int | Card]) -> list[ev.Word]:
    return ["hit"] * (len(hand) - 2)


def play_out_the_cues(episode: Episode, seat: int) -> None:
    """Stop once the box's first hand has all the cards that its cues call for."""
    table = episode.table

    def ready(moment: Moment) -> bool:
        hand = table.boxes[seat].hands[0]
        dealt = table.stage > Stage.DEAL or not dealing.due(table, episode.rules)
        waiting = episode.world.cues[seat] or hand.wants_card or len(hand.cards) < 2
        event = moment.event
        splitting = isinstance(event, ev.Deal | ev.OfferInsurance) and event.seat == seat
        return dealt and not (waiting or splitting or isinstance(event, ev.Request))

    episode.play_until(lambda moment: ready(moment) or table.stage > Stage.PLAY)


def one_that_gives(
    episode: Episode, setups: Sequence[Callable[[Episode], T]], wanted: Callable[[Episode, T], bool]
) -> T:
    """Try setups on spare tables until the engine rules as wanted, to keep answers balanced."""
    for _ in range(_TRIES):
        setup, seed, spare = episode.rng.choice(setups), episode.rng.random(), episode.spare()
        spare.rng.seed(seed)
        if wanted(spare, setup(spare)):
            break
    episode.rng.seed(seed)
    return setup(episode)
