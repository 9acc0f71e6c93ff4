"""Changes to a layout. Each gives a new one, and none asks whether the house allows it."""

from msgspec.structs import replace

from trainer.game.cards import Card
from trainer.play.builder.layout import LaidRound, Layout, Slot
from trainer.play.situation import Asked, ScriptedBox


def with_card(layout: Layout, slot: Slot, card: Card) -> Layout:
    cards = layout.rounds[slot.round - 1].cards
    held = cards.get(slot.seat, ())
    changed = (*held[: slot.index], card, *held[slot.index + 1 :])
    return layout.with_round(slot.round, cards={**cards, slot.seat: changed})


def with_request(layout: Layout, slot: Slot, asked: Asked | None) -> Layout:
    """None takes the request out."""
    box = layout.rounds[slot.round - 1].box(slot.seat)
    if box is None:
        return layout
    plays = (*box.plays[: slot.index], *filter(None, [asked]), *box.plays[slot.index + 1 :])
    return _with_box(layout, slot.round, replace(box, plays=plays))


def with_bets(layout: Layout, number: int, box: ScriptedBox) -> Layout:
    """The box keeps its cards and its requests."""
    before = layout.rounds[number - 1].box(box.seat)
    return _with_box(layout, number, replace(box, plays=before.plays if before else ()))


def _with_box(layout: Layout, number: int, box: ScriptedBox) -> Layout:
    laid = layout.rounds[number - 1]
    if laid.box(box.seat):
        boxes = [box if each.seat == box.seat else each for each in laid.boxes]
    else:
        boxes = sorted((*laid.boxes, box), key=lambda each: each.seat)
    return layout.with_round(number, boxes=tuple(boxes))


def without_box(layout: Layout, number: int, seat: int) -> Layout:
    laid = layout.rounds[number - 1]
    boxes = tuple(box for box in laid.boxes if box.seat != seat)
    cards = {each: held for each, held in laid.cards.items() if each != seat}
    return layout.with_round(number, boxes=boxes, cards=cards)


def with_tick(layout: Layout, number: int, name: str, ticked: bool) -> Layout:
    others = tuple(each for each in layout.rounds[number - 1].ask if each != name)
    return layout.with_round(number, ask=others + (name,) * ticked)


def with_another_round(layout: Layout) -> Layout:
    """The players who are at the table bet as they did."""
    boxes = (
        ScriptedBox(box.seat, box.bet, jackpot=box.jackpot)
        for box in layout.rounds[-1].boxes
        if not box.absent
    )
    return replace(layout, rounds=(*layout.rounds, LaidRound(tuple(boxes))))


def without_round(layout: Layout, number: int) -> Layout:
    rounds = layout.rounds[: number - 1] + layout.rounds[number:]
    return replace(layout, rounds=rounds or (LaidRound(),))
