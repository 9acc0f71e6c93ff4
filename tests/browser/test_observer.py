import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.serving import served
from tests.web.visitors import PASSWORD, rows

LOBBY = "/floor/audits/observe"
HOLE_CARD = "#offers [data-rows*=deal-down]"
_LOOK_MS = 300


class Watcher:
    """Carmen at the table, who looks before she taps."""

    def __init__(self, page, url):
        self.page, self.url = page, url
        self.sign_in()

    def sign_in(self):
        self.page.goto(f"{self.url}/sign-in")
        self.page.fill("#username", "carmen")
        self.page.fill("#password", PASSWORD)
        self.page.press("#password", "Enter")
        self.page.wait_for_url(lambda url: "sign-in" not in url)

    def start(self, mode="full", house="progressive"):
        self.page.goto(self.url + LOBBY)
        self.page.check(f"[name=mode][value={mode}]")
        self.page.select_option("#house", house)
        self.page.get_by_role("button", name="Ana", exact=True).click()
        self.page.wait_for_selector(".observer[data-waiting]")
        return self

    def settle(self):
        self.page.wait_for_selector(".observer:is([data-waiting='0'], :not([data-trouble='']))")
        self.page.wait_for_timeout(_LOOK_MS)

    def tap(self, *selectors):
        for selector in selectors:
            self.settle()
            self.page.locator(f"{selector} >> visible=true").first.click()

    def bets(self, *seats, jackpot=False):
        self.tap("[data-opens=bets]")
        for seat in seats:
            box = self.page.locator(".stakes > div").nth(seat - 1)
            box.locator("[data-row]").fill("50")
            if jackpot:
                box.locator("[type=checkbox]").check()
        self.page.click("#bets .primary")

    def cards(self, ranks):
        self.tap(*(f"[data-rank='{rank}']" for rank in ranks))

    def up_to_the_payment(self):
        self.bets(1)
        self.cards("K9Q")
        self.tap(HOLE_CARD, "#offers [data-rows*=stand]")
        self.cards("9")

    def log(self):
        """Each row after the limits, as its action, seat, card and amount."""
        self.page.wait_for_selector(".observer[data-waiting='0']")
        lines = self.page.request.get(f"{self.page.url}/log").text().splitlines()[5:]
        cells = (line.split(",") for line in lines)
        return [" ".join(filter(None, (each[1], each[2], each[6], each[7]))) for each in cells]


@pytest.fixture
def watch(open_page, school, tmp_path):
    with served(data=tmp_path) as server:
        yield lambda *options: Watcher(open_page(*options, reduced_motion="reduce"), server.url)


def test_from_the_first_screen_of_a_tablet_to_a_confirmed_finding_and_its_drill(watch, school):
    carmen = watch()
    page = carmen.page
    page.set_viewport_size({"width": 820, "height": 1180})

    def press(role, name):
        page.get_by_role(role, name=name, exact=True).tap()

    press("link", "Audits")
    press("link", "Observe a table")
    press("button", "Ana")
    carmen.up_to_the_payment()
    carmen.tap("#offers [data-rows*=pay]", "[data-kind=same-bets]")
    carmen.cards("K9Q")
    carmen.tap(HOLE_CARD, "#offers [data-rows*=stand]")
    carmen.cards("9")
    carmen.tap("#offers .draft")
    expect(page.locator("#entry [data-action]:visible")).to_have_text(["Pay", "Take", "Push"])
    expect(page.locator(".felt")).to_be_visible()
    page.keyboard.type("75")
    page.keyboard.press("Enter")
    expect(page.locator(".news")).to_contain_text("Bet settled wrongly. The house lost 25.")
    carmen.tap("[data-opens=ending]", "#ending .primary")
    expect(page.locator("h1")).to_have_text("Ana")
    expect(page.get_by_role("link", name="Bet settled wrongly")).to_be_in_viewport()
    page.wait_for_load_state()
    press("button", "I saw it at the table.")
    press("button", "Confirm")
    page.get_by_role("button", name="Assign").tap()
    expect(page.locator(".notice")).to_contain_text("Payouts")
    assert rows(school, "SELECT text FROM finding_remarks") == [("I saw it at the table.",)]
    assert rows(school, "SELECT count(*) FROM assignments") == [(1,)]


