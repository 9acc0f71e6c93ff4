"""Moments at the practice table, for tests that have the `deal` fixture."""

from tests.dealers import a_moment
from tests.responses import right_response
from trainer.files.rulebooks import shipped
from trainer.shift.state import Options, saved


def verdicts(trainee, sitting):
    marks = "SELECT correct FROM marks JOIN answers a ON a.id = answer_id WHERE sitting_id = ?"
    return [correct for (correct,) in trainee.query(marks + " ORDER BY number", sitting)]


def dealing_only(deal, **more):
    automatic = frozenset({"shoe", "bets", "play", "bank", "settle"})
    options = Options(more.pop("mode", "practice"), players=7, automatic=automatic)
    trainee = deal("progressive", 2, options, **more)
    trainee.answer(right_response(trainee.question))  # the burn
    return trainee, list(trainee.shift.table.boxes)


def show(deal, wanted, **screen):
    shift, _ = a_moment(shipped("progressive"), wanted, players=7)
    trainee = deal("progressive", 0, shift.options, reduced_motion="reduce", **screen)
    trainee.query(
        "UPDATE shifts SET state = ? WHERE sitting_id = ?", saved(shift), trainee.place[0]
    )
    trainee.page.reload()
    return trainee, shift
