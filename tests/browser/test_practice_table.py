"""Dealing at the practice table."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import DRAWN, assert_accessible
from tests.browser.dealing import dealing_only, verdicts
from tests.browser.driving import Trainee, demo_folder
from tests.dealers import play_until, shoe
from tests.responses import right_response
from trainer.files.rulebooks import HOUSES, shipped
from trainer.game import events as ev
from trainer.shift.state import Options

RARE = {"split", "double", "insurance", "behind", "absent"}


def rare_thing(event):
    """Where the house has no bets behind or no absent player, they come up and are refused."""
    if isinstance(event, ev.Bet) and event.absent:
        return "absent"
    return {ev.Insure: "insurance", ev.BetBehind: "behind"}.get(type(event))


def seed_with_everything_in_two_rounds(book):
    for seed in range(2000):
        met = set()

        def note(shift, right, met=met):
            met.add(rare_thing(right.event))
            if right.action.verb == "accept":
                met.add(getattr(right.event, "word", None))
            return shift.round > 2

        play_until(shoe(book, seed, players=3), book, note)
        if met >= RARE:
            return seed
    raise AssertionError("no such shoe")


@pytest.mark.parametrize("house", HOUSES)
@pytest.mark.parametrize(("screen", "locale"), [("phone", "es"), ("desktop", "en")])
def test_whole_rounds_with_every_rare_thing_in_them(deal, house, screen, locale):
    seed = seed_with_everything_in_two_rounds(shipped(house))
    options = Options("practice", players=3, busy=True)
    trainee = deal(house, seed, options, screen=screen, locale=locale, reduced_motion="reduce")
    page, (sitting, _) = trainee.page, trainee.place
    met, steps = set(), 0
    while trainee.shift.round <= 2:
        question = trainee.question
        response = right_response(question)
        last_tap = trainee.fill_in(response, question)
        kind = response["verb"], question.scene.beside is None, "data-pick" in last_tap
        if kind not in met:
            met.add(kind)
            assert_accessible(page)
        expect(page.locator(last_tap)).to_be_in_viewport()
        trainee.tap_and_wait(last_tap)
        steps += 1
    assert verdicts(trainee, sitting) == [True] * steps
    assert ("deal", False, True) in met


def test_a_slip_of_the_finger_is_undone_in_an_audition(deal):
    trainee, seats = dealing_only(deal, mode="audition")
    trainee.tap_and_wait(f"button[data-spot='{seats[1]}']")
    expect(trainee.page.locator(".seat .card")).to_have_count(1)
    expect(trainee.page.locator(".stamp")).to_have_count(0)
    trainee.tap_and_wait("[data-post]")
    expect(trainee.page.locator(".seat .card")).to_have_count(0)
    expect(trainee.page.locator("[data-post]")).to_be_disabled()


def test_a_tap_on_the_box_that_is_brought_forward_deals_to_it(deal):
    automatic = frozenset({"shoe", "bets", "deal", "bank", "settle"})
    trainee = deal("european", 1, Options("practice", players=3, automatic=automatic))
    while getattr(next(iter(trainee.shift.waiting), None), "word", None) != "hit":
        trainee.answer(right_response(trainee.question))
    trainee.tap_and_wait(".beside")
    expect(trainee.page.locator(".finding")).to_contain_text("Right Deal a card to seat")


def test_one_tap_matches_the_stake(deal):
    automatic = frozenset({"shoe", "bets", "deal", "play", "bank"})
    trainee = deal("european", 1, Options("practice", players=3, automatic=automatic))
    while (question := trainee.question).clause != "pay.result" or question.accepted[
        0
    ].verb != "pay":
        trainee.answer(right_response(question))
    trainee.fill_in({**right_response(question), "payment": ""}, question)
    trainee.tap_and_wait("[data-match]")
    expect(trainee.page.locator(".stamp")).to_have_text("Right")


def test_the_sprints_clock_runs_down_on_the_page(open_page, demo):
    trainee = Trainee(open_page(), demo.url, demo_folder(demo))
    trainee.enter()
    trainee.page.get_by_role("button", name="Start the clock").click()
    expect(trainee.page.get_by_role("timer")).to_contain_text(":")
    trainee.answer(right_response(trainee.question))
    trainee.page.clock.fast_forward(125_000)
    expect(trainee.page.get_by_role("timer")).to_contain_text("0:")
    assert_accessible(trainee.page)


def test_a_mistake_on_one_of_several_wagers_can_be_gone_over(deal):
    automatic = frozenset({"shoe", "bets", "deal", "play", "bank"})
    trainee = deal("european", 1, Options("practice", players=7, busy=True, automatic=automatic))

    def is_a_backers(question):
        return not dict(question.accepted[0].values).get("wager", "/").endswith("/")

    while not is_a_backers(missed := trainee.question):
        trainee.answer(right_response(missed))
    trainee.answer({"verb": "peek"})
    trainee.page.goto(f"{trainee.url}/today")
    trainee.page.get_by_role("button", name="Go over them").click()
    while trainee.carry_on() and trainee.question.scene != missed.scene:
        trainee.answer(right_response(trainee.question))
    trainee.answer(right_response(missed))
    expect(trainee.page.locator(".stamp")).to_have_text("Right")


def test_a_step_redraws_only_what_it_changes_and_leaves_what_a_reload_would(deal):
    options = Options("practice", players=3, busy=True, automatic=frozenset({"shoe"}))
    trainee = deal("progressive", 1, options, reduced_motion="reduce")
    page, met = trainee.page, set()
    while trainee.shift.round == 1:
        rack = page.query_selector("[data-spot=rack] svg")
        trainee.answer(response := right_response(trainee.question))
        assert rack.evaluate("rack => rack.isConnected")
        if response["verb"] not in met:
            met.add(response["verb"])
            patched = page.evaluate(DRAWN)
            page.reload()
            assert patched == page.evaluate(DRAWN)
    assert met >= {"deal", "pay", "clear"}
