"""Taps made at the practice table before the last one has been answered."""

import pytest
from playwright.sync_api import expect

from tests.browser.dealing import dealing_only, show, verdicts
from tests.responses import right_response
from trainer.files.rulebooks import shipped
from trainer.shift import as_question, marking
from trainer.shift.expectations import layers


def tap_ahead(trainee, spots):
    """Tap while the server's first reply is held back."""
    release = trainee.hold_the_next_reply()
    for spot in spots:
        trainee.page.click(f"button[data-spot='{spot}']")
    release()


def test_quick_taps_are_neither_lost_nor_reordered(deal):
    trainee, seats = dealing_only(deal)
    sitting, _ = trainee.place
    tap_ahead(trainee, [*seats, 0])
    expect(trainee.page.locator(".bank .card")).to_have_count(1)
    assert verdicts(trainee, sitting) == [True] * (len(seats) + 2)


def test_taps_made_offline_outlive_a_reload(deal):
    trainee, seats = dealing_only(deal)
    page, (sitting, _) = trainee.page, trainee.place
    page.route("**/answers/*", lambda route: route.abort())
    for spot in (*seats, 0):
        page.click(f"button[data-spot='{spot}']")
    expect(page.locator("#trouble")).to_be_visible()
    page.goto(f"{trainee.url}/today")
    page.unroute("**/answers/*")
    page.get_by_role("link", name="Back to your table").click()
    expect(page.locator(".bank .card")).to_have_count(1)
    assert verdicts(trainee, sitting) == [True] * (len(seats) + 2)


def test_taps_queued_behind_a_wrong_one_are_dropped(deal):
    trainee, seats = dealing_only(deal)
    sitting, _ = trainee.place
    tap_ahead(trainee, [seats[0], seats[2], seats[3], seats[4]])
    expect(trainee.page.locator(".stamp")).to_have_text("Wrong")
    trainee.pause()
    trainee.carry_on()
    assert verdicts(trainee, sitting) == [True, True, False]


def test_a_tap_meant_for_the_rail_does_not_skip_a_verdict_that_takes_its_place(deal):
    trainee, seats = dealing_only(deal)
    trainee.stop_the_clock()
    page, release = trainee.page, trainee.hold_the_next_reply()
    page.click(f"button[data-spot='{seats[1]}']")
    trainee.pause()
    release()
    page.click("[data-next]")
    assert page.get_attribute(".stage", "aria-busy") is None
    expect(page.locator(".marked .stamp")).to_have_text("Wrong")


def test_a_second_tap_on_a_slow_continue_presses_nothing_on_the_rail(deal):
    trainee, seats = dealing_only(deal)
    page = trainee.page
    trainee.tap_and_wait(f"button[data-spot='{seats[1]}']")
    trainee.stop_the_clock()
    release, onward = trainee.hold_the_next_reply(page.url), page.locator(".onward").bounding_box()
    place = onward["x"] + onward["width"] / 2, onward["y"] + onward["height"] / 2
    page.mouse.click(*place)
    trainee.pause()
    release()
    expect(page.locator(".verbs")).to_be_visible()
    page.mouse.click(*place)
    assert page.is_visible(".verbs")
    trainee.pause()
    page.mouse.click(*place)
    assert page.is_hidden(".verbs")


def test_enter_after_a_tab_is_no_double_press_however_soon(deal):
    trainee, seats = dealing_only(deal, screen="desktop")
    page, (sitting, _) = trainee.page, trainee.place
    trainee.stop_the_clock()
    page.focus(f"button[data-spot='{seats[0]}']")
    page.keyboard.press("Enter")
    expect(page.locator(".seat .card")).to_have_count(1)
    for key in ["Tab"] * (seats[1] - seats[0]) + ["Enter"]:
        page.keyboard.press(key)
    expect(page.locator(".seat .card")).to_have_count(2)
    assert verdicts(trainee, sitting) == [True] * 3


def a_payment_follows(shift, right):
    """Another settling, so that it can be made ahead of the table."""
    book = shipped("progressive")
    if right.action.verb != "take":
        return False
    after = marking.mark(shift, book, right.action).shift
    return next(layers(after, book.settings))[1][0].action.verb == "pay"


@pytest.mark.parametrize("ahead", ["the payment", "what follows"])
def test_a_mistyped_amount_is_asked_again_with_taps_made_ahead(deal, ahead):
    trainee, shift = show(deal, a_payment_follows)
    page, book, question = trainee.page, shipped("progressive"), trainee.question
    after = marking.mark(shift, book, question.accepted[0]).shift
    payment = right_response(as_question.posed(after, book))
    take = trainee.fill_in(right_response(question), question)
    if ahead == "what follows":
        trainee.tap_and_wait(take)
    trainee.stop_the_clock()
    release = trainee.hold_the_next_reply()
    if ahead == "the payment":
        page.click(take)
        trainee.pause()
    page.click(trainee.fill_in({**payment, "payment": "1.2345"}, question))
    if ahead == "what follows":
        trainee.pause()
        page.click("[data-verb=clear]")
    release()
    expect(page.locator("#amount-error")).to_contain_text("That is not an amount")
    expect(page.locator("#amount")).to_have_value("1.2345")
    trainee.pause()
    page.fill("#amount", payment["payment"])
    page.click("[data-tray=pay] [type=submit]")
    expect(page.locator(".tally .is-right")).to_contain_text("2")


def test_a_wager_chosen_ahead_is_let_go_once_it_is_settled(deal):
    trainee, _ = show(deal, a_payment_follows)
    page, question = trainee.page, trainee.question
    trainee.stop_the_clock()
    take, release = right_response(question), trainee.hold_the_next_reply()
    page.click(trainee.fill_in(take, question))
    trainee.pause()
    trainee.fill_in({**take, "verb": "pay", "payment": "5"}, question)
    release()
    expect(page.locator("[data-tray=pay] .field.spot")).to_be_visible()
