"""From an empty desk to a passed exam under a house of one's own, and then a change of rule."""

from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.driving import Candidate
from tests.responses import right_response

pytestmark = pytest.mark.sqlite_only


def tap(page, *names):
    for name in names:
        found = page.get_by_role("link", name=name).or_(page.get_by_role("button", name=name))
        with page.expect_navigation():
            found.first.click()


def shows(page, words):
    expect(page.locator("main")).to_contain_text(words)


def set_up_the_house(boss):
    tap(boss, "American")
    expect(boss.locator("#zone")).to_have_value("America/Montevideo")
    boss.get_by_label("Name of the house").fill("Riverside")
    boss.get_by_label("Chips in the rack").fill("100, 25, 5, 1")
    boss.keyboard.press("Tab")
    expect(boss.get_by_role("img", name="1 · 5 · 25 · 100", exact=True)).to_be_visible()
    boss.get_by_label("What a blackjack pays").select_option("6:5")
    boss.get_by_label("Number of decks").select_option("8")
    boss.get_by_label("All of these are our rules").check()
    assert_accessible(boss)
    tap(boss, "Publish")


def script_a_blackjack_on_27(boss):
    tap(boss, "Situations", "Lay it out")
    bet = "button[data-spot='3'] [data-cents='2500'] [data-cents='100'] [data-cents='100'] #done"
    for each in (*bet.split(), "#rank-A", "#rank-9", "#rank-K", "#finish"):
        boss.click(each)
        boss.wait_for_selector("#bench:not([aria-busy=true])")
    boss.get_by_label("Pay 32 on the bet of seat 3").check()
    boss.get_by_label("Title (English)").fill("Opening night")
    tap(boss, "Ask it in a new exam")
    expect(boss.locator("#bench")).to_have_count(0)  # saving the title counts as a navigation too


def import_a_question(boss):
    tap(boss, "Questions", "Import")
    file = {"name": "conduct.txt", "mimeType": "text/plain", "buffer": b"Tips are pooled. {T}"}
    boss.set_input_files("#file", file)
    tap(boss, "See what it holds", "Add 1 question")


def sit(site, trainee):
    tap(trainee, "Opening night", "Start")
    trainee.get_by_label("True").check()
    expect(trainee.locator("form.question [role=status]")).to_have_text("Saved")
    tap(trainee, "Go to the table")
    candidate = Candidate(trainee, site.url, site.folder, real_time=True)
    response = right_response(candidate.question)
    assert Decimal(response["payment"]) == 32  # six fifths of 27, rounded down to a chip
    with trainee.expect_navigation():
        trainee.click(candidate.fill_in(response, candidate.question))
    trainee.goto(f"{site.url}/attempts/1/review")
    tap(trainee, "Hand in")


def test_a_house_a_situation_an_import_an_exam_and_a_change_of_rule(site, open_page):
    boss = site.sign_in(open_page("desktop", timezone_id="America/Montevideo"), "raul")
    set_up_the_house(boss)
    script_a_blackjack_on_27(boss)
    import_a_question(boss)
    tap(boss, "Exams", "Opening night")
    boss.get_by_label("conduct (1)").check()
    tap(boss, "Publish")
    shows(boss, "Version 1 is published.")

    trainee = site.sign_in(open_page(), "ana")
    trainee.goto(f"{site.url}/handbook")
    for rule in ("The shoe holds 8 decks", "It pays 6:5", "checks the hole card"):
        shows(trainee, rule)
    trainee.goto(site.url)
    sit(site, trainee)
    shows(trainee, "100%")

    tap(boss, "Rules", "Change the rules", "What a blackjack pays")
    boss.get_by_label("What a blackjack pays").select_option("3:2")
    tap(boss, "Save and review")
    shows(boss, "1 exam will be on hold")
    assert_accessible(boss)
    tap(boss, "Publish these rules", "See which keys change")
    shows(boss, "Now: Pay · Seat 3 · 40")
    tap(boss, "Open it, to publish it again", "Publish")
    shows(boss, "Version 2 is published.")
    trainee.reload()
    shows(trainee, "100%")
