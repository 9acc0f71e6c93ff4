"""Chips: read a stack, a buy-in, change, and colouring up."""

from decimal import Decimal

from msgspec.structs import replace

from trainer.drills.drill import Drill, repeated
from trainer.drills.episode import Episode
from trainer.drills.query import Fixed
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.money import ZERO, chips_for, exact
from trainer.game.rulings import Note
from trainer.questions.question import Control, Field, action, numbers

_MOST_CHIPS = 20
_CONTROLS = (
    Control("call-the-amount", (Field("worth", "amount"),)),
    Control("cut-out", (Field("chips", "choice", numbers(1, _MOST_CHIPS)),)),
)
Piles = list[tuple[Decimal, int]]


def _worth(piles: Piles) -> Decimal:
    return sum((chip * count for chip, count in piles), ZERO)


def _some_piles(episode: Episode, chips: list[Decimal], most: int) -> Piles:
    colours = episode.rng.sample(chips, min(len(chips), episode.rng.randint(2, 3)))
    return [(chip, episode.rng.randint(2, most)) for chip in sorted(colours, reverse=True)]


def _act_out(episode: Episode, case: str) -> None:
    rng, chips = episode.rng, list(episode.book.chips)
    seat = rng.randint(1, episode.rules.seats)
    episode.join_mid_shoe()
    episode.happen(ev.TakeSeats(frozenset({seat})))
    chip = rng.choice(chips[len(chips) // 3 : -1] or chips)
    piles, cash = [], None
    if case == "read":
        piles = _some_piles(episode, chips, 9)
    elif case == "buy-in":
        cash = chip * 4 * rng.randint(1, _MOST_CHIPS // 4)
    elif case == "change":
        larger = [each for each in chips if chip < each <= chip * _MOST_CHIPS and not each % chip]
        large = rng.choice(larger or [chip])
        piles = [(large, rng.randint(1, chips_for(chip * _MOST_CHIPS, large)))]
    else:
        piles = _some_piles(episode, [each for each in chips if each < chip][-2:] or [chip], 15)
        piles[0] = piles[0][0], max(piles[0][1], chips_for(chip, piles[0][0]) + 1)
    scene = replace(episode.scene(), loose_chips=tuple(piles), cash=cash)
    worth = cash or _worth(piles)
    facts: dict[str, object] = {"seat": seat, "chip": chip, "worth": worth, "piles": piles}
    facts["count"] = count = chips_for(worth, chip)
    answer = action("call-the-amount", worth=exact(worth))
    if case != "read":
        episode.tell(Note(f"wants-{case}", facts))
        answer = action("cut-out", chips=count)
    facts["rest"] = rest = worth - count * chip
    why = "cash-makes" if cash else "piles-leave" if rest and case != "read" else "piles-make"
    episode.ask(
        "what-is-it-worth" if case == "read" else "how-many-chips",
        Fixed((answer,)),
        Clause.CHIPS,
        Note("call" if case == "read" else "cut-out", {**facts, "total": worth}),
        Note(why, facts),
        scene=scene,
    )


DRILL = Drill(
    "chips",
    (Clause.CHIPS,),
    lambda rules: _CONTROLS,
    repeated(2, "read", "read", "buy-in", "change", "colour-up"),
    _act_out,
)
