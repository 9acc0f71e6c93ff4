"""What the one-question drills share: setting out a box, and asking about what happens to it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from typing import TypeVar

from msgspec.structs import replace

from trainer.drills.episode import Episode
from trainer.drills.query import Query
from trainer.drills.why import ruled, why_due, why_ruled
from trainer.game import dealing, foreign
from trainer.game import events as ev
from trainer.game.cards import Card
from trainer.game.money import exact
from trainer.game.procedure import allowed_by, objection
from trainer.game.settings import Settings
from trainer.game.settling import owed
from trainer.game.table import Stage, Table
from trainer.play.dealer import Moment
from trainer.play.simulated import some_stake, two_values
from trainer.questions.question import Action, Control, Field, action
from trainer.questions.scene import speech_of

T = TypeVar("T")
ACCEPT_OR_REFUSE = (Control("accept"), Control("refuse"))
PAY = Control("pay", (Field("payment", "amount"),))
_TRIES = 12


class Ruling(Query, frozen=True):
    request: ev.AnyRequest

    def answers(self, table: Table, rules: Settings) -> Iterable[Action]:
        refused = objection(self._when_put(table), rules, self.request)
        return [action("refuse" if refused else "accept")]

    def oddities(self, table: Table, rules: Settings) -> Iterator[str]:
        yield from foreign.on_the_table(table, rules)
        yield from foreign.in_the_request(self._when_put(table), rules, self.request)

    def _when_put(self, table: Table) -> Table:
        """A hand that is being played is past the deal, however a house deals."""
        playing = isinstance(self.request, ev.Play) and self.request.word != "even-money"
        return replace(table, stage=max(table.stage, Stage.PLAY)) if playing else table


class Owed(Query, frozen=True):
    """On one of the holder's wagers."""

    seat: int
    hand: int
    wager: ev.WagerKind
    with_amount: bool

    def answers(self, table: Table, rules: Settings) -> Iterable[Action]:
        hand = table.boxes[self.seat].hands[self.hand - 1]
        wager = hand.wager(self.wager)
        step = wager and owed(table, rules, hand, wager)
        if not step or not isinstance(due := step.chore, ev.Settle):
            return [action("no-prize")] if self.wager == "jackpot" else []
        if self.with_amount and due.outcome == "pay" and due.amount is not None:
            return [action("pay", payment=exact(due.amount))]
        return [action(due.outcome)]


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


def hits_for(hand: Sequence[int | Card]) -> list[ev.Word]:
    return ["hit"] * (len(hand) - 2)


def play_out_the_cues(episode: Episode, seat: int) -> None:
    """Stop once the box's first hand has all the cards that its cues call for."""
    table = episode.table

    def ready(moment: Moment) -> bool:
        hand = table.boxes[seat].hands[0]
        dealt = table.stage > Stage.DEAL or not dealing.due(table, episode.rules)
        waiting = episode.world.cues[seat] or hand.wants_card or len(hand.cards) < 2
        return dealt and not waiting and not isinstance(moment.event, ev.Request)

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
        why_ruled(table, request, refusal),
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
    unpriced = with_amount and settle.wager == "hand"
    episode.ask(
        prompt,
        Owed(settle.seat, settle.hand, settle.wager, with_amount),
        step.clause,
        settle,
        why_due(table, settle),
        scene=replace(episode.scene(), focus_hand=settle.hand, unpriced=unpriced),
        shown_by=settle,
        at_stake=settle.amount or wager.stake,
    )
    episode.happen(settle)
