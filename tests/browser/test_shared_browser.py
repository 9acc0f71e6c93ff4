import re

import pytest
from playwright.sync_api import expect

from tests.browser import mishaps
from tests.browser.checks import assert_accessible
from tests.browser.mishaps import SCRIPTED
from tests.responses import right_response

pytestmark = pytest.mark.sqlite_only
_NOT_SAVED = re.compile("Not saved|guard", re.I)  # "guard" as in the Spanish
_SENT = re.compile(r"/answers/|/written/|/taps$|/table-tests/\d+$")


def kept(page):
    return page.evaluate("[...Object.keys(localStorage), ...Object.keys(sessionStorage)]")


def leave_unsent(site, page, visit, set_to_work):
    """Gives the work, and a new tab in place of the one where it was done."""
    work = set_to_work(site, page, visit)
    page.context.set_offline(True)
    work.do()
    expect(page.locator(work.told)).to_contain_text(_NOT_SAVED, use_inner_text=True)
    another = page.context.new_page()
    another.context.route(_SENT, lambda route: route.abort())
    # A closing tab is let off being offline, in time for one last retry.
    page.evaluate("() => { window.fetch = () => new Promise(() => {}); }")
    page.close()
    another.context.set_offline(False)
    return work, another


def sign_out(site, page):
    page.goto(f"{site.url}/account")
    page.click("form[action='/sign-out'] button")


@pytest.mark.parametrize("set_to_work", SCRIPTED)
def test_signing_out_sends_what_a_closed_tab_left_unsent(site, open_page, visit, set_to_work):
    page = site.sign_in(open_page(reduced_motion="reduce"), SCRIPTED[set_to_work])
    assert page.evaluate("isSecureContext") is False
    work, page = leave_unsent(site, page, visit, set_to_work)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)  # so that no retry sends it
    sign_out(site, page)
    expect(page.get_by_role("dialog")).to_contain_text("no connection", use_inner_text=True)
    assert site.count(work.row) == 0
    page.context.unroute(_SENT)
    page.get_by_role("button", name="Try again").click()
    page.wait_for_url("**/sign-in")
    assert (site.count(work.row), kept(page)) == (1, [])


@pytest.mark.parametrize(("screen", "locale"), [("phone", "es"), ("desktop", "en")])
def test_nothing_is_discarded_unasked_or_while_signed_in(site, open_page, visit, screen, locale):
    page = site.sign_in(open_page(screen, locale), "ana")
    work, page = leave_unsent(site, page, visit, mishaps.drill)
    sign_out(site, page)
    discard = page.locator("dialog [data-discard]")
    expect(discard).to_be_visible()
    assert_accessible(page)
    page.context.set_offline(True)
    discard.click()
    expect(page.locator("h2 [data-state=still-in]")).to_be_visible()
    assert len(kept(page)) == 2
    page.context.set_offline(False)
    page.click("[data-stay]")
    sign_out(site, page)
    discard.click()
    page.wait_for_url("**/sign-in")
    assert (site.count(work.row), kept(page)) == (0, [])


def test_other_tabs_and_the_back_button_show_nothing_afterwards(site, open_page, visit):
    page = site.sign_in(open_page("desktop"), "ana")
    mishaps.spot(site, page, visit)
    page.select_option("#pace", index=0, force=True)
    leaving = page.context.new_page()
    leaving.goto(f"{site.url}/progress")
    sign_out(site, leaving)
    for tab in (page, leaving):
        tab.wait_for_url("**/sign-in")
        assert kept(tab) == []
        tab.go_back()
        expect(tab.locator("#password")).to_be_visible()
        expect(tab.locator(".me")).to_have_count(0)
    assert not [each for each in page.context.cookies() if "receipt" in each["name"]]


def test_going_back_does_not_refill_the_last_persons_form(site, open_page, visit):
    page = site.sign_in(open_page("desktop"), "carmen")
    page.goto(f"{site.url}/floor/groups")
    page.fill("[name=title]", "Carmen's secret")
    sign_out(site, page)
    page.wait_for_url("**/sign-in")
    site.sign_in(page.context.new_page(), "dora")
    page.go_back()
    expect(page.locator(".me")).to_have_text("Dora")
    expect(page.locator("[name=title]")).to_have_value("")


def test_after_an_expiry_it_waits_for_its_owner_and_nobody_else(site, open_page, visit):
    table = site.sign_in(open_page(), "ana")
    work = mishaps.drill(site, table, visit)
    site.end_sign_ins()
    work.do()
    expect(table.locator(work.told)).to_contain_text("Your sign-in has ended")
    page = site.sign_in(table.context.new_page(), "beto")
    expect(table.locator(".me")).to_have_text("Beto")
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    sign_out(site, page)
    page.wait_for_url("**/sign-in")
    assert not list(filter(_SENT.search, asked))
    site.wait_until_all_is_sent(site.sign_in(page, "ana"))
    assert site.count(f"{work.row} JOIN sittings s ON s.id = sitting_id AND s.person_id = 1") == 1


def test_what_nobody_comes_back_for_is_deleted_after_a_fortnight(site, open_page, visit):
    _, page = leave_unsent(site, site.sign_in(open_page(), "ana"), visit, mishaps.drill)
    now = page.evaluate("Date.now()") / 1000
    site.sign_in(page, "beto")
    for days, left in ((13, 1), (15, 0)):
        page.clock.set_fixed_time(now + days * 24 * 3600)
        page.reload()
        assert sum(key.startswith("unsent") for key in kept(page)) == left


def test_a_drills_answer_waits_out_a_closed_book_exam(site, open_page, visit):
    work, page = leave_unsent(site, site.sign_in(open_page(), "ana"), visit, mishaps.drill)
    handing_in = mishaps.hand_in(site, page, visit)
    page.context.unroute(_SENT)
    with page.expect_response(lambda response: response.status == 423):
        page.reload()
    with page.expect_navigation():
        handing_in.do()
    site.wait_until_all_is_sent(page)
    assert site.count(work.row) == 1


def test_taps_made_ahead_of_the_table_arrive_once_from_two_tabs(site, open_page, visit):
    page = site.sign_in(open_page("desktop", reduced_motion="reduce"), "ana")
    trainee = mishaps.up_to_the_deal(site, page, visit)
    before = site.count("answers")
    page.route(_SENT, lambda route: route.abort())
    for seat in (right_response(trainee.question)["to"], "0"):
        page.click(f"button[data-spot='{seat}']")
        trainee.pause()
    another = page.context.new_page()
    another.goto(f"{site.url}/account")
    site.wait_until_all_is_sent(another)
    page.unroute(_SENT)
    expect(page.locator("#trouble")).to_be_hidden()
    site.wait_until_all_is_sent(page)
    assert (site.count("answers"), site.count("marks WHERE NOT correct")) == (before + 2, 0)


def test_a_form_that_changes_who_is_signed_in_is_not_left_behind(enter, server):
    page = enter("trainee")
    page.get_by_role("link", name="Change role").click()
    page.wait_for_load_state()
    page.click("[name=role][value=supervisor]")
    page.wait_for_url("**/floor")
    assert kept(page) == ["holder"]
