"""A box whose holder is away: how it is played, what rides, and when it goes to the bank."""

from trainer.game import events as ev
from trainer.game.cards import HIGHEST_SOFT_DRAW
from trainer.game.clauses import Clause
from trainer.game.rulings import Objection, Step, Steps, refuse
from trainer.game.settings import Settings
from trainer.game.table import Absence, Hand, Table


def play_due(hand: Hand, rules: Settings) -> Steps:
    points = hand.total.points
    draws = points <= rules.absent_draws_to or (
        hand.total.soft and points <= HIGHEST_SOFT_DRAW and rules.absent_soft_totals == "draw-to-17"
    )
    chore = ev.Deal(hand.seat, hand.number) if draws else ev.Stop(hand.seat)
    return (Step(chore, Clause.ABSENT_PLAY),)


def rounds_counted(absence: Absence, rules: Settings) -> int:
    return sum(outcome != "push" or rules.absent_tie_counts for outcome in absence.outcomes)


def fate(table: Table, rules: Settings, seat: int) -> Step:
    """What becomes of the holder's chips, now that no hand of theirs is in play."""
    absence = table.away[seat]
    chips, maximum = absence.chips, table.limits.max
    if not rules.absent_player:  # dealt to by mistake: no rule lets the chips ride or be taken
        return Step(ev.HandBack(seat, chips), Clause.ABSENT_PLAY)
    if absence.holder_back and rules.absent_return == "has-the-chips":
        return Step(ev.HandBack(seat, chips), Clause.ABSENT_RETURN)
    # After a loss, only chips that were set aside can be left.
    if "take" in absence.outcomes or rounds_counted(absence, rules) >= rules.absent_rounds:
        return Step(ev.Forfeit(seat, chips), Clause.ABSENT_ROUNDS)
    if maximum is None or chips <= maximum:
        return Step(ev.Ride(seat, chips), Clause.ABSENT_ROUNDS)
    if rules.absent_over_maximum == "play-the-maximum":
        return Step(ev.Ride(seat, maximum), Clause.ABSENT_MAXIMUM)
    return Step(ev.Forfeit(seat, chips), Clause.ABSENT_MAXIMUM)


def due_before_the_deal(table: Table, rules: Settings) -> Steps:
    return tuple(fate(table, rules, seat) for seat in sorted(table.away) if seat not in table.boxes)


def due_once_settled(table: Table, rules: Settings) -> Steps:
    """Chips that play no further leave the table in the round that ended their run."""
    steps = (
        fate(table, rules, seat)
        for seat in sorted(table.away, reverse=True)
        if seat in table.boxes and table.boxes[seat].stakes_settled
    )
    return tuple(step for step in steps if not isinstance(step.chore, ev.Ride))


def return_objection(table: Table, rules: Settings, request: ev.ComeBack) -> Objection | None:
    if not rules.absent_player:
        return refuse(Clause.ABSENT_PLAY, "no-chips-waiting")
    if request.seat not in table.away:
        return refuse(Clause.ABSENT_RETURN, "no-chips-waiting")
    if rules.absent_return == "plays-out":
        return refuse(Clause.ABSENT_RETURN, "chips-play-out")
    return None
