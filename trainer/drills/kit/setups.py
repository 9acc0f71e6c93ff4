"""What the one-question drills share: setting out a box, and asking about what happens to it."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import TypeVar

from msgspec.structs import replace

from trainer.drills.kit.common_queries import Owed, Ruling
from trainer.drills.kit.episode import Episode
from trainer.drills.kit.why import peeked, ruled, why_due, why_ruled
from trainer.game import dealing
from trainer.game import events as ev
from trainer.game.cards import Card
from trainer.game.money import stack
from trainer.game.procedure import allowed_by, objection
from trainer.game.rulings import Note
from trainer.game.settling import owed
from trainer.game.table import Stage
from trainer.play.dealer import Moment
from trainer.play.simulated import some_part_of, some_stake, two_values
from trainer.questions.question import Control, Field
from trainer.questions.scene import speech_of

T = TypeVar("T")
ACCEPT_OR_REFUSE = (Control("accept"), Control("refuse"))
PAY = Control("pay", (Field("payment", "amount"),))
TAKE_PART = Control("take-part", (Field("taken", "amount"),))
_TRIES = 12
_TOLD = {"surrender": "gave-up", "even-money": "took-the-even-money"}
_TALLEST_TO_COUNT = 20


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


def settlement(episode: Episode, wager: ev.WagerKind = "hand") -> ev.Settle | None:
    """Play on to the first settlement of a wager of this kind, and stop just before it."""

    def reached(moment: Moment) -> bool:
        event = moment.event
        return isinstance(event, ev.Clear) or (
            isinstance(event, ev.Settle) and event.wager == wager
        )

    moment = episode.play_until(reached)
    return moment.event if moment and isinstance(moment.event, ev.Settle) else None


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


def ask_for_a_ruling(
    episode: Episode, setups: Sequence[Callable[[Episode], ev.Request]], case: str
) -> None:
    """A request that the house forbids, if the case is `forbidden`, and else one that it allows."""
    to_refuse = case == "forbidden"

    def as_wanted(spare: Episode, request: ev.Request) -> bool:
        return bool(objection(spare.table, spare.rules, request)) == to_refuse

    request, table = one_that_gives(episode, setups, as_wanted), episode.table
    refusal = objection(table, episode.rules, request)
    scene = episode.scene(speech_of(request))
    episode.tell(request)
    episode.ask(
        "accept-it",
        Ruling(request),
        refusal.clause if refusal else allowed_by(request),
        ruled(request, refusal),
        why_ruled(table, episode.rules, request, refusal),
        scene=replace(scene, focus_hand=getattr(request, "hand", None)),
        shown_by=request,
    )
    if not refusal:
        episode.happen(request)


def ask_to_settle(episode: Episode, settle: ev.Settle, prompt: str, with_amount: bool) -> None:
    table = episode.table
    hand = table.boxes[settle.seat].hands[settle.hand - 1]
    wager = hand.wager(settle.wager, settle.who)
    assert wager

    step = owed(table, episode.rules, hand, wager)
    assert step
    countable = all(n <= _TALLEST_TO_COUNT for _, n in stack(wager.stake, episode.book.chips))
    unpriced = with_amount and settle.wager == "hand" and countable
    for seen in peeked(table):
        episode.tell(seen)
    if hand.said in _TOLD:
        episode.tell(Note(_TOLD[hand.said]))
    episode.ask(
        prompt,
        Owed(settle.seat, settle.hand, settle.wager, with_amount),
        step.clause,
        settle,
        why_due(table, episode.rules, settle),
        scene=replace(episode.scene(), focus_hand=settle.hand, unpriced=unpriced),
        shown_by=settle,
        at_stake=settle.amount or wager.stake,
    )
    episode.happen(settle)
