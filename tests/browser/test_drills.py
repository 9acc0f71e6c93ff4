import pytest
from playwright.sync_api import expect

from tests.browser.checks import DRAWN, assert_accessible
from tests.browser.driving import SCREENS
from tests.responses import right_response, wrong_response
from trainer.drills import DRILLS


@pytest.mark.parametrize("skill", DRILLS)
@pytest.mark.parametrize(("screen", "locale"), [("phone", "es"), ("desktop", "en")])
def test_a_whole_sitting_by_tap_with_no_page_load(at_the_table, skill, screen, locale):
    trainee = at_the_table(skill, screen=screen, locale=locale, reduced_motion="reduce")
    page, (sitting, _) = trainee.page, trainee.place
    page.evaluate("window.neverReloaded = true")
    verbs_met, meant = set(), []
    while trainee.carry_on():
        question = trainee.question
        meant.append(not (meant and all(meant) and wrong_response(question)))
        response = (right_response if meant[-1] else wrong_response)(question)
        is_new = response["verb"] not in verbs_met or not meant[-1]
        verbs_met.add(response["verb"])
        last_tap = trainee.fill_in(response, question)
        if is_new:
            assert_accessible(page)
        expect(page.locator(last_tap)).to_be_in_viewport()
        trainee.tap_and_wait(last_tap)
        expect(page.locator(".calls" if trainee.place else ".stamp")).to_be_in_viewport()
        expect(page.locator("#announcer")).to_contain_text(question.solution[locale])
        if is_new and not trainee.place:
            assert_accessible(page)
    assert page.evaluate("window.neverReloaded")
    marks = "SELECT correct FROM marks JOIN answers a ON a.id = answer_id WHERE sitting_id = ?"
    assert [correct for (correct,) in trainee.query(marks + " ORDER BY number", sitting)] == meant
    page.click(".onward")
    expect(page.locator(".answer-strip .is-wrong")).to_have_count(1)


@pytest.mark.parametrize("screen", SCREENS)
def test_the_last_reason_is_headed_as_such_and_shown_with_its_own_cards(at_the_table, screen):
    trainee = at_the_table("totals", screen=screen)
    page, asked = trainee.page, trainee.question
    trainee.answer(right_response(asked))
    heading = page.locator(".finding > :first-child")
    expect(heading).to_have_text("Previous answer: Right")
    expect(heading).to_be_in_viewport(ratio=0.9)
    [hand] = asked.scene.seats[asked.scene.focus - 1].hands
    recalled = heading.locator(".recalled").first.locator("i").all()
    ranks = [each.get_attribute("data-rank") for each in recalled]
    assert ranks == [card[0].replace("T", "10") for card in hand.cards]


def test_an_answer_leaves_the_table_and_the_amount_as_a_reload_would(at_the_table):
    trainee = at_the_table("payouts", reduced_motion="reduce")
    page = trainee.page
    for _ in range(4):
        trainee.answer(right_response(trainee.question))
        trainee.carry_on()
        patched = page.evaluate(DRAWN)
        page.reload()
        assert patched == page.evaluate(DRAWN)


def test_a_sitting_by_keyboard_alone(at_the_table):
    trainee = at_the_table("burn-and-deal", screen="desktop")
    page, (sitting, _) = trainee.page, trainee.place

    def press(*keys):
        with trainee.next_turn():
            for key in keys:
                page.keyboard.press(key)

    while trainee.place or page.query_selector("[data-next]"):
        response = right_response(trainee.question) if trainee.place else {"verb": "continue"}
        match response:
            case {"verb": "deal", "face": face, "to": seat}:
                press(*(["s"] if face == "down" else []), seat)
            case {"verb": "burn", "count": count}:
                press("w", count, "z")
            case {"verb": verb}:
                press("e" if verb == "end-the-deal" else "Enter")
    [(right, length)] = trainee.query(
        "SELECT answered_right, length FROM sittings WHERE id = ?", sitting
    )
    assert right == length


def test_a_mistyped_amount_is_asked_again_and_chips_add_up(at_the_table):
    trainee = at_the_table("absent")
    page, place = trainee.page, trainee.place
    page.click("[data-verb=ride]")
    page.fill("#amount", "12.3456")
    page.keyboard.press("Enter")
    expect(page.locator("#amount-error")).to_contain_text("That is not an amount")
    assert trainee.place == place
    trainee.pause()
    for key in ("data-clear", "data-cents='2500'", "data-cents='2500'", "data-cents='250'"):
        page.click(f"[{key}]")
    expect(page.locator("#amount")).to_have_value("52.50")
    page.click("[data-tray=ride] [type=submit]")
    expect(page.locator(".given")).to_contain_text("Let it ride · 52.50")


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("skill", ["shuffle", "cut", "burn-and-deal", "absent"])
def test_a_double_tap_that_opens_a_control_chooses_nothing_in_it(at_the_table, skill, screen):
    trainee = at_the_table(skill, screen=screen)
    page, place = trainee.page, trainee.place
    for control in trainee.question.controls:
        if control.fields and page.query_selector(f"[data-verb={control.verb}]"):
            page.dblclick(f"[data-verb={control.verb}]")
            tray = page.locator(f"[data-tray={control.verb}]")
            expect(tray).to_be_visible()
            expect(tray.locator("[aria-pressed=true]")).to_have_count(0)
            assert page.evaluate("document.querySelector('#amount')?.value ?? ''") == ""
            page.keyboard.press("Escape")
            trainee.pause()
    page.reload()
    assert trainee.place == place


def test_a_control_can_be_put_back_unanswered(at_the_table):
    trainee = at_the_table("shuffle")
    page = trainee.page
    page.click("[data-spot=management]")
    trainee.pause()
    page.click("[data-tray=hand-over] [data-put-back]")
    trainee.pause()
    trainee.answer(right_response(trainee.question))
    expect(page.locator(".stamp")).to_have_text("Right")


@pytest.mark.parametrize(("skill", "key"), [("totals", []), ("burn-and-deal", ["Space"])])
def test_a_second_press_made_while_a_slow_reply_arrives_answers_nothing(at_the_table, skill, key):
    trainee = at_the_table(skill, screen="desktop")
    while key and right_response(trainee.question)["verb"] != "deal":
        trainee.answer(right_response(trainee.question))
    page, release = trainee.page, trainee.hold_the_next_reply()
    presser = page.keyboard if key else page.mouse
    page.click(trainee.fill_in(right_response(trainee.question), trainee.question))
    trainee.pause()
    trainee.stop_the_clock()
    presser.down(*key)
    release()
    trainee.hold_the_next_reply()  # so that the table stays busy if anything is sent
    expect(page.locator(".stamp")).to_have_text("Right")
    presser.up(*key)
    assert page.get_attribute(".stage", "aria-busy") is None
    trainee.pause()
    presser.down(*key)
    presser.up(*key)
    expect(page.locator(".stage")).to_have_attribute("aria-busy", "true")
