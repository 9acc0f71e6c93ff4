"""The bank's hand: whether to peek, the hole card, and drawing when little is left to decide."""

from collections.abc import Iterator

from trainer.drills import ace_table
from trainer.drills.kit.drill import Drill, repeated
from trainer.drills.kit.episode import Episode
from trainer.drills.kit.hands import pat_hand, two_values, values_adding_to
from trainer.drills.kit.query import NextStep
from trainer.drills.kit.setups import hits_for, one_box
from trainer.drills.kit.why import peeked, unseen, why_due
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.dealing import peeks_under
from trainer.game.procedure import due
from trainer.game.rulings import Note
from trainer.game.settings import Settings
from trainer.game.table import Stage, Table
from trainer.questions.question import Action, Control, Unworded, action

_SOFT = ((1, 6), (6, 1), (1, 6), (6, 1), (2, 4, 1), (3, 1, 3), (1, 5), (7, 1))
_CONTROLS = tuple(map(Control, ("peek", "carry-on", "turn", "draw", "stand", "bust")))


class BankPlays(NextStep, frozen=True):
    def as_action(self, chore: ev.Chore) -> Action:
        if isinstance(chore, ev.Deal | ev.Stop):
            return ace_table.as_action(chore)
        return action({ev.Peek: "peek", ev.Reveal: "turn"}.get(type(chore), "carry-on"))

    def is_about(self, chore: ev.Chore) -> bool:
        on_the_bank = isinstance(chore, ev.Reveal | ev.Stop) and chore.seat == ev.BANK
        return on_the_bank or chore == ev.Deal(ev.BANK)


class PeekOrNot(BankPlays, frozen=True):
    def is_about(self, chore: ev.Chore) -> bool:
        return isinstance(chore, ev.Peek | ev.Ask)


class AfterThePeek(BankPlays, frozen=True):
    def is_about(self, chore: ev.Chore) -> bool:
        return isinstance(chore, ev.Reveal | ev.Ask)

    def oddities(self, table: Table, rules: Settings) -> Iterator[str]:
        yield from super().oddities(table, rules)
        if not peeks_under(table.bank.cards[0], rules):
            yield "no-peek"


def _act_out(episode: Episode, case: str) -> None:
    rng, table = episode.rng, episode.table
    bank = two_values(rng, rng.choice((12, 15, 16, 16, 17, 17, 18)))
    hand = pat_hand(rng)
    if case == "peek":
        shown = rng.choice((1, 10))
        bank = [shown, 11 - shown if rng.random() < 0.4 else rng.randint(2, 9)]
    elif case == "soft":
        bank = list(rng.choice(_SOFT))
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
            episode.ask(
                "play-the-bank",
                BankPlays(),
                moment.clause,
                unseen(chore),
                why_due(table, episode.rules, chore),
                shown_by=chore,
            )


def _in_the_controls_words(event: ev.Event) -> Unworded:
    return Note("play-on-to", {"seat": event.seat}) if isinstance(event, ev.Ask) else event


def _ask_about_the_peek(episode: Episode) -> None:
    moment = episode.play_until(lambda moment: isinstance(moment.event, ev.Peek | ev.Ask))
    assert moment
    table = episode.table
    episode.tell(Note("deal-is-done"))
    if table.bank.insurance_offered:
        episode.tell(Note("insurance-is-over"))
    episode.ask(
        "play-the-bank",
        PeekOrNot(),
        Clause.PEEK,
        _in_the_controls_words(moment.event),
        why_due(table, episode.rules, ev.Peek()),
    )
    if isinstance(moment.event, ev.Peek):
        episode.happen(moment.event)
        chore = due(table, episode.rules)[0].chore
        episode.tell(*peeked(table))
        why = why_due(table, episode.rules, chore)
        solution = _in_the_controls_words(chore)
        episode.ask("play-the-bank", AfterThePeek(), Clause.PEEK, solution, why, shown_by=chore)
        episode.happen(chore)


DRILL = Drill(
    skill="bank",
    clauses=(Clause.BANK_DRAW, Clause.PEEK, Clause.NOTHING_LEFT),
    controls=lambda rules: _CONTROLS,
    plan=repeated(1, *["draw"] * 3, "soft", "soft", "nothing-left", "peek", "peek"),
    act_out=_act_out,
)
