"""May the player do that? Stand, draw, double, split, split again, surrender."""

from collections.abc import Callable, Iterable

from trainer.drills.drill import Drill, repeated
from trainer.drills.episode import Episode
from trainer.drills.setups import (
    ACCEPT_OR_REFUSE,
    ask_for_a_ruling,
    hits_for,
    one_box,
    play_out_the_cues,
)
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.play.simulated import two_values, values_adding_to


def _asks(
    episode: Episode, word: ev.Word, hand: list[int], cues: Iterable[ev.Word] = ()
) -> ev.Play:
    rng = episode.rng
    seat = one_box(episode, hand, [rng.randint(2, 9), 10], cues)
    play_out_the_cues(episode, seat)
    return ev.Play(seat, word)


def _stand(episode: Episode) -> ev.Request:
    rng = episode.rng
    hard = two_values(rng, rng.choice((9, 11, 11, 12, 12, 13)))
    hand = rng.choice((hard, hard, hard, [1, rng.randint(1, 3)], [2, 4, rng.randint(5, 6)]))
    return _asks(episode, "stand", hand, hits_for(hand))


def _hit(episode: Episode) -> ev.Request:
    hand = values_adding_to(episode.rng, episode.rng.choice((19, 20, 21, 21)))
    return _asks(episode, "hit", hand, hits_for(hand))


def _double(episode: Episode) -> ev.Request:
    rng = episode.rng
    pair = two_values(rng, rng.choice((8, 9, 10, 11, 11, 12)))
    hand = rng.choice((pair, pair, pair, [1, rng.randint(7, 9)], [2, 4, rng.randint(3, 5)]))
    return _asks(episode, "double", hand, hits_for(hand))


def _double_after_a_split(episode: Episode) -> ev.Request:
    value = episode.rng.randint(3, 8)
    return _asks(episode, "double", [value, value, 11 - value], ["split"])


def _second_card_for_a_double(episode: Episode) -> ev.Request:
    return _asks(episode, "hit", [*two_values(episode.rng, 11), 2], ["double"])


def _split(episode: Episode) -> ev.Request:
    value = episode.rng.randint(2, 9)
    return _asks(
        episode, "split", episode.rng.choice(([value, value], [10, 10], [10, 10], [9, 10]))
    )


def _split_again(episode: Episode) -> ev.Request:
    most = episode.rules.most_hands
    splits = max(1, (5 if most == "no-limit" else most) - episode.rng.choice((1, 2)))
    value = episode.rng.randint(2, 9)
    return _asks(episode, "split", [value] * (splits + 2), ["split"] * splits)


def _split_aces(episode: Episode) -> ev.Request:
    again = episode.rng.random() < 0.4
    third = 1 if again else episode.rng.randint(2, 5)
    return _asks(episode, "split" if again else "hit", [1, 1, third], ["split"])


def _surrender(episode: Episode) -> ev.Request:
    return _asks(episode, "surrender", two_values(episode.rng, 16))


_SETUPS: list[Callable[[Episode], ev.Request]] = [
    *[_stand, _double, _split, _split_aces] * 3,
    *[_split_again] * 2,
    _hit,
    _double_after_a_split,
    _second_card_for_a_double,
    _surrender,
]

DRILL = Drill(
    "requests",
    (
        Clause.TURN,
        Clause.STAND,
        Clause.TWENTY_ONE,
        Clause.DOUBLE,
        Clause.SPLIT,
        Clause.SPLIT_ACES,
        Clause.SURRENDER,
    ),
    lambda rules: ACCEPT_OR_REFUSE,
    repeated(6, "allowed", "forbidden"),
    lambda episode, case: ask_for_a_ruling(episode, _SETUPS, case),
    brisk=True,
)
