"""Irregularities: know one when it happens, stop and call, then apply the house's remedy."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from decimal import Decimal
from typing import get_args

from msgspec.structs import replace

from trainer.drills.kit.drill import Drill, repeated
from trainer.drills.kit.episode import Episode
from trainer.drills.kit.hands import two_values
from trainer.drills.kit.query import Fixed, Query
from trainer.drills.kit.setups import stake_on
from trainer.drills.kit.why import unseen, why_due
from trainer.game import events as ev
from trainer.game import foreign
from trainer.game.clauses import Clause
from trainer.game.irregularities import AnyMishap, Mishap, OpenMishap, can_happen, remedies, remedy
from trainer.game.procedure import due, objection
from trainer.game.rulings import Note
from trainer.game.settings import Settings
from trainer.game.table import Shoe, Stage, Table
from trainer.play.simulated import some_seats
from trainer.questions.question import Action, Control, Field, action
from trainer.questions.scene import FACE_DOWN, Scene

# Steps that were left out: no mishap at all in a house that does not have them.
_OMISSIONS = ("insurance_missed", "burn_missed")
_WHY_STOP = {
    "bank_overdraws": "bank-had-enough",
    "insurance_missed": "ace-called-for-an-offer",
    "wrong_payment": "not-by-the-book",
    "bet_changed": "not-by-the-book",
}


def _controls(rules: Settings) -> tuple[Control, ...]:
    put_it_right = Control("remedy", (Field("remedy", "choice", remedies(rules)),))
    return Control("carry-on"), Control("stop-and-call"), put_it_right


class HouseRemedy(Query, frozen=True):
    mishap: AnyMishap

    def answers(self, table: Table, rules: Settings) -> Iterable[Action]:
        cure, _ = remedy(rules, self.mishap)
        return [action("remedy", remedy=cure) if cure else action("stop-and-call")]

    def oddities(self, table: Table, rules: Settings) -> Iterator[str]:
        yield from foreign.on_the_table(table, rules)
        if not can_happen(rules, self.mishap):
            yield "no-such-mishap"
        if not remedy(rules, self.mishap)[0]:
            yield "no-remedy"


class LeftOut(Query, frozen=True):
    mishap: AnyMishap

    def answers(self, table: Table, rules: Settings) -> Iterable[Action]:
        return [action("stop-and-call" if can_happen(rules, self.mishap) else "carry-on")]


class InOrder(Query, frozen=True):
    """Of the table as it was before the step."""

    done: ev.AnyEvent

    def answers(self, table: Table, rules: Settings) -> Iterable[Action]:
        return [action("stop-and-call" if objection(table, rules, self.done) else "carry-on")]


def _act_out(episode: Episode, case: str) -> None:
    rng = episode.rng
    if case == "open-mishap":
        _an_open_mishap(episode)
        return
    episode.join_mid_shoe()
    episode.seat_bystanders(some_seats(episode.rules, rng, 3, 4))
    episode.world.stack(ev.BANK, two_values(rng, rng.choice((16, 17))))
    if case == "mishap":
        _a_mishap(episode, rng.choice(get_args(Mishap)))
    else:
        _a_colleagues_step(episode, slip=case == "slip")


def _an_open_mishap(episode: Episode) -> None:
    rng, rules = episode.rng, episode.rules
    mishap = rng.choice([each for each in get_args(OpenMishap) if can_happen(rules, each)])
    episode.join_mid_shoe()
    seats = list(some_seats(rules, rng, 3, 4))
    if mishap == "empty_box" and len(seats) == rules.seats:
        seats.pop()
    if mishap == "burn_missed":
        episode.table.shoe = Shoe(rules.decks)
    episode.seat_bystanders(seats)
    episode.world.stack(ev.BANK, [rng.randint(7, 9), rng.randint(7, 9)])
    if mishap == "insurance_missed":  # either kind of insurance falls due
        for seat in (seats[0], ev.BANK):
            episode.world.stack(seat, [1, rng.randint(6, 9)])
    _a_mishap(episode, mishap)


def _a_mishap(episode: Episode, mishap: AnyMishap) -> None:
    boxes = list(episode.table.boxes)
    seat = boxes[0] if mishap == "card_after_stand" else episode.rng.choice(boxes)
    scene, (cure, clause) = _set_out(episode, mishap, seat), remedy(episode.rules, mishap)
    # The mishap's own clause would give a remedy away, and an older rulebook may not have it.
    only_the_call = cure is None and clause in episode.book.clauses
    episode.tell(Note(f"mishap-{mishap}", {"seat": seat}))
    episode.ask(
        "in-order",
        LeftOut(mishap) if mishap in _OMISSIONS else Fixed((action("stop-and-call"),)),
        clause if only_the_call else Clause.STOP_AND_CALL,
        Note("stop-and-call"),
        Note(_WHY_STOP.get(mishap, "against-procedure")),
        scene=scene,
    )
    if cure is None:
        return
    episode.tell(Note(f"mishap-{mishap}", {"seat": seat}))
    episode.tell(Note("supervisor-rules"))
    episode.ask(
        "which-remedy",
        HouseRemedy(mishap),
        clause,
        Note(f"remedy-{cure}"),
        Note("supervisor-has-ruled"),
        scene=scene,
    )


def _set_out(episode: Episode, mishap: AnyMishap, seat: int) -> Scene:
    table, world = episode.table, episode.world
    boxes = list(table.boxes)
    others = [other for other in boxes if other != seat]
    order = {
        "bank_missed": [*boxes, boxes[0]],
        "box_missed": [*others, ev.BANK, *others],
        "box_short": [*boxes, ev.BANK, *others],
        "empty_box": [*boxes],
        "burn_missed": [*boxes],
        "insurance_missed": [*boxes, ev.BANK, *boxes],
        "wrong_payment": [],
    }.get(mishap)
    if mishap == "bank_overdraws":
        world.stack(ev.BANK, [10, 7, episode.rng.randint(2, 4)])
        episode.play_until(lambda moment: moment.event == ev.Stop(ev.BANK))
        order = [ev.BANK]
    if order is None:
        episode.play_until(lambda moment: isinstance(moment.event, ev.Ask))
    for each in order or ():
        episode.deal(each)
    if mishap == "insurance_missed" and episode.rules.hole_card:
        episode.deal(ev.BANK, down=True)
    seen = ("face_up_card", "seen_card", "empty_box", "card_after_stand")
    stray = {**dict.fromkeys(seen, str(world.card(None))), "unseen_card": FACE_DOWN}.get(mishap)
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
    why = why_due(table, episode.rules, right)
    if refusal:
        why = Note("was-due", {"why": why, "step": right})
    episode.tell(Note("colleague-did", {"step": unseen(done)}))
    before = deepcopy(table)
    episode.happen(done)
    solution = Note("stop-and-call" if refusal else "all-in-order")
    episode.ask("in-order", InOrder(done), Clause.STOP_AND_CALL, solution, why, of=before)


def _mistaken(episode: Episode, right: ev.Chore) -> ev.Chore:
    if isinstance(right, ev.Settle):
        stake = stake_on(episode, right.seat)
        if right.outcome == "pay":
            return replace(right, amount=stake + (episode.book.limits.min or Decimal(1)))
        return replace(right, outcome="pay", amount=stake)
    assert isinstance(right, ev.Deal)
    elsewhere = [seat for seat in (*episode.table.boxes, ev.BANK) if seat != right.seat]
    return ev.Deal(episode.rng.choice(elsewhere))


DRILL = Drill(
    skill="irregularities",
    clauses=tuple(clause for clause in Clause if clause.startswith("irregular.")),
    controls=_controls,
    plan=repeated(1, *["mishap"] * 3, "open-mishap", "slip", "slip", *["sound"] * 5),
    act_out=_act_out,
    can_be_scripted=False,
)
