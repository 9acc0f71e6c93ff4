"""The bank's hand: whether to peek, the hole card, and drawing when little is left to decide."""

from trainer.drills import ace_table
from trainer.drills.drill import Drill, repeated
from trainer.drills.episode import Episode
from trainer.drills.query import NextStep
from trainer.drills.setups import hits_for, one_box
from trainer.drills.why import unseen, why_due
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.rulings import Note
from trainer.game.table import Stage
from trainer.play.simulated import two_values, values_adding_to
from trainer.questions.question import Action, Control, action

_CONTROLS = tuple(map(Control, ("peek", "carry-on", "turn", "draw", "stand", "bust")))


class BankPlays(NextStep, frozen=True):
    def as_action(self, chore: ev.Chore) -> Action:
        if isinstance(chore, ev.Deal | ev.Stop):
            return ace_table.as_action(chore)
        return action({ev.Peek: "peek", ev.Reveal: "turn"}.get(type(chore), "carry-on"))

    def is_about(self, chore: ev.Chore) -> bool:
        on_the_bank = isinstance(chore, ev.Reveal | ev.Stop) and chore.seat == ev.BANK
        return on_the_bank or chore in (ev.Peek(), ev.Deal(ev.BANK))


class PeekOrNot(BankPlays, frozen=True):
    def is_about(self, chore: ev.Chore) -> bool:
        return isinstance(chore, ev.Peek | ev.Ask)


def _act_out(episode: Episode, case: str) -> None:
    rng, table = episode.rng, episode.table
    bank = two_values(rng, rng.choice((12, 15, 16, 16, 17, 17, 18)))
    hand = two_values(rng, rng.randint(17, 20))
    if case == "peek":
        bank = [10, rng.randint(2, 10)]
    elif case == "nothing-left":
        hand = rng.choice(([10, 1], values_adding_to(rng, 23)))
    one_box(episode, hand, bank, hits_for(hand))
    episode.focus = ev.BANK
    if case == "peek":
        _ask_about_the_peek(episode)
        return
    episode.tell(Note("boxes-have-played"))
    # With no hole card the second card is nearly always due, so it is not asked every time.
    first_asked = 1 if case == "nothing-left" else rng.choice((1, 2))
    for moment in episode.moments():
        chore = moment.event
        if table.stage is Stage.SETTLE:
            return
        on_the_bank = isinstance(chore, ev.Deal | ev.Reveal | ev.Stop) and chore.seat == ev.BANK
        opening = isinstance(chore, ev.Deal) and (chore.down or len(table.bank.cards) < first_asked)
        if isinstance(chore, ev.Chore) and on_the_bank and not opening:
            idle = moment.clause is Clause.NOTHING_LEFT
            episode.ask(
                "play-the-bank",
                BankPlays(),
                moment.clause,
                unseen(chore),
                Note("no-hand-in-play") if idle else why_due(table, chore),
                shown_by=chore,
            )


def _ask_about_the_peek(episode: Episode) -> None:
    moment = episode.play_until(lambda moment: isinstance(moment.event, ev.Peek | ev.Ask))
    assert moment
    episode.tell(Note("deal-is-done"))
    episode.ask(
        "play-the-bank",
        PeekOrNot(),
        Clause.PEEK,
        moment.event,
        why_due(episode.table, ev.Peek()),
    )


DRILL = Drill(
    "bank",
    (Clause.BANK_DRAW, Clause.PEEK, Clause.NOTHING_LEFT),
    lambda rules: _CONTROLS,
    repeated(1, *["draw"] * 4, "nothing-left", "peek", "peek"),
    _act_out,
)
