"""Chips: read a stack, a buy-in, change, and colouring up."""

from decimal import Decimal
from math import ceil

from msgspec.structs import replace

from trainer.drills.kit.drill import Drill, repeated
from trainer.drills.kit.episode import Episode
from trainer.drills.kit.query import Fixed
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


def _exchanges(chips: list[Decimal]) -> list[tuple[Decimal, Decimal]]:
    """A smaller and a larger chip, where one stack of the first is enough to buy the second."""
    return [(a, b) for a in chips for b in chips if a < b <= a * _MOST_CHIPS]


def _pushed(episode: Episode, case: str) -> tuple[str, Decimal, Piles]:
    """The case, or the nearest that this rack allows; the chip that is wanted; what is put down."""
    rng, chips = episode.rng, list(episode.book.chips)
    exchanges = _exchanges(chips)
    even = [(small, large) for small, large in exchanges if not large % small]
    if case == "change" and even:
        chip, large = rng.choice(even)
        return case, chip, [(large, rng.randint(1, chips_for(chip * _MOST_CHIPS, large)))]
    if case == "colour-up" and exchanges:
        small, chip = rng.choice(exchanges)
        enough = ceil(chip / small)
        lesser = [each for each in chips if each < small][-1:]
        piles = [(each, rng.randint(2, 15)) for each in lesser]
        count = rng.randint(enough, max(enough, 15))
        # Never more than can be cut out, even where the chips are close in value.
        if chips_for(_worth([(small, count), *piles]), chip) > _MOST_CHIPS:
            piles = []
        return case, chip, [(small, count), *piles]
    chip = rng.choice(chips[len(chips) // 3 : -1] or chips)
    return (case, chip, _some_piles(episode, chips, 9)) if case == "read" else ("buy-in", chip, [])


def _act_out(episode: Episode, case: str) -> None:
    rng = episode.rng
    seat = rng.randint(1, episode.rules.seats)
    episode.join_mid_shoe()
    episode.happen(ev.TakeSeats(frozenset({seat})))
    case, chip, piles = _pushed(episode, case)
    cash = None if piles else chip * 4 * rng.randint(1, _MOST_CHIPS // 4)
    scene = replace(episode.scene(), loose_chips=tuple(piles), cash=cash)
    worth = cash or _worth(piles)
    facts: dict[str, object] = {"seat": seat, "chip": chip, "worth": worth, "piles": piles}
    facts["count"] = count = chips_for(worth, chip)
    answer = action("call-the-amount", worth=exact(worth))
    if case != "read":
        episode.tell(Note(f"wants-{case}", facts))
        answer = action("cut-out", chips=count)
    facts["rest"] = rest = worth - count * chip
    facts["bought"] = worth - rest
    why, solution = Note("piles-make", facts), "call"
    if case != "read":
        buys = Note("buys-and-leaves" if rest else "buys", facts)
        why, solution = buys if cash else why.then(buys), "cut-out" if count > 1 else "cut-out-one"
    episode.ask(
        "what-is-it-worth" if case == "read" else "how-many-chips",
        Fixed((answer,)),
        Clause.CHIPS,
        Note(solution, {**facts, "total": worth}),
        why,
        scene=scene,
    )


DRILL = Drill(
    skill="chips",
    clauses=(Clause.CHIPS,),
    controls=lambda rules: _CONTROLS,
    plan=repeated(2, "read", "read", "buy-in", "change", "colour-up"),
    act_out=_act_out,
    can_be_scripted=False,
)