def test_a_hole_card_is_not_taken_for_granted(watch):
    carmen = watch().start()
    carmen.bets(1)
    carmen.cards("K9Q")
    assert carmen.log()[-1] == "deal 1 Q"
    expect(carmen.page.locator("#pad")).to_be_hidden()  # a rank would be a hit for the first box
    carmen.tap("text=It came face up")
    carmen.cards("5")
    assert carmen.log()[-2:] == ["deal 1 Q", "deal bank 5"]
    expect(carmen.page.locator(".news")).to_contain_text("Card wrongly shown or hidden")


def test_a_changed_bet_is_typed_over_the_last_one(watch):
    carmen = watch().start()
    carmen.up_to_the_payment()
    carmen.tap("#offers [data-rows*=pay]", "[data-opens=bets]")
    carmen.page.locator("[data-row]").nth(1).tap()
    carmen.page.locator("[data-row]").first.tap()
    carmen.page.keyboard.type("75\n")
    assert carmen.log()[-1] == "bet 1 75.0"


def test_a_differing_payment_that_was_given_up_leaves_the_whole_form_for_offline(watch):
    carmen = watch().start()
    carmen.up_to_the_payment()
    carmen.tap("#offers .draft", "#to-the-table")
    carmen.page.context.set_offline(True)
    expect(carmen.page.locator("#entry [name=action]")).to_be_visible()


@pytest.mark.parametrize("options", [("phone", "es"), ("desktop", "en")])
def test_the_pages_are_accessible(watch, options):
    carmen = watch(*options).start()
    page = carmen.page
    carmen.up_to_the_payment()
    for selectors in (
        (),
        ("#other",),
        ("#to-the-table", ".news button"),
        ("#found button", ".tally button"),
    ):
        carmen.tap(*selectors)
        carmen.settle()
        assert_accessible(page)
    carmen.start("quick")
    assert_accessible(page)
    page.goto(carmen.url + LOBBY)
    assert_accessible(page)


def test_recording_goes_on_offline_and_outlives_the_tab(watch):
    carmen = watch().start()
    page, address = carmen.page, carmen.page.url
    carmen.bets(1)
    carmen.settle()
    page.context.set_offline(True)
    expect(page.locator("#trouble")).to_contain_text("Defaults and findings come back")
    for seat, rank in (("1", "K"), ("bank", "9"), ("1", "4")):
        page.check(f"[name=seat][value='{seat}']")
        carmen.cards(rank)
    carmen.tap("#undo")
    carmen.cards("Q")
    expect(page.locator("#to-the-table")).to_be_hidden()
    expect(page.locator("#waiting li")).to_have_count(5)
    expect(page.locator("#waiting li").first).to_have_text("Seat 1: Card Q")
    assert_accessible(page)
    page.close()
    page.context.set_offline(False)
    carmen.page = page.context.new_page()
    carmen.page.route("**/taps", lambda route: route.abort())
    carmen.page.goto(carmen.url + LOBBY)
    carmen.page.get_by_text("Taps are waiting on this device.").click()
    carmen.page.unroute("**/taps")
    assert carmen.page.url == address
    assert carmen.log() == ["bet 1 50.0", "deal 1 K", "deal bank 9", "deal 1 Q"]
    expect(carmen.page.locator("#offers")).to_contain_text("Face down")


@pytest.mark.parametrize(
    "mishap",
    [
        lambda route: (route.fetch(), route.abort()),
        lambda route: route.fulfill(body='{"taken": 1}'),
    ],
    ids=["the reply is lost", "a login page answers"],
)
def test_a_tap_counts_once_whatever_becomes_of_its_reply(watch, mishap):
    carmen = watch().start()
    carmen.page.route("**/taps", mishap, times=1)
    carmen.bets(1)
    expect(carmen.page.locator("#trouble")).to_be_visible()
    assert carmen.log() == ["bet 1 50.0"]
    expect(carmen.page.locator("#pad")).to_be_visible()


def test_taps_outlive_the_end_of_a_sign_in(watch):
    carmen = watch().start()
    address = carmen.page.url
    carmen.page.context.clear_cookies()
    carmen.bets(1)
    expect(carmen.page.locator("#trouble")).to_contain_text("Your sign-in has ended")
    carmen.sign_in()
    carmen.page.goto(address)
    assert carmen.log() == ["bet 1 50.0"]


