"""What would be right at the practice table just now.

Some steps may be left unsaid: dealing the card accepts a request for one, and paying the first box
says that the bank has stopped. So a moment has layers, each reached by passing over such a step.
"""

from collections.abc import Iterator

from msgspec import Struct

from trainer.drills import shuffle
from trainer.drills.kit import cut_queries
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.procedure import allowed_by, due, objection
from trainer.game.settings import Settings
from trainer.game.settling import may_be_settled
from trainer.questions.question import Action, action
from trainer.shift import flow
from trainer.shift.controls import action_of
from trainer.shift.state import Shift, copied

Passed = dict[tuple[ev.Event | None, ...], Shift]  # layers, by the steps passed over on the way


class Expected(Struct, frozen=True):
    action: Action
    clause: Clause
    event: ev.Event | None  # the chore, or the request that is ruled on; None to close the bets


def expected(shift: Shift, rules: Settings) -> list[Expected]:
    """Within one layer. The first is the one to show."""
    early = may_be_settled(shift.table, rules)
    called_for = _called_for(shift, rules)
    return called_for and called_for + [
        Expected(action_of(shift.table, s.chore), s.clause, s.chore) for s in early
    ]


def _called_for(shift: Shift, rules: Settings) -> list[Expected]:
    table = shift.table
    if shift.waiting:
        return _rulings(shift, rules, shift.waiting[0])
    if flow.bets_are_open(shift):
        return [Expected(action("close-bets"), Clause.PLACING, None)]
    right = []
    for step in due(table, rules):
        if isinstance(step.chore, ev.PlaceMarker):
            right += [
                Expected(each, step.clause, step.chore)
                for each in cut_queries.placings(table, rules)
            ]
        elif not isinstance(step.chore, ev.Ride):  # nobody has to do anything for that
            right.append(Expected(action_of(table, step.chore), step.clause, step.chore))
    more = shuffle.further_shuffles(table, rules)
    return right + [Expected(each, Clause.SHUFFLE, ev.Shuffle(None)) for each in more]


def _rulings(shift: Shift, rules: Settings, request: ev.Request) -> list[Expected]:
    if refusal := objection(shift.table, rules, request):
        actions, clause = [action("refuse")], refusal.clause
        if isinstance(request, ev.Cut):
            actions = cut_queries.refusals(request)
    else:
        actions, clause = [action("accept")], allowed_by(request)
        if isinstance(request, ev.Play) and request.word == "stand":
            actions.append(action("stand"))
    return [Expected(each, clause, request) for each in actions]


def layers(
    shift: Shift, rules: Settings, passed: Passed | None = None
) -> Iterator[tuple[Shift, list[Expected]]]:
    """`passed` saves making a layer twice, where one moment is asked under several rules."""
    passed = {} if passed is None else passed
    way: tuple[ev.Event | None, ...] = ()
    while right := expected(shift, rules):
        yield shift, right
        first = right[0]
        if first.action.verb not in ("accept", "close-bets", "stand"):
            return
        way += (first.event,)
        if way not in passed:
            beyond = passed[way] = copied(shift)
            carry_out(beyond, rules, first, first.event)
            beyond.waiting.clear()  # those who had not spoken yet have missed their moment
        shift = passed[way]


def carry_out(shift: Shift, rules: Settings, right: Expected, as_done: ev.Event | None) -> None:
    """`as_done` has what the trainee chose, where the step leaves a choice."""
    if right.event is None:
        shift.bets_closed = True
    elif isinstance(right.event, ev.Request):
        flow.rule_on_the_request(shift, rules, right.action.verb in ("accept", "stand"))
    else:
        is_open = isinstance(right.event, ev.PlaceMarker | ev.Shuffle)
        chore = as_done if is_open and as_done else right.event
        assert isinstance(chore, ev.Chore)
        flow.perform(shift, rules, chore)
