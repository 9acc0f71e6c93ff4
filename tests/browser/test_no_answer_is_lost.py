from playwright.sync_api import expect

from tests.responses import right_response


def answers(trainee, sitting):
    return trainee.query("SELECT number FROM answers WHERE sitting_id = ?", sitting)


def test_a_double_tap_answers_one_question(at_the_table):
    trainee = at_the_table("burn-and-deal")
    page, (sitting, _) = trainee.page, trainee.place
    while trainee.question.pause or trainee.question.accepted[0].verb != "deal":
        trainee.answer(right_response(trainee.question))
        trainee.carry_on()
    _, number = trainee.place
    tap = trainee.fill_in(right_response(trainee.question), trainee.question)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    page.click(tap)
    expect(page.locator(f".stage[action$='/{number + 1}']")).to_be_visible()
    page.click(tap)
    page.clock.resume()
    page.reload()
    assert trainee.place == (sitting, number + 1)


def test_an_answer_given_offline_is_sent_when_the_connection_is_back(at_the_table):
    trainee = at_the_table("ace-table")
    page, (sitting, _) = trainee.page, trainee.place
    page.context.set_offline(True)
    page.click(trainee.fill_in(right_response(trainee.question), trainee.question))
    expect(page.locator("#trouble")).to_contain_text("No connection")
    assert answers(trainee, sitting) == []
    page.context.set_offline(False)
    expect(page.locator(".stamp")).to_have_text("Right")
    expect(page.locator("#trouble")).to_be_hidden()
    assert answers(trainee, sitting) == [(1,)]


def test_an_answer_whose_reply_is_lost_counts_once(at_the_table):
    trainee = at_the_table("ace-table")
    page, (sitting, _) = trainee.page, trainee.place
    page.route("**/answers/*", lambda route: (route.fetch(), route.abort()), times=1)
    page.click(trainee.fill_in(right_response(trainee.question), trainee.question))
    expect(page.locator(".stamp")).to_have_text("Right")
    assert answers(trainee, sitting) == [(1,)]


def test_an_answer_outlives_the_end_of_a_sign_in(at_the_table):
    trainee = at_the_table("ace-table")
    page, (sitting, _) = trainee.page, trainee.place
    page.context.clear_cookies()
    page.click(trainee.fill_in(right_response(trainee.question), trainee.question))
    expect(page.locator("#trouble")).to_contain_text("Your sign-in has ended")
    in_another_tab = page.context.new_page()
    in_another_tab.route("**/answers/*", lambda route: route.abort())
    in_another_tab.goto(f"{trainee.url}/sign-in")
    in_another_tab.click("[name=role][value=trainee]")
    expect(page.locator(".stamp")).to_have_text("Right")
    assert answers(trainee, sitting) == [(1,)]
