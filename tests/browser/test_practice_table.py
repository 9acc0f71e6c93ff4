import pytest
from playwright.sync_api import expect

from tests.browser.checks import DRAWN, OVERLAPS, assert_accessible
from tests.browser.driving import Trainee, demo_folder
from tests.dealers import a_moment, play_until, shoe
from tests.responses import right_response
from trainer.files.rulebooks import HOUSES, shipped
from trainer.game import events as ev
from trainer.school import people, table
from trainer.shift import as_question, marking
from trainer.shift.expectations import layers
from trainer.shift.state import Options, saved

RARE = {"split", "double", "insurance", "behind", "absent"}
# Whether a row of a split box lies on another row, or on another seat's box.
ROWS_OVERLAP = """() => [...document.querySelectorAll(".seat .split .hand")].some((row) => {
  const a = row.getBoundingClientRect();
  return [...document.querySelectorAll(".seat .split .hand, .seat .box")].some((other) => {
    const b = other.getBoundingClientRect();
    const across = a.left < b.right && b.left < a.right;
    return other !== row && across && a.top < b.bottom && b.top < a.bottom;
  });
})"""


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


@pytest.fixture
def deal(open_page, demo, behind_the_scenes):
    def sit_down(house, seed, options, **screen):
        school, person = behind_the_scenes
        people.choose_house(school, person, house)
        sitting = table.start(school, people.find(school, person.id), options, seed)
        trainee = Trainee(open_page(**screen), demo.url, demo_folder(demo))
        trainee.enter()
        trainee.house = house
        trainee.page.goto(f"{demo.url}/table/{sitting}")
        return trainee

    return sit_down


def verdicts(trainee, sitting):
    marks = "SELECT correct FROM marks JOIN answers a ON a.id = answer_id WHERE sitting_id = ?"
    return [correct for (correct,) in trainee.query(marks + " ORDER BY number", sitting)]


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


def dealing_only(deal, **more):
    automatic = frozenset({"shoe", "bets", "play", "bank", "settle"})
    options = Options(more.pop("mode", "practice"), players=7, automatic=automatic)
    trainee = deal("progressive", 2, options, **more)
    trainee.answer(right_response(trainee.question))  # the burn
    return trainee, list(trainee.shift.table.boxes)


def tap_ahead(trainee, spots):
    """Tap while the server's first reply is held back."""
    held = []
    trainee.page.route("**/answers/*", lambda route: held.append(route), times=1)
    for spot in spots:
        trainee.page.click(f"button[data-spot='{spot}']")
    held[0].continue_()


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


def hold_the_next_reply(page, address="**/answers/*"):
    """Gives what lets it through. The page's clock stands still from here on."""
    held = []
    page.route(address, lambda route: held.append(route), times=1)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)

    def release():
        while not held:
            page.evaluate("0")  # Playwright hears of a request only while it is called
        held[0].continue_()

    return release


def test_a_tap_meant_for_the_rail_does_not_skip_a_verdict_that_takes_its_place(deal):
    trainee, seats = dealing_only(deal)
    page, release = trainee.page, hold_the_next_reply(trainee.page)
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
    release, onward = hold_the_next_reply(page, page.url), page.locator(".onward").bounding_box()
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
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    page.focus(f"button[data-spot='{seats[0]}']")
    page.keyboard.press("Enter")
    expect(page.locator(".seat .card")).to_have_count(1)
    for key in ["Tab"] * (seats[1] - seats[0]) + ["Enter"]:
        page.keyboard.press(key)
    expect(page.locator(".seat .card")).to_have_count(2)
    assert verdicts(trainee, sitting) == [True] * 3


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
    release = hold_the_next_reply(page)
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
    take, release = right_response(question), hold_the_next_reply(page)
    page.click(trainee.fill_in(take, question))
    trainee.pause()
    trainee.fill_in({**take, "verb": "pay", "payment": "5"}, question)
    release()
    expect(page.locator("[data-tray=pay] .field.spot")).to_be_visible()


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


def show(deal, wanted, **screen):
    shift, _ = a_moment(shipped("progressive"), wanted, players=7)
    trainee = deal("progressive", 0, shift.options, reduced_motion="reduce", **screen)
    trainee.query(
        "UPDATE shifts SET state = ? WHERE sitting_id = ?", saved(shift), trainee.place[0]
    )
    trainee.page.reload()
    return trainee, shift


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
