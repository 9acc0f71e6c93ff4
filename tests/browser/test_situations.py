"""The situation builder and the class view, by taps and keys."""

from playwright.sync_api import expect

from tests.browser.checks import assert_accessible


class PitBoss:
    def __init__(self, page, url):
        self.page, self.url = page, url
        page.goto(f"{url}/sign-in")
        page.click("[name=role][value^=pit]")
        page.goto(f"{url}/desk/situations")

    def begin(self, skill=""):
        self.page.select_option("#house", "progressive")
        self.page.select_option("#skill", skill)
        self.page.click("form:has(#skill) button")
        self.page.wait_for_selector("#bench")
        self.page.wait_for_load_state()

    def settle(self):
        self.page.wait_for_selector("#bench:not([aria-busy=true], :has([data-unsaved=edited]))")

    def tap(self, *selectors):
        for selector in selectors:
            self.page.click(selector)
            self.page.wait_for_selector("#bench:not([aria-busy=true])")

    def bet(self, seat, *chips):
        self.tap(f"button[data-spot='{seat}']", *(f"[data-cents='{n * 100}']" for n in chips))

    def deal(self, ranks):
        self.tap(*(f"#rank-{rank}" for rank in ranks.split()))

    def tick(self, *steps):
        self.tap(*(f"[data-tick='{step}']" for step in steps))

    def needs(self, words):
        expect(self.page.locator("#next")).to_have_text(words)


def test_a_table_of_three_rounds_is_laid_out_by_taps_on_a_phone_and_shown(open_page, server):
    page = open_page("phone")
    boss = PitBoss(page, server.url)
    assert_accessible(page)
    boss.begin()
    boss.needs("Tap a seat to place a bet")
    boss.bet(2, 25, 25, 5)
    boss.tap("[name=jackpot]", "[data-add-backer]")
    page.fill("[name=who-0]", "Ana")
    assert_accessible(page)
    boss.tap("#done")
    boss.bet(5, 100)
    boss.tap("[name=absent]", "#done")
    boss.needs("Which card goes to seat 2?")
    boss.tap(".suit-h")
    boss.deal("5 K 9 6 Q 9")
    boss.needs("What does seat 2 ask for?")
    boss.tap("#word-stand")
    expect(page.locator(".news")).to_contain_text("The dealer refuses: The hand counts 11")
    assert_accessible(page)
    boss.tap("#word-double", "#rank-any", "#undo")
    boss.needs("Which card goes to seat 2?")
    boss.deal("T")
    boss.needs("Round 1 is complete")
    expect(page.locator(".seat-2 .card").first).to_have_attribute("data-face", "5h")
    boss.tick("stand 2", "settle 2")

    boss.tap("#add-round")
    expect(page.locator(".seat-5 .tag")).to_have_text("200")
    boss.deal("T K 8 9 K 9")
    boss.tap("#word-stand")
    boss.tick("settle 5")
    boss.tap("#add-round", "#finish")
    boss.needs("Round 3 is complete")

    boss.tap("#round-1", ".steps li:has([data-tick='card 2 #3']) a")
    assert_accessible(page)
    boss.deal("2")
    expect(page.locator(".steps li:has(:checked)").last).to_contain_text("Take 110 from the bet")
    page.fill("#title-en", "The absent winner")
    page.click("text=Show it to a class")

    expect(page.locator("h1")).to_have_text("The absent winner")
    expect(page.locator(".said")).to_contain_text("Seat 2 asks to stand.")
    assert "Refuse it" not in page.content()
    assert_accessible(page)
    page.tap(".room")
    expect(page.locator(".solution")).to_contain_text("Refuse it.")
    assert_accessible(page)
    for key in ("ArrowRight", "Space", "PageDown", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator(".solution")).to_have_text("Pay 200 on the bet of seat 5.")


def test_nothing_typed_is_lost_to_a_refusal_another_tab_or_the_network(open_page, server):
    page = open_page("desktop")
    boss = PitBoss(page, server.url)
    boss.begin()
    boss.bet(1)
    page.fill("#f-bet", "1,2,3")
    boss.tap("#done")
    expect(page.locator("#problem")).to_contain_text("is not an amount")
    expect(page.locator("#f-bet")).to_have_value("1,2,3")

    page.fill("#f-bet", "40")
    page.context.set_offline(True)
    page.click("#done")
    expect(page.locator("#problem")).to_contain_text("No connection")
    page.context.set_offline(False)
    boss.needs("Which card goes to seat 1?")

    other = page.context.new_page()
    other.goto(page.url)
    other.click("#finish")
    expect(other.locator("#next")).to_have_text("Round 1 is complete")
    page.fill("#note-es", "Mi nota")
    boss.tap("#save-caption")
    expect(page.locator(".news")).to_contain_text("Somebody else has changed this situation")
    boss.needs("Round 1 is complete")
    boss.tap("#save-caption")
    page.evaluate("document.querySelectorAll('[data-tick]').forEach(box => box.click())")
    boss.settle()
    page.reload()
    expect(page.locator("#note-es")).to_have_value("Mi nota")
    assert page.locator("[data-tick]:checked").count() == page.locator("[data-tick]").count() > 8
    assert_accessible(page)


def test_a_button_pressed_while_a_title_is_being_saved_still_acts(open_page, server):
    page = open_page("desktop")
    PitBoss(page, server.url).begin()
    page.select_option("#copy-to", "european")
    page.fill("#title-en", "Just typed")
    page.evaluate("document.querySelector('#copy-to').form.requestSubmit()")
    expect(page.locator(".bench .heading")).to_contain_text("Copy of Just typedEuropean")


def test_a_class_view_stays_full_screen_from_step_to_step(open_page, server):
    page = open_page("desktop", "es")
    PitBoss(page, server.url).begin("absent")
    assert_accessible(page)
    page.goto(f"{server.url}/situations")
    assert_accessible(page)
    page.click(".rows a")
    page.click("[data-full-screen]")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".solution")).to_be_visible()
    assert page.evaluate("document.fullscreenElement !== null")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".solution")).to_have_count(0)
