"""Shuffle and peine: make up the shoe, from the hand-over until it is ready to cut."""

from random import Random

from trainer.drills.drill import Drill, History
from trainer.drills.episode import Episode
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.procedure import due
from trainer.game.rulings import Note, Step
from trainer.game.settings import Settings
from trainer.game.shoe import make_up_due
from trainer.play.simulated import some_seats
from trainer.questions.question import Action, Control, Field, action, numbers
from trainer.questions.scene import pack_of

_PEOPLE = ("officer", "floor-chief", "management", "dealer")
_TO_THE_CUT = action("to-the-cut")


def _controls(rules: Settings) -> tuple[Control, ...]:
    decks = Field("decks", "choice", numbers(1, max(rules.decks, 4)))
    combed = numbers(1, 7)
    return (
        Control("hand-over", (Field("giver", "spot", _PEOPLE), Field("taker", "spot", _PEOPLE))),
        Control("shuffle", (Field("times", "choice", numbers(1, 7)),)),
        Control("comb", (Field("one_way", "choice", combed), Field("other_way", "choice", combed))),
        Control("count"),
        Control("fan", (decks, Field("facing", "choice", ("faces-up", "backs-up")))),
        Control("wash"),
        Control(_TO_THE_CUT.verb),
    )


def _as_action(chore: ev.Chore) -> Action:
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


def _plan(rng: Random, history: History) -> list[str]:
    return ["whole", *rng.sample(["take-over", "mid-shuffle", "mid-shuffle", "take-over"], 3)]


def _act_out(episode: Episode, case: str) -> None:
    table, rules = episode.table, episode.rules
    episode.pack = lambda: pack_of(table, episode.past, cutting=False)
    seated = frozenset(some_seats(rules, episode.rng, 1, rules.seats))
    episode.happen(ev.TakeSeats(seated), ev.NewShoe(rules.decks))
    if case == "whole":
        episode.tell(Note("new-cards", {"decks": rules.decks}))
    else:
        _let_a_colleague_begin(episode, mid_shuffle=case == "mid-shuffle")
    for _ in range(100 if case == "whole" else 2):
        step = due(table, rules)[0]
        _ask(episode, step)
        if _as_action(step.chore) == _TO_THE_CUT:
            return
        episode.happen(step.chore)


def _let_a_colleague_begin(episode: Episode, mid_shuffle: bool) -> None:
    rng = episode.rng
    chores = _whole_ritual(episode)
    shuffles = [n for n, chore in enumerate(chores) if isinstance(chore, ev.Shuffle)]
    stop = rng.choice(shuffles) if mid_shuffle else rng.randrange(len(chores))
    episode.happen(*chores[:stop])
    last = chores[stop]
    if not isinstance(last, ev.Shuffle):
        episode.happen(last)
    elif (times := (last.times or 1) - rng.choice((0, 0, 1, 1, 2, 3))) > 0:
        episode.happen(ev.Shuffle(times))
    episode.tell(Note("take-over"))


def _whole_ritual(episode: Episode) -> list[ev.Chore]:
    rehearsal = Episode(episode.book, episode.rng, "", ())
    rehearsal.happen(ev.NewShoe(episode.rules.decks))
    chores = []
    while steps := make_up_due(rehearsal.table.shoe, episode.rules):
        chores.append(steps[0].chore)
        rehearsal.happen(steps[0].chore)
    return chores


def _ask(episode: Episode, step: Step) -> None:
    ready = _as_action(step.chore) == _TO_THE_CUT
    episode.ask(
        "next-for-the-cards",
        episode.whatever_is_due(_as_action),
        step.clause,
        Note("ready-to-cut") if ready else step.chore,
        _why(episode, step.chore),
        shown_by=None if ready else step.chore,
    )


def _why(episode: Episode, chore: ev.Chore) -> Note:
    shoe = episode.table.shoe
    match chore:
        case ev.HandOver():
            return Note("cards-on-their-way" if shoe.holder else "cards-not-handed-over")
        case ev.Count():
            return Note("not-counted")
        case ev.Wash():
            return Note("not-washed")
        case ev.Fan():
            return Note("decks-left", {"left": shoe.loose_decks, "decks": shoe.decks})
        case ev.Shuffle():
            done = shoe.packets[-1].shuffles if shoe.packets else 0
            return Note("shuffles-so-far", {"done": done}) if done else Note("not-shuffled")
        case ev.Comb():
            return Note("all-shuffled")
    return Note("all-made-up")


DRILL = Drill(
    "shuffle",
    (Clause.DECKS, Clause.HANDOVER, Clause.COUNT, Clause.WASH, Clause.SHUFFLE, Clause.COMB),
    _controls,
    _plan,
    _act_out,
)
