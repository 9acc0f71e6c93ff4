"""May the player do that? Stand, draw, double, split, split again, surrender."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from trainer.drills.kit.drill import Drill, repeated
from trainer.drills.kit.episode import Episode
from trainer.drills.kit.hands import pair_to_double, plain_bank, two_values, values_adding_to
from trainer.drills.kit.rulings import ACCEPT_OR_REFUSE, ask_for_a_ruling
from trainer.drills.kit.setups import hits_for, one_box, play_out_the_cues, stake_on
from trainer.game import events as ev
from trainer.game.cards import SUITS, TWENTY_ONE
from trainer.game.clauses import Clause
from trainer.game.procedure import objection
from trainer.play.simulated import some_part_of


def _asks(
    episode: Episode, word: ev.Word, hand: list[int], cues: Iterable[ev.Word] = ()
) -> ev.Play:
    seat = one_box(episode, hand, plain_bank(episode.rng), cues)
    play_out_the_cues(episode, seat)
    return ev.Play(seat, word)


def _stand(episode: Episode) -> ev.Request:
    rng = episode.rng
    hard = two_values(rng, rng.choice((9, 11, 11, 12, 12, 13)))
    hand = rng.choice((hard, hard, hard, [1, rng.randint(1, 3)], [2, 4, rng.randint(5, 6)]))
    return _asks(episode, "stand", hand, hits_for(hand))


def _hit(episode: Episode) -> ev.Request:
    hand = values_adding_to(episode.rng, episode.rng.choice((19, 20, TWENTY_ONE, TWENTY_ONE)))
    return _asks(episode, "hit", hand, hits_for(hand))


def _a_fair_double(episode: Episode) -> list[int]:
    return pair_to_double(episode.rules, episode.rng) or two_values(episode.rng, 11)


def _double(episode: Episode) -> ev.Request:
    rng = episode.rng
    pair = two_values(rng, rng.choice((8, 9, 10, 11, 11, 12)))
    three = [2, 4, rng.randint(3, 5)]
    hand = rng.choice((pair, pair, _a_fair_double(episode), [1, rng.randint(7, 9)], three))
    return _asks(episode, "double", hand, hits_for(hand))


def _double_on_two_cards(episode: Episode) -> ev.Request:
    """Whether the total allows it is all that is in question."""
    return _asks(episode, "double", two_values(episode.rng, episode.rng.randint(7, 13)))


def _double_for_another_amount(episode: Episode) -> ev.Request:
    rng, limits = episode.rng, episode.book.limits
    play = _asks(episode, "double", _a_fair_double(episode))
    stake = stake_on(episode, play.seat)
    less = some_part_of(stake, limits, rng)
    return replace(play, amount=rng.choice((less, less, less, stake + (limits.min or stake))))


def _double_after_a_split(episode: Episode) -> ev.Request:
    low, high = sorted(_a_fair_double(episode))
    value, drawn = (low, high) if 1 < low < 10 and episode.rng.random() < 0.5 else (high, low)
    return _asks(episode, "double", [value, value, drawn], ["split"])


def _second_card_for_a_double(episode: Episode) -> ev.Request:
    pair = _a_fair_double(episode)
    return _asks(episode, "hit", [*pair, min(2, TWENTY_ONE - sum(pair))], ["double"])


def _split(episode: Episode) -> ev.Request:
    value = episode.rng.randint(2, 9)
    return _asks(
        episode, "split", episode.rng.choice(([value, value], [10, 10], [10, 10], [9, 10]))
    )


def _split_again(episode: Episode) -> ev.Request:
    most = episode.rules.most_hands
    splits = max(1, (5 if most == "no-limit" else most) - episode.rng.choice((1, 2)))
    copies = episode.rules.decks * len(SUITS)
    # Where both hands get their second card at once, each split takes two more of the kind.
    each = 2 if episode.rules.split_order == "second-cards-first" else 1
    splits = min(splits, (copies - 3) // each + 1, copies - 2)
    hand = [episode.rng.randint(2, 9)] * (3 + (splits - 1) * each)
    return _asks(episode, "split", hand, ["split"] * splits)


def _split_aces(episode: Episode) -> ev.Request:
    again = episode.rng.random() < 0.4
    third = 1 if again else episode.rng.randint(2, 5)
    return _asks(episode, "split" if again else "hit", [1, 1, third], ["split"])


def _surrender(episode: Episode) -> ev.Request:
    rng = episode.rng
    if rng.random() < 0.15:
        return _asks(episode, "surrender", [8, 8, rng.randint(6, 7)], ["split"])
    hand = [*two_values(rng, 12), 4] if rng.random() < 0.25 else two_values(rng, 16)
    return _asks(episode, "surrender", hand, hits_for(hand))


_SETUPS: list[Callable[[Episode], ev.Request]] = [
    *[_stand, _double, _split, _split_aces] * 3,
    *[_split_again] * 2,
    _hit,
    _double_after_a_split,
    _second_card_for_a_double,
    _surrender,
    _double_for_another_amount,
]
# Every sitting asks about these, which are the rules most often carried over from another house.
_ALWAYS = {"stand": _stand, "double": _double_on_two_cards, "split-aces": _split_aces}
_TOPICS = "", "", "stand", "double", "double", "split-aces"
_CASES = [f"{ruling} {topic}".strip() for ruling in ("allowed", "forbidden") for topic in _TOPICS]
_TRIES = 12


def _can_be(ruling: str, setup: Callable[[Episode], ev.Request], episode: Episode) -> bool:
    spares = (episode.spare() for _ in range(_TRIES))
    requests = ((spare, setup(spare)) for spare in spares)
    refusals = (objection(spare.table, spare.rules, request) for spare, request in requests)
    return any(bool(each) == (ruling == "forbidden") for each in refusals)


def _act_out(episode: Episode, case: str) -> None:
    rules, (ruling, _, topic) = episode.rules, case.partition(" ")
    if topic and _can_be(ruling, _ALWAYS[topic], episode):
        ask_for_a_ruling(episode, [_ALWAYS[topic]], ruling)
        return
    offered = [_surrender] * (rules.surrender != "no")
    offered += [_double_for_another_amount] * rules.double_for_less
    ask_for_a_ruling(episode, _SETUPS + offered * 2, ruling)


DRILL = Drill(
    skill="requests",
    clauses=(
        Clause.TURN,
        Clause.STAND,
        Clause.TWENTY_ONE,
        Clause.DOUBLE,
        Clause.SPLIT,
        Clause.SPLIT_ACES,
        Clause.SURRENDER,
    ),
    controls=lambda rules: ACCEPT_OR_REFUSE,
    plan=repeated(1, *_CASES),
    act_out=_act_out,
    brisk=True,
    effort=2,
)
