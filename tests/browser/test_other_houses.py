"""The felt and the controls in houses unlike the shipped ones: few or many seats, other chips."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.checks import OVERLAPS, assert_accessible
from tests.browser.driving import Trainee, demo_folder
from tests.dealers import a_moment
from tests.play.random_houses import but, confirmed, with_money
from tests.serving import served
from trainer.files.rulebooks import shipped
from trainer.game import events as ev
from trainer.game.rulebook import Text
from trainer.school import School, people, table
from trainer.school.rules import drafting
from trainer.shift.state import Options, saved
from trainer.store import shifts

RACKS = {
    1: ("10 200 5", "5"),
    2: ("3 150 3", "1 3 15 75"),
    8: ("1000 500000 1000", "500 1000 5000 12500 25000 100000 500000 1000000"),
    9: ("5 5000 5", "0.25 1 2 5 10 20 50 100 200 500 2000 5000"),
}


def publish(school, seats):
    book = with_money(but(confirmed(shipped("american")), seats=seats), *RACKS[seats])
    house = drafting.bring_in(school, book, Text(f"Seats {seats}", f"Asientos {seats}"))
    author = people.everyone(school)[0]
    drafting.publish(school, author, house, drafting.find(school, house).house.revision)
    return school.book(house)


@pytest.fixture(scope="module")
def casino():
    with served("--demo") as server:
        school = School(demo_folder(server))
        yield server, school, {seats: publish(school, seats) for seats in RACKS}
        school.db.close()


def sit_down(casino, page, seats, wanted):
    """At a full table, at the first moment of the kind wanted."""
    server, school, books = casino
    book = books[seats]
    person = next(each for each in people.everyone(school) if each.username == "trainee1")
    people.choose_house(school, person, book.id)
    sitting = table.start(school, people.find(school, person.id), Options("practice", seats))
    shift, right = a_moment(book, wanted, players=seats)
    with school.db.writing() as db:
        shifts.save(db, sitting, saved(shift), None)
    trainee = Trainee(page, server.url, demo_folder(server))
    trainee.enter()
    page.goto(f"{server.url}/table/{sitting}")
    return trainee, right


def all_are_dealt(shift, right):
    return right.action.verb == "ask" and len(shift.table.boxes) == shift.options.players


def overlap(one, other):
    return all(
        min(one[start] + one[size], other[start] + other[size]) - max(one[start], other[start]) > 2
        for start, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize("screen", ["phone", "desktop"])
@pytest.mark.parametrize("seats", RACKS)
def test_every_seat_and_chip_can_be_told_from_the_others(casino, open_page, seats, screen):
    page = open_page(screen, reduced_motion="reduce")
    sit_down(casino, page, seats, all_are_dealt)
    assert_accessible(page)
    drawn = [each.bounding_box() for each in page.locator(".seat .holder, .seat .hands").all()]
    assert len(drawn) == 2 * seats
    assert not any(overlap(*pair) for pair in combinations(drawn, 2))
    colours = page.locator("[data-spot=rack] .chip").evaluate_all(
        "chips => chips.map(chip => getComputedStyle(chip).color)"
    )
    assert len(set(colours)) == len(RACKS[seats][1].split())
    for path in ("drills", "table"):
        page.goto(f"{casino[0].url}/{path}")
        assert_accessible(page)
    expect(page.locator("[name=players]")).to_have_count(seats)
    expect(page.locator("[name=players]:checked")).to_have_value(str(min(seats, 3)))


# How far the tip of the speech's tail is from the middle of its seat.
TAIL_ASTRAY = """(speech) => {
  const seat = speech.closest(".seat").getBoundingClientRect();
  const along = parseFloat(getComputedStyle(speech, "::before").left);
  return Math.abs(speech.getBoundingClientRect().x + along - seat.x - seat.width / 2);
}"""


@pytest.mark.parametrize("seats", [8, 9])
def test_a_long_phrase_points_at_its_speaker_and_hides_no_seats_number(casino, open_page, seats):
    page = open_page(reduced_motion="reduce")
    sit_down(casino, page, seats, lambda _, due: isinstance(due.event, ev.BetBehind))
    speech = page.locator(".speech")
    speech.evaluate("speech => speech.textContent = 'Acompaño 500.000'")
    for holder in page.query_selector_all(".holder"):
        holder.evaluate("at => at.after(document.querySelector('.speech'))")
        assert page.evaluate(OVERLAPS, [".speech", ".holder b"]) == []
        assert speech.evaluate(TAIL_ASTRAY) < 8


def test_a_surrenders_half_is_typed_and_asked_again_if_unreadable(casino, open_page):
    page = open_page(reduced_motion="reduce")
    trainee, right = sit_down(casino, page, 9, lambda _, due: due.action.verb == "take-part")
    page.click("[data-verb=take-part]")
    trainee.pause()
    page.click(f"button[data-spot='{right.event.seat}']")
    trainee.pause()
    page.fill("#taken", "1.2345")
    page.click(".tray:not([hidden]) [type=submit]")
    expect(page.locator("#taken-error")).to_contain_text("That is not an amount")
    assert_accessible(page)
    trainee.pause()
    page.fill("#taken", str(right.event.amount))
    trainee.tap_and_wait(".tray:not([hidden]) [type=submit]")
    expect(page.locator(".verdict.is-right")).to_be_visible()
    expect(page.locator(f".seat-{right.event.seat} .outcome")).to_have_text("Gave up")
