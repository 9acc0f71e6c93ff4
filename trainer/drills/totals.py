"""Hand totals at speed: many cards, several aces, and soft hands called both ways."""

from trainer.drills.kit.drill import Drill, repeated
from trainer.drills.kit.episode import Episode
from trainer.drills.kit.query import Fixed
from trainer.drills.kit.setups import one_box
from trainer.drills.kit.why import counted
from trainer.game import events as ev
from trainer.game.cards import TWENTY_ONE, Total
from trainer.game.clauses import Clause
from trainer.game.rulings import Note
from trainer.questions.question import Control, Field, action, numbers

_SOFT = [Total(points, soft=True) for points in range(12, TWENTY_ONE + 1)]


def _call(count: Total) -> str:
    if count.bust:
        return "bust"
    return f"{count.low}/{count.points}" if count.soft else str(count.points)


_CALLS = Field("total", "choice", (*numbers(5, TWENTY_ONE), "bust", *map(_call, _SOFT)))


def _act_out(episode: Episode, case: str) -> None:
    rng = episode.rng
    aces = {"hard": 0, "soft": 1, "aces": rng.randint(2, 4)}.get(case, rng.randint(0, 2))
    goal = rng.randint(4, 12) if case == "soft" else rng.choice((9, 12, 14, 16, 18, 20, 21))
    values = [1] * aces
    while sum(values) < goal or len(values) < 3 - aces:
        values.append(rng.randint(2, 5 if case in ("soft", "many") else 10))
    seat = one_box(episode, [*rng.sample(values[:-1], len(values) - 1), values[-1]])
    for _ in values:
        episode.deal(seat)
    episode.deal(ev.BANK)
    hand = episode.table.boxes[seat].hands[0]
    call = _call(hand.total)
    # A soft 21 is as well called plainly: nobody would take its ace as 1.
    calls = [call, str(TWENTY_ONE)] if hand.total.points == TWENTY_ONE else [call]
    episode.ask(
        "call-the-hand",
        Fixed(tuple(action("call", total=each) for each in calls)),
        Clause.VALUES,
        Note("call-bust") if hand.total.bust else Note("call", {"total": call}),
        counted(hand.cards),
    )


DRILL = Drill(
    skill="totals",
    clauses=(Clause.VALUES,),
    controls=lambda rules: (Control("call", (_CALLS,)),),
    plan=repeated(3, "hard", "soft", "aces", "many"),
    act_out=_act_out,
    brisk=True,
    can_be_scripted=False,
)
