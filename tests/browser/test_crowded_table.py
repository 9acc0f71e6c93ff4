"""What a full table shows of split hands and of whoever speaks."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import OVERLAPS, assert_accessible
from tests.browser.dealing import show
from trainer.game import events as ev

# Whether a row of a split box lies on another row, or on another seat's box.
ROWS_OVERLAP = """() => [...document.querySelectorAll(".seat .split .hand")].some((row) => {
  const a = row.getBoundingClientRect();
  return [...document.querySelectorAll(".seat .split .hand, .seat .box")].some((other) => {
    const b = other.getBoundingClientRect();
    const across = a.left < b.right && b.left < a.right;
    return other !== row && across && a.top < b.bottom && b.top < a.bottom;
  });
})"""


@pytest.mark.parametrize("screen", ["phone", "desktop"])
def test_a_box_split_into_five_keeps_to_its_seat_and_shows_each_outcome(deal, screen):
    def five_are_settled(shift, right):
        boxes = shift.table.boxes.values()
        return isinstance(right.event, ev.Clear) and any(box.hands[4:] for box in boxes)

    trainee, shift = show(deal, five_are_settled, screen=screen)
    page = trainee.page
    assert not page.evaluate(ROWS_OVERLAP)
    split = sum(len(box.hands) for box in shift.table.boxes.values() if box.hands[1:])
    expect(page.locator(".seat .split .outcome:visible")).to_have_count(split)


def one_of_five_asks_for_a_card(shift, right):
    request = next(iter(shift.waiting), None)
    is_a_hit = isinstance(request, ev.Play) and request.word == "hit" and request.hand > 1
    return is_a_hit and right.action.verb == "accept" and shift.table.boxes[request.seat].hands[4:]


def test_of_five_hands_the_one_in_play_comes_forward_and_takes_its_card_at_a_tap(deal):
    trainee, shift = show(deal, one_of_five_asks_for_a_card)
    page = trainee.page
    seat, hand = shift.waiting[0].seat, shift.waiting[0].hand
    width = "cards => Math.min(...cards.map((card) => card.getBoundingClientRect().width))"
    at_a_seat = page.eval_on_selector_all(".bank .card", width)
    assert page.eval_on_selector_all(".meant .card", width) > at_a_seat * 0.9
    assert page.eval_on_selector_all(".beside .card", width) >= 26
    assert page.evaluate(OVERLAPS, [".beside", ".holder b, .seat .tag, .bank .card"]) == []
    assert_accessible(page)
    page.tap(".meant")
    expect(page.locator(".stamp")).to_have_text("Right")
    expect(page.locator(".headline")).to_contain_text(f"seat {seat}, hand {hand}")


def test_the_picks_of_eight_hands_stay_on_a_phones_screen(deal):
    trainee, shift = show(deal, one_of_five_asks_for_a_card)
    page = trainee.page
    page.tap(f"[data-spot='{shift.waiting[0].seat}'] .holder")
    hands = page.locator(".of-a-hand:visible")
    hands.first.evaluate("hand => hand.after(...[1, 2, 3].map(() => hand.cloneNode(true)))")
    expect(hands).to_have_count(8)
    for hand in hands.all():
        expect(hand).to_be_in_viewport(ratio=0.99)


def test_a_hand_that_is_brought_forward_can_be_tapped_in_place_of_its_pick(deal):
    trainee, shift = show(deal, one_of_five_asks_for_a_card)
    page = trainee.page
    seat = shift.waiting[0].seat
    page.tap(f"[data-spot='{seat}'] .holder")
    page.clock.fast_forward(500)
    page.tap(f"[data-hand='{seat}/1/']")
    expect(page.locator(".stamp")).to_have_text("Wrong")
    expect(page.locator(".given")).to_contain_text(f"Seat {seat}")
    expect(page.locator(".given")).not_to_contain_text("hand")


@pytest.mark.parametrize("screen", ["phone", "desktop"])
@pytest.mark.parametrize("signalled", [True, False])
def test_what_a_player_says_hides_no_seats_number_and_none_of_their_bets(deal, screen, signalled):
    def speaks(shift, _):
        request = next(iter(shift.waiting), None)
        return (
            isinstance(request, ev.Play) and shift.signal
            if signalled
            else isinstance(request, ev.Insure)
        )

    trainee, _ = show(deal, speaks, screen=screen, locale="es")
    page = trainee.page
    for seat in page.query_selector_all(".seat"):
        seat.query_selector(".holder").evaluate("at => at.after(document.querySelector('.speech'))")
        hidden = page.evaluate(
            OVERLAPS, [".speech", ".holder b, .seat:has(.speech) :is(.tag, .extra)"]
        )
        assert hidden == [], seat.get_attribute("data-spot")


def test_the_box_that_speaks_is_lit(deal):
    trainee, shift = show(
        deal, lambda shift, _: isinstance(next(iter(shift.waiting), None), ev.Play)
    )
    page = trainee.page
    expect(page.locator(".in-play")).to_have_attribute("data-spot", str(shift.waiting[0].seat))


def test_the_split_hand_that_is_being_paid_is_named_and_marked(deal):
    def a_second_hand_wins(shift, right):
        return right.action.verb == "pay" and right.event.hand == 2

    trainee, shift = show(deal, a_second_hand_wins)
    page = trainee.page
    seat = max(
        n for n, box in shift.table.boxes.items() if box.hands[1:] and not box.stakes_settled
    )
    for tap in ("[data-verb=pay]", f"[data-spot='{seat}']", f"[data-pick='{seat}/2/hand/']"):
        page.clock.fast_forward(500)
        page.click(tap)
    expect(page.locator(".target:visible")).to_contain_text("hand 2")
    expect(page.locator(".picked")).to_have_attribute("data-hand", f"{seat}/2/")
