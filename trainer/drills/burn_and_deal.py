"""Burn and deal: whether to burn, who gets each next card, and which way up."""

from collections import deque
from random import Random

from trainer.drills.kit.drill import Drill, History, greatest
from trainer.drills.kit.episode import Episode
from trainer.drills.kit.hands import pair_to_double, safe_draw, two_values
from trainer.drills.kit.query import NextStep
from trainer.drills.kit.why import unseen, why_due
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.rulings import Note
from trainer.game.settings import Settings
from trainer.game.table import Stage
from trainer.play.dealer import Moment
from trainer.play.simulated import some_seats
from trainer.questions.question import Action, Control, Field, action, numbers
from trainer.questions.scene import speech_of

_END = action("end-the-deal")


def controls(rules: Settings) -> tuple[Control, ...]:
    face = Field("face", "choice", ("up", "down"), default="up")
    count = Field("count", "choice", numbers(1, greatest("burn_cards") + 1))
    return (
        Control("deal", (face, Field("to", "spot", numbers(ev.BANK, rules.seats)))),
        Control("burn", (count, Field("into", "spot", ("discards", "rack", str(ev.BANK))))),
        Control(_END.verb),
    )


class NextCard(NextStep, frozen=True):
    about = (ev.Burn, ev.Deal, ev.Ask)

    def as_action(self, chore: ev.Chore) -> Action:
        if isinstance(chore, ev.Burn):
            return action("burn", count=chore.count, into=chore.to)
        if isinstance(chore, ev.Deal):
            return action("deal", face="down" if chore.down else "up", to=chore.seat)
        return _END


class CardOnRequest(NextCard, frozen=True):
    def is_about(self, chore: ev.Chore) -> bool:
        return isinstance(chore, ev.Deal)


def _plan(rng: Random, history: History) -> list[str]:
    return rng.sample(["fresh-shoe", rng.choice(("mid-shoe", "new-dealer")), "requests"], 3)


def _act_out(episode: Episode, case: str) -> None:
    rules, rng = episode.rules, episode.rng
    if case == "fresh-shoe":
        episode.happen(ev.NewShoe(rules.decks, ready=True))
    else:
        episode.join_mid_shoe()
    if case == "new-dealer":
        episode.happen(ev.ChangeDealer())
    betting = some_seats(rules, rng, 2, rng.choice((3, 4, 4, rules.seats)))
    sitting_out = some_seats(rules, rng, 0, 2)
    episode.happen(ev.TakeSeats(frozenset(betting + sitting_out)))
    episode.seat_bystanders(betting)
    # With no ace or ten up for the bank, no insurance or peek comes between the cards.
    episode.world.stack(ev.BANK, [rng.randint(2, 9), rng.randint(2, 10)])
    if case == "requests":
        _cards_on_request(episode, betting)
    else:
        for seat in betting:
            episode.world.stack(seat, [rng.randint(2, 10), rng.randint(2, 10)])
        episode.tell(Note(case))
        _opening_deal(episode)


def _opening_deal(episode: Episode) -> None:
    for moment in episode.moments():
        if not isinstance(moment.event, ev.Burn | ev.Deal):
            return episode.ask(
                "next-card",
                NextCard(),
                Clause.HOLE_CARD,
                Note("deal-is-over"),
                Note("all-have-two" if episode.table.bank.face_down else "boxes-have-two"),
            )
        _ask(episode, moment)
    return None


def _cards_on_request(episode: Episode, betting: list[int]) -> None:
    rng, world = episode.rng, episode.world
    doubling, drawing = rng.choice(betting), rng.choice(betting)
    world.stack(drawing, [*two_values(rng, rng.randint(12, 15)), rng.randint(2, 5)])
    world.cues[drawing] = deque(["hit"])
    pair = pair_to_double(episode.rules, rng)
    world.cues[doubling] = deque(["double" if pair and rng.random() < 0.8 else "hit"])
    pair = pair or two_values(rng, 11)
    world.stack(doubling, [*pair, safe_draw(rng, pair, most=9)])
    for moment in episode.moments():
        event = moment.event
        if episode.table.bank.cards[1:] and not episode.table.bank.face_down:
            return  # from here on it is the bank's draw, which has a drill of its own
        if isinstance(event, ev.Deal) and episode.table.stage is Stage.PLAY:
            to_the_bank = event.seat == ev.BANK
            episode.tell(Note("boxes-have-played") if to_the_bank else episode.past[-1])
            _ask(episode, moment, pause=True)


def _ask(episode: Episode, moment: Moment, pause: bool = False) -> None:
    event = moment.event
    assert isinstance(event, ev.Burn | ev.Deal)
    why = why_due(episode.table, episode.rules, event)
    on_request = pause and isinstance(event, ev.Deal) and event.seat != ev.BANK
    explaining = {"no-burn-due": Clause.BURN, "banks-turn": Clause.HOLE_CARD}
    episode.ask(
        "next-card",
        CardOnRequest() if pause else NextCard(),
        explaining.get(why.code, moment.clause),
        unseen(event),
        why,
        shown_by=event,
        scene=episode.scene(speech_of(episode.past[-1]) if on_request else None),
        pause=pause,
    )


DRILL = Drill(
    skill="burn-and-deal",
    clauses=(Clause.BURN, Clause.DEAL_ORDER, Clause.HOLE_CARD),
    controls=controls,
    plan=_plan,
    act_out=_act_out,
    effort=3,
)
