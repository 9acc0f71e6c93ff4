"""Irregularities: know one when it happens, stop and call, then apply the house's remedy."""

from collections.abc import Iterable
from copy import deepcopy
from decimal import Decimal
from typing import get_args

from msgspec.structs import replace

from trainer.drills.drill import Drill, repeated
from trainer.drills.episode import Episode
from trainer.drills.query import Fixed, Query
from trainer.drills.why import unseen, why_due, why_owed
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.irregularities import Mishap, remedy
from trainer.game.procedure import due, objection
from trainer.game.rulings import Note
from trainer.game.settings import Remedy, Settings
from trainer.game.table import Stage, Table
from trainer.play.simulated import some_seats, two_values
from trainer.questions.question import Action, Control, Field, action
from trainer.questions.scene import FACE_DOWN, Scene

_CONTROLS = (
    Control("carry-on"),
    Control("stop-and-call"),
    Control("remedy", (Field("remedy", "choice", get_args(Remedy)),)),
)


class HouseRemedy(Query, frozen=True):
    mishap: Mishap

    def answers(self, table: Table, rules: Settings) -> Iterable[Action]:
        return [action("remedy", remedy=remedy(rules, self.mishap)[0])]


class InOrder(Query, frozen=True):
    """Of the table as it was before the step."""

    done: ev.AnyEvent

    def answers(self, table: Table, rules: Settings) -> Iterable[Action]:
        return [action("stop-and-call" if objection(table, rules, self.done) else "carry-on")]


def _act_out(episode: Episode, case: str) -> None:
    rng = episode.rng
    episode.join_mid_shoe()
    episode.seat_bystanders(some_seats(episode.rules, rng, 3, 4))
    episode.world.stack(ev.BANK, two_values(rng, rng.choice((16, 17))))
    if case == "mishap":
        _a_mishap(episode, rng.choice(get_args(Mishap)))
    else:
        _a_colleagues_step(episode, slip=case == "slip")


def _a_mishap(episode: Episode, mishap: Mishap) -> None:
    seat = episode.rng.choice(list(episode.table.boxes))
    scene = _set_out(episode, mishap, seat)
    episode.tell(Note(f"mishap-{mishap}", {"seat": seat}))
    episode.ask(
        "in-order",
        Fixed((action("stop-and-call"),)),
        Clause.STOP_AND_CALL,
        Note("stop-and-call"),
        Note("against-procedure"),
        scene=scene,
    )
    episode.tell(Note(f"mishap-{mishap}", {"seat": seat}))
    episode.tell(Note("supervisor-rules"))
    cure, clause = remedy(episode.rules, mishap)
    episode.ask(
        "which-remedy",
        HouseRemedy(mishap),
        clause,
        Note(f"remedy-{cure}"),
        Note("supervisor-has-ruled"),
        scene=scene,
    )


def _set_out(episode: Episode, mishap: Mishap, seat: int) -> Scene:
    table, world = episode.table, episode.world
    boxes = list(table.boxes)
    others = [other for other in boxes if other != seat]
    order = {
        "bank_missed": [*boxes, boxes[0]],
        "box_missed": [*others, ev.BANK, *others],
        "box_short": [*boxes, ev.BANK, *others],
    }.get(mishap)
    if mishap == "bank_overdraws":
        world.stack(ev.BANK, [10, 7, episode.rng.randint(2, 4)])
        episode.play_until(lambda moment: moment.event == ev.Stop(ev.BANK))
        order = [ev.BANK]
    if order is None:
        episode.play_until(lambda moment: isinstance(moment.event, ev.Ask))
    for each in order or ():
        episode.happen(ev.Deal(each, card=world.card(ev.Deal(each))))
    shown = str(world.card(None))
    stray = {"face_up_card": shown, "seen_card": shown, "unseen_card": FACE_DOWN}.get(mishap)
    return replace(episode.scene(), stray_card=stray)


def _a_colleagues_step(episode: Episode, slip: bool) -> None:
    """The step that is due, or one like it that is not. The engine says which it turned out."""
    table, rng = episode.table, episode.rng
    watched = rng.choice((Stage.DEAL, Stage.SETTLE))
    kind = ev.Deal if watched is Stage.DEAL else ev.Settle
    passed_over = rng.randrange(len(table.boxes))
    alike = (m for m in episode.moments() if table.stage is watched and isinstance(m.event, kind))
    for _ in range(passed_over + 1):
        next(alike)
    right = due(table, episode.rules)[0].chore
    done = _mistaken(episode, right) if slip else right
    if isinstance(done, ev.Deal):
        done = replace(done, card=episode.world.card(done))
    refusal = objection(table, episode.rules, done)
    why = (
        why_owed(table, episode.rules, right)
        if isinstance(right, ev.Settle)
        else why_due(table, right)
    )
    episode.tell(Note("colleague-did", {"step": unseen(done)}))
    before = deepcopy(table)
    episode.happen(done)
    solution = Note("stop-and-call" if refusal else "all-in-order")
    episode.ask("in-order", InOrder(done), Clause.STOP_AND_CALL, solution, why, of=before)


def _mistaken(episode: Episode, right: ev.Chore) -> ev.Chore:
    if isinstance(right, ev.Settle):
        stake = episode.table.boxes[right.seat].hands[0].wagers[0].stake
        if right.outcome == "pay":
            return replace(right, amount=stake + (episode.book.limits.min or Decimal(1)))
        return replace(right, outcome="pay", amount=stake)
    assert isinstance(right, ev.Deal)
    elsewhere = [seat for seat in (*episode.table.boxes, ev.BANK) if seat != right.seat]
    return ev.Deal(episode.rng.choice(elsewhere))


DRILL = Drill(
    "irregularities",
    tuple(clause for clause in Clause if clause.startswith("irregular.")),
    lambda rules: _CONTROLS,
    repeated(1, *["mishap"] * 3, "slip", "slip", *["sound"] * 4),
    _act_out,
)
