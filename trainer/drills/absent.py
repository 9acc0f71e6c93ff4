"""The absent player: play the box through its rounds, and see to its chips after each."""

from collections.abc import Iterable
from decimal import Decimal
from random import Random

from trainer.drills.kit.drill import Drill, History
from trainer.drills.kit.episode import Episode
from trainer.drills.kit.hands import two_values
from trainer.drills.kit.query import Query
from trainer.drills.kit.why import why_due
from trainer.game import absent
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.effects import apply
from trainer.game.money import exact, in_whole_chips
from trainer.game.settings import Settings
from trainer.game.table import Table
from trainer.play.dealer import Moment, work
from trainer.play.simulated import SimulatedWorld, some_seats, some_stake
from trainer.questions.question import Action, Control, Field, action

_CONTROLS = (
    Control("draw", spot="shoe"),
    Control("stand"),
    Control("ride", (Field("amount", "amount"),)),
    Control("to-the-bank", spot="rack"),
    Control("hand-back"),
)
_TRIES = 40  # for cards that end as wanted; after that the round ends as it may


def _as_action(chore: ev.Chore) -> Action:
    if isinstance(chore, ev.Ride):
        return action("ride", amount=exact(chore.amount))
    verbs = {ev.Deal: "draw", ev.Forfeit: "to-the-bank", ev.HandBack: "hand-back"}
    return action(verbs.get(type(chore), "stand"))


class AbsentHand(Query, frozen=True):
    seat: int

    def answers(self, table: Table, rules: Settings) -> Iterable[Action]:
        hand = table.boxes[self.seat].hands[0]
        return [_as_action(step.chore) for step in absent.play_due(hand, rules)]


class AbsentChips(Query, frozen=True):
    seat: int

    def answers(self, table: Table, rules: Settings) -> Iterable[Action]:
        return [_as_action(absent.fate(table, rules, self.seat).chore)]


def _plan(rng: Random, history: History) -> list[str]:
    return rng.sample(
        ["all-rounds", "maximum", rng.choice(("comes-back", "comes-back", "loses"))], 3
    )


def _act_out(episode: Episode, case: str) -> None:
    rng, table = episode.rng, episode.table
    seats = some_seats(episode.rules, rng, 2, 4)
    seat = episode.focus = rng.choice(seats)
    bet = ev.Bet(seat, _opening_stake(episode, case), absent=True)
    episode.join_mid_shoe()
    episode.happen(bet)
    episode.tell(bet)
    turning_round = rng.randint(1, max(1, episode.rules.absent_rounds - 1))
    round_number = 0
    while seat in table.away and not table.away[seat].holder_back:
        round_number += 1
        turning = round_number == turning_round
        outcome: ev.Outcome = "push" if rng.random() < 0.2 and case != "maximum" else "pay"
        _stack(episode, seat, "take" if turning and case == "loses" else outcome)
        episode.seat_bystanders(other for other in seats if other != seat)
        _play_round(episode, seat, comes_back=turning and case == "comes-back")


def _opening_stake(episode: Episode, case: str) -> Decimal:
    limits, rng = episode.book.limits, episode.rng
    assert limits.min is not None
    assert limits.max is not None
    if case != "maximum":
        return some_stake(limits, rng, most=limits.max / 8)
    reaches_it = in_whole_chips(limits.max / rng.choice((2, 4)), limits.chip, "down")
    stake = reaches_it + limits.min * rng.choice((0, 0, 0, 1, 1, 5, -1))
    return min(limits.max, max(limits.min, stake))


def _some_hand(rules: Settings, rng: Random) -> list[int]:
    """Mostly at the edge between drawing and standing, or on the way to it."""
    edge = rules.absent_draws_to
    shape = rng.random()
    if shape < 0.15:
        return [1, rng.choice((1, 2, 3, 5, 6, 10))]
    if shape < 0.45:
        points = rng.randint(4, edge - 2)
        return [*two_values(rng, points), min(10, edge - points + rng.choice((0, 0, 1)))]
    return two_values(rng, rng.choice((edge, edge, edge, edge - 1, edge + 1, edge + 1, edge + 2)))


def _stack(episode: Episode, seat: int, wanted: ev.Outcome) -> None:
    """Try hands on a spare table until the engine settles one as wanted."""
    rules, rng = episode.rules, episode.rng
    for _ in range(_TRIES):
        hand = _some_hand(rules, rng) + [rng.randint(2, 10) for _ in range(4)]
        bank = [*two_values(rng, rng.randint(13, 20)), *rng.choices((5, 8, 10, 10, 10), k=2)]
        spare = Table()
        world = SimulatedWorld(spare, rules, rng)
        world.stack(seat, hand)
        world.stack(ev.BANK, bank)
        apply(spare, ev.Bet(seat, Decimal(1), absent=True))
        events = (moment.event for moment in work(spare, rules, world))
        if next(event for event in events if isinstance(event, ev.Settle)).outcome == wanted:
            break
    episode.world.stack(seat, hand)
    episode.world.stack(ev.BANK, bank)


def _play_round(episode: Episode, seat: int, comes_back: bool) -> None:
    table = episode.table
    if seat not in table.boxes:
        episode.happen(absent.fate(table, episode.rules, seat).chore)
    asked_about_chips = False
    for moment in episode.moments():
        if moment.clause == Clause.ABSENT_PLAY:
            _ask_about_the_hand(episode, moment, seat)
        elif isinstance(moment.event, ev.Forfeit | ev.Clear) and not asked_about_chips:
            asked_about_chips = True
            if seat in table.away:
                _ask_about_the_chips(episode, seat, comes_back)


def _ask_about_the_hand(episode: Episode, moment: Moment, seat: int) -> None:
    hand = episode.table.boxes[seat].hands[0]
    chore = moment.event if isinstance(moment.event, ev.Stop) else ev.Deal(seat)
    episode.ask(
        "play-the-box",
        AbsentHand(seat),
        moment.clause,
        chore,
        why_due(episode.table, episode.rules, chore),
        shown_by=moment.event,
        at_stake=hand.wagers[0].stake,
        pause=isinstance(chore, ev.Stop),
    )


def _ask_about_the_chips(episode: Episode, seat: int, comes_back: bool) -> None:
    table, absence = episode.table, episode.table.away[seat]
    # Once the chips are due to the bank, it is moot whether a holder is back "before then".
    if comes_back and isinstance(absent.fate(table, episode.rules, seat).chore, ev.Ride):
        episode.happen(ev.ComeBack(seat))
        episode.tell(ev.ComeBack(seat))
    step = absent.fate(table, episode.rules, seat)
    episode.ask(
        "see-to-the-chips",
        AbsentChips(seat),
        Clause.ABSENT_RETURN if absence.holder_back else step.clause,
        step.chore,
        why_due(table, episode.rules, step.chore),
        shown_by=step.chore,
        at_stake=absence.chips,
        pause=True,
    )
    if isinstance(step.chore, ev.HandBack):
        episode.happen(step.chore)


DRILL = Drill(
    skill="absent",
    clauses=(Clause.ABSENT_PLAY, Clause.ABSENT_ROUNDS, Clause.ABSENT_MAXIMUM, Clause.ABSENT_RETURN),
    controls=lambda rules: _CONTROLS,
    plan=_plan,
    act_out=_act_out,
    offered=lambda rules: rules.absent_player,
    effort=8,
)
