"""Shuffle and peine: make up the shoe, from the hand-over until it is ready to cut."""

from collections.abc import Iterable
from random import Random

from trainer.drills.kit.drill import Drill, History, greatest
from trainer.drills.kit.episode import Episode
from trainer.drills.kit.query import NextStep, Query
from trainer.drills.kit.why import why_due
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.procedure import due, objection
from trainer.game.rulings import Note, Step
from trainer.game.settings import Settings
from trainer.game.shoe import may_shuffle_again
from trainer.game.table import Table
from trainer.play.simulated import some_seats
from trainer.questions.question import Action, Control, Field, action, numbers
from trainer.questions.scene import pack_of

_PEOPLE = ("officer", "floor-chief", "management", "dealer")
_DECKS = range(1, greatest("decks") + 1)
_TO_THE_CUT = action("to-the-cut")


def controls(rules: Settings) -> tuple[Control, ...]:
    decks = Field("decks", "choice", numbers(1, max(rules.decks, greatest("fan_decks"))))
    combed = numbers(1, greatest("comb_cards"))
    return (
        Control("hand-over", (Field("giver", "spot", _PEOPLE), Field("taker", "spot", _PEOPLE))),
        Control("shuffle", (Field("times", "choice", numbers(1, greatest("shuffles"))),)),
        Control("comb", (Field("one_way", "choice", combed), Field("other_way", "choice", combed))),
        Control("count"),
        Control("fan", (decks, Field("facing", "choice", ("faces-up", "backs-up")))),
        Control("wash"),
        Control("new-decks", (Field("decks", "choice", tuple(map(str, _DECKS))),)),
        Control(_TO_THE_CUT.verb),
    )


def as_action(chore: ev.Chore) -> Action:
    match chore:
        case ev.HandOver(giver, taker):
            return action("hand-over", giver=giver, taker=taker)
        case ev.Count():
            return action("count")
        case ev.Wash():
            return action("wash")
        case ev.Fan(decks, backs_up):
            return action("fan", decks=decks, facing="backs-up" if backs_up else "faces-up")
        case ev.Shuffle(times):
            return action("shuffle", times=times) if times else action("shuffle")
        case ev.Comb(one_way, other_way):
            return action("comb", one_way=one_way, other_way=other_way)
    return _TO_THE_CUT


def further_shuffles(table: Table, rules: Settings) -> list[Action]:
    """Not due, but no fault either."""
    return [action("shuffle")] if may_shuffle_again(table.shoe, rules) else []


class MakingUp(NextStep, frozen=True):
    about = (ev.Chore,)

    def as_action(self, chore: ev.Chore) -> Action:
        return as_action(chore)

    def answers(self, table: Table, rules: Settings) -> Iterable[Action]:
        return [*super().answers(table, rules), *further_shuffles(table, rules)]


class HowManyDecks(Query, frozen=True):
    def answers(self, table: Table, rules: Settings) -> Iterable[Action]:
        right = (n for n in _DECKS if not objection(table, rules, ev.NewShoe(n)))
        return [action("new-decks", decks=decks) for decks in right]


def _plan(rng: Random, history: History) -> list[str]:
    return [
        "whole",
        *rng.sample(["take-over", "mid-shuffle", "mid-shuffle", "take-over", "decks"], 3),
    ]


def _act_out(episode: Episode, case: str) -> None:
    table, rules = episode.table, episode.rules
    episode.pack = lambda: pack_of(table, episode.past, cutting=False)
    seated = frozenset(some_seats(rules, episode.rng, 1, rules.seats))
    episode.happen(ev.TakeSeats(seated))
    if case == "decks":
        _ask_how_many_decks(episode)
        return
    episode.happen(ev.NewShoe(rules.decks))
    if case == "whole":
        episode.tell(Note("new-cards", {"decks": rules.decks}))
    else:
        _let_a_colleague_begin(episode, mid_shuffle=case == "mid-shuffle")
    taken_over = 1 if rules.shuffles == "any" else 2  # a plain ritual has few steps to spare
    for _ in range(100 if case == "whole" else taken_over):
        step = due(table, rules)[0]
        _ask(episode, step)
        if as_action(step.chore) == _TO_THE_CUT:
            return
        episode.happen(step.chore)


def _ask_how_many_decks(episode: Episode) -> None:
    shoe = ev.NewShoe(episode.rules.decks)
    episode.tell(Note("no-cards-yet"))
    episode.ask(
        "next-for-the-cards", HowManyDecks(), Clause.DECKS, shoe, Note("no-decks"), shown_by=shoe
    )
    episode.happen(shoe)


def _let_a_colleague_begin(episode: Episode, mid_shuffle: bool) -> None:
    rng = episode.rng
    chores = _whole_ritual(episode)
    shuffles = [n for n, chore in enumerate(chores) if isinstance(chore, ev.Shuffle)]
    stop = rng.choice(shuffles) if mid_shuffle else rng.randrange(len(chores))
    if episode.rules.shuffles == "any":
        stop = rng.randrange(max(1, shuffles[0]))
    episode.happen(*chores[:stop])
    last = chores[stop]
    if not isinstance(last, ev.Shuffle):
        episode.happen(last)
    elif (times := (last.times or 1) - rng.choice((0, 0, 1, 1, 2, 3))) > 0:
        episode.happen(ev.Shuffle(times))
    episode.tell(Note("take-over"))


def _whole_ritual(episode: Episode) -> list[ev.Chore]:
    rehearsal = episode.spare()
    rehearsal.happen(ev.NewShoe(episode.rules.decks))
    return [step.chore for step in rehearsal.making_up()]


def _ask(episode: Episode, step: Step) -> None:
    ready = as_action(step.chore) == _TO_THE_CUT
    episode.ask(
        "next-for-the-cards",
        MakingUp(),
        Clause.COMB if ready else step.clause,
        Note("ready-to-cut") if ready else step.chore,
        Note("all-made-up") if ready else why_due(episode.table, episode.rules, step.chore),
        shown_by=None if ready else step.chore,
    )


DRILL = Drill(
    skill="shuffle",
    clauses=(Clause.DECKS, Clause.HANDOVER, Clause.COUNT, Clause.WASH, Clause.SHUFFLE, Clause.COMB),
    controls=controls,
    plan=_plan,
    act_out=_act_out,
    effort=2,
)