def test_a_tap_ahead_of_the_reply_records_what_the_page_showed_or_nothing(watch):
    carmen = watch().start()
    page = carmen.page
    carmen.bets(1)
    carmen.settle()
    page.evaluate(
        "for (const r of 'K9Q5') document.querySelector(`#pad [data-rank='${r}']`).click()"
    )
    expect(page.locator("#missed")).to_be_visible()
    carmen.tap(HOLE_CARD)
    carmen.settle()
    # The moment that the next buttons arrive, a finger lands on one.
    page.evaluate("""() => {
        const offers = document.getElementById("offers");
        const land = () => document.querySelector("#pad [data-rank='2']").click();
        new MutationObserver(land).observe(offers, { childList: true });
        offers.querySelector("button").click();
    }""")
    expect(page.locator("#slot")).to_have_text("Bank: Card turned")
    assert carmen.log()[1:] == ["deal 1 K", "deal bank 9", "deal 1 Q", "deal-down bank", "stand 1"]


def test_the_suit_is_asked_for_only_where_it_matters(watch):
    carmen = watch().start()
    carmen.bets(1, jackpot=True)
    carmen.cards("7")
    carmen.tap("[data-suit=h]")
    carmen.cards("7K")
    assert carmen.log()[2:] == ["deal 1 7h", "deal bank 7", "deal 1 K"]


def test_an_unreadable_row_is_corrected_in_its_place(watch):
    carmen = watch().start()
    carmen.tap("#other", "[data-action=bet]", "[name=seat][value='2']")
    carmen.page.fill("[data-field=amount] input", "5.0.0")
    carmen.tap("#record")
    expect(carmen.page.locator("#stop")).to_contain_text("is not an amount")
    carmen.page.fill("[data-field=amount] input", "500")
    carmen.tap("#record")
    assert carmen.log() == ["bet 2 500.0"]


@pytest.mark.parametrize(("choice", "more"), [("#add-mine", ["bet 2 50.0"]), ("#drop-all", [])])
def test_a_second_device_is_asked_before_its_taps_are_added(watch, choice, more):
    first, second = watch().start(), watch("desktop")
    second.page.goto(first.page.url)
    first.bets(1)
    first.settle()
    second.bets(2)
    expect(second.page.locator("#stop")).to_contain_text("Another device")
    assert first.log() == ["bet 1 50.0"]
    second.tap(choice)
    assert second.log() == ["bet 1 50.0", *more]


def test_quick_mode_counts_and_notes_with_no_connection(watch):
    carmen = watch().start("quick")
    page = carmen.page
    page.dblclick("#count")
    carmen.settle()
    page.context.set_offline(True)
    page.fill("#search", "DOUBL")
    expect(page.locator("#clauses [value='cut.depth']")).to_be_hidden()
    page.fill("#note", "On three cards")
    carmen.tap("#clauses [value='play.double']")
    page.wait_for_timeout(_LOOK_MS)
    carmen.tap("#count")
    expect(page.locator("#count b")).to_have_text("2")
    expect(page.locator("#clauses button").first).to_have_attribute("value", "play.double")
    page.context.set_offline(False)
    carmen.tap("[data-opens=ending]", "#ending .primary")
    page.click("a[href*='show=advice']")
    expect(page.locator("main")).to_contain_text("On three cards")


def test_a_phone_shows_that_there_are_more_buttons_below(watch):
    carmen = watch().start()
    carmen.bets(1, 2, 3, 4)
    carmen.cards("KKKKA9999")
    expect(carmen.page.locator("#offers.more")).to_have_count(0)
    carmen.tap(HOLE_CARD)
    expect(carmen.page.locator("#offers.more")).to_be_visible()
    carmen.page.locator("#offers [data-rows*=insurance]").last.scroll_into_view_if_needed()
    expect(carmen.page.locator("#offers.more")).to_have_count(0)


def test_the_button_that_settles_all_shows_every_payment(watch):
    carmen = watch("phone", "es").start()
    carmen.bets(*range(1, 8))
    carmen.cards("KKKKKKKA9999999")
    carmen.tap(HOLE_CARD, *["#offers [data-rows*=insurance]"] * 7)
    carmen.tap(*["#offers [data-rows*=stand]"] * 7)
    carmen.cards("7")
    hidden = carmen.page.locator("#run small").evaluate("e => e.scrollHeight - e.clientHeight")
    assert hidden <= 2  # pixels of a line's descenders
