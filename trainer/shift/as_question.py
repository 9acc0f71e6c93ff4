"""A moment at the practice table as a question."""

from msgspec.structs import replace

from trainer.drills.kit.why import (
    peeked,
    ruled,
    spelled,
    unseen,
    why_due,
    why_ruled,
)
from trainer.game import events as ev
from trainer.game.procedure import objection
from trainer.game.rulebook import Rulebook
from trainer.game.rulings import Note
from trainer.game.settings import Settings
from trainer.game.sevens import cards_that_count
from trainer.game.table import Ritual, Stage
from trainer.questions.question import Action, Question, Unworded
from trainer.questions.scene import Scene, Speech, pack_of, scene_of, speech_of
from trainer.shift import facts
from trainer.shift.answer_keys import open_key
from trainer.shift.controls import controls
from trainer.shift.expectations import Expected, carry_out, expected
from trainer.shift.flow import bets_are_open
from trainer.shift.skills import skill_of
from trainer.shift.state import Shift, copied


def scene(shift: Shift, rules: Settings) -> Scene:
    table, request = shift.table, next(iter(shift.waiting), None)
    speech = speech_of(request)
    if speech and shift.signal:
        speech = Speech(speech.seat, shift.signal)
    pack = None
    if table.shoe.ritual < Ritual.READY:
        pack = pack_of(table, shift.ritual, cutting=table.shoe.ritual > Ritual.SHUFFLE)
        pack = replace(pack, cut=request.depth) if isinstance(request, ev.Cut) else pack
    whole = scene_of(table, rules.seats, (), None, pack, speech)
    hand = request.hand if isinstance(request, ev.Play | ev.Insure) else None
    return replace(whole, beside=_box_in_play(shift), focus_hand=hand)


def _box_in_play(shift: Shift) -> int | None:
    """The box that is speaking or, as it does not fit at its seat, a split one being worked on."""
    table = shift.table
    if shift.waiting and isinstance(shift.waiting[0], ev.Play):
        return shift.waiting[0].seat
    split = [seat for seat, box in table.boxes.items() if box.hands[1:]]
    if table.stage is Stage.SETTLE:
        return max((seat for seat in split if not table.boxes[seat].stakes_settled), default=None)
    return shift.asked if shift.asked in split and table.stage is Stage.PLAY else None


def _story(shift: Shift) -> tuple[Unworded, ...]:
    told: list[Unworded] = list(shift.news)
    if shift.waiting:
        request = shift.waiting[0]
        signalled = isinstance(request, ev.Play) and shift.signal
        seat = getattr(request, "seat", None)
        told.append(Note(f"signal-{shift.signal}", {"seat": seat}) if signalled else request)
        told += _what_the_seat_does_not_show(shift, request)
    elif bets_are_open(shift):
        told.append(Note("bets-are-in"))
    elif shift.bets_closed and isinstance(shift.last, ev.Clear | ev.PlaceMarker):
        told.append(Note("bets-closed"))
    elif shift.last and not told:
        told.append(Note("last-step", {"step": shift.last}))
    told += _the_peek(shift) + _split_sevens(shift)
    if shift.table.shoe.marker_is_out and not (shift.waiting or shift.news):
        told.append(Note("marker-is-out"))
    return tuple(told)


def _what_the_seat_does_not_show(shift: Shift, request: ev.Request) -> list[Note]:
    if isinstance(request, ev.Insure) and request.who:
        hand = shift.table.hand(request.seat, request.hand)
        if hand and (wager := hand.wager("hand", request.who)):
            return [Note("backers-stake", {"stake": wager.opening})]
    return []


def _the_peek(shift: Shift) -> list[Note]:
    """Only the dealer has seen the card, so it is told for as long as a step hangs on it."""
    table = shift.table
    if not table.peeked:
        return []
    waits = any(
        hand.unsettled("insurance") or (hand.said == "surrender" and hand.unsettled("hand"))
        for hand in table.hands()
    )
    nobody_has_played = not any(hand.said not in (None, "even-money") for hand in table.hands())
    return peeked(table) if (waits or nobody_has_played) and not shift.waiting else []


def _split_sevens(shift: Shift) -> list[Note]:
    """Once they are split, the table no longer shows the order in which they came."""
    if shift.table.stage is not Stage.SETTLE:
        return []
    return [
        Note("seat-received", {"seat": seat, "cards": spelled(cards_that_count(box))})
        for seat, box in shift.table.boxes.items()
        if box.hands[1:] and box.hands[0].unsettled("jackpot") and box.received[0].rank == "7"
    ]


def explained(shift: Shift, rules: Settings, right: Expected) -> tuple[str, Unworded, Note]:
    """The skill that the step tests, the step in words, and why."""
    table, event = shift.table, right.event
    if event is None:
        return "bets", Note("close-the-bets"), Note("bets-are-in")
    skill = skill_of(table, event)
    if isinstance(event, ev.Request):
        refusal = objection(table, rules, event)
        return skill, ruled(event, refusal), why_ruled(table, rules, event, refusal)
    assert isinstance(event, ev.Chore)
    return skill, unseen(event), why_due(table, rules, event)


def posed(shift: Shift, book: Rulebook, given: Action | None = None) -> Question[Unworded]:
    """With no verdict in it yet: that depends on what the trainee does."""
    rules = book.settings
    right = expected(shift, rules)[0]
    skill, solution, why = explained(shift, rules, right)
    shown = scene(shift, rules)
    return Question(
        skill=skill,
        clause=str(right.clause),
        scene=shown,
        story=_story(shift),
        prompt=Note("your-move"),
        controls=controls(shift.table, rules),
        accepted=(right.action,),
        after=shown,
        solution=solution,
        why=why,
        facts=facts.kept("step", shift, rules, given),
    )


def asked(shift: Shift, book: Rulebook) -> Question[Unworded]:
    """The moment as a question that stands alone, with its whole key. The shift is unchanged."""
    rules, key = book.settings, open_key(shift, book)
    after = copied(shift)
    carry_out(after, rules, expected(shift, rules)[0], None)
    after.waiting.clear()
    return replace(
        posed(shift, book),
        accepted=key.accepted,
        rests_on=key.rests_on,
        after=scene(after, rules),
        pause=True,
        facts=facts.kept("quiz-step", shift, rules),
    )
