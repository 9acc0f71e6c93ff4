"""The bank's ace table: one of its cells, then on to the end of the hand."""

from random import Random

from trainer.drills.kit.drill import Drill, History
from trainer.drills.kit.episode import Episode
from trainer.drills.kit.query import NextStep
from trainer.drills.kit.why import why_due
from trainer.game import bank
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.money import ZERO
from trainer.play.simulated import some_seats
from trainer.questions.question import Action, Control, action

HANDS_IN_A_SITTING = 10
_MOST_REPEATS = 4
_CONTROLS = (Control("draw", spot="shoe"), Control("stand"), Control("bust"))


def case_of(second: int, third: int) -> str:
    return f"{second}-{third}"


CELLS = tuple(
    case_of(second, third)
    for second in bank.ACE_TABLE_SECOND_CARDS
    for third in bank.ACE_TABLE_THIRD_CARDS
)


def as_action(chore: ev.Chore) -> Action:
    if isinstance(chore, ev.Stop):
        return action("bust" if chore.bust else "stand")
    return action("draw")


class BankDraws(NextStep, frozen=True):
    about = (ev.Deal, ev.Stop)

    def as_action(self, chore: ev.Chore) -> Action:
        return as_action(chore)


def _plan(rng: Random, history: History) -> list[str]:
    """Cells that were missed last time come back; the rest are those seen least."""
    cells = rng.sample(CELLS, len(CELLS))
    missed = [cell for cell in cells if cell in history and not history[cell].last_right]
    chosen = missed[:_MOST_REPEATS]
    cells.sort(key=lambda cell: history[cell].answers if cell in history else 0)
    chosen += [cell for cell in cells if cell not in chosen]
    return rng.sample(chosen[:HANDS_IN_A_SITTING], HANDS_IN_A_SITTING)


def _act_out(episode: Episode, case: str) -> None:
    table, rng = episode.table, episode.rng
    episode.focus = ev.BANK
    episode.join_mid_shoe()
    episode.seat_bystanders(some_seats(episode.rules, rng, 1, 4))
    episode.world.stack(ev.BANK, _leaning_on_the_edge(episode, [1, *map(int, case.split("-"))]))
    for moment in episode.moments():
        event, cards = moment.event, table.bank.cards
        if len(cards) < 3:
            continue
        if not isinstance(event, ev.Deal | ev.Stop):
            return
        cell = bank.ace_table_cell(cards)
        episode.ask(
            "play-the-bank",
            BankDraws(),
            moment.clause,
            event if isinstance(event, ev.Stop) else ev.Deal(ev.BANK),
            why_due(table, episode.rules, event),
            shown_by=event,
            case=case_of(*cell) if cell else None,
            at_stake=sum((hand.wagers[0].stake for hand in table.hands()), ZERO),
        )


def _leaning_on_the_edge(episode: Episode, values: list[int]) -> list[int]:
    """Add cards, often ones that bring the bank to the last total it draws on, or just past."""
    rng, edge = episode.rng, episode.rules.bank_draws_to
    while (low := sum(values)) <= edge:
        gap = rng.choice((edge, edge + 1)) - low
        near = [value for value in (gap, gap - 10) if 1 <= value <= 10]
        leaning = near and rng.random() < 0.55
        values.append(rng.choice(near) if leaning else min(10, rng.randint(1, 13)))
    return values


DRILL = Drill(
    skill="ace-table",
    clauses=(Clause.ACE_TABLE,),
    controls=lambda rules: _CONTROLS,
    plan=_plan,
    act_out=_act_out,
    case_fixes_the_cards=True,
)
