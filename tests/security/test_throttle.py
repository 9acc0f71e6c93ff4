import logging
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.web.test_people import link_in
from tests.web.test_signing_in import NEW, is_in
from tests.web.visitors import PASSWORD, rows, words
from trainer.school import RefusedError, access
from trainer.school.throttle import FREE_TRIES, ON_THE_SERVER, ThrottledError

WAIT = "Too many wrong tries"


def guess(browser, username, times=FREE_TRIES):
    return [words(browser.sign_in(username, "a guess")) for _ in range(times)]


def test_after_five_guesses_even_the_right_password_waits(visit, clock):
    browser = visit()
    assert WAIT not in "".join(guess(browser, "ana"))
    assert "Wait 1 minute," in words(visit().sign_in("ANA"))
    assert is_in(visit("beto"))
    clock.advance(minutes=1)
    assert is_in(visit("ana"))
    assert WAIT not in "".join(guess(browser, "ana"))


@pytest.mark.parametrize("name", ["nobody", "no\0body", "x" * 5000])
def test_an_unknown_name_is_answered_as_a_known_one(visit, name):
    assert guess(visit(), name, 6) == guess(visit(), "ana", 6)


def test_the_wait_grows_to_five_minutes_and_knocking_does_not_prolong_it(visit, clock):
    browser = visit()
    guess(browser, "ana")
    for minutes in (1, 2, 4, 5, 5):
        clock.advance(minutes=minutes, seconds=-1)
        assert WAIT in guess(browser, "ana", 1)[0]
        clock.advance(seconds=1)
        assert WAIT not in guess(browser, "ana", 1)[0]


def test_parallel_guesses_do_not_slip_past_the_count(school):
    def refusal(n):
        with pytest.raises(RefusedError) as caught:
            access.sign_in(school, "ana", f"guess {n}", ON_THE_SERVER)
        return caught.type

    with ThreadPoolExecutor(8) as pool:
        refusals = list(pool.map(refusal, range(24)))
    assert refusals.count(ThrottledError) == 24 - FREE_TRIES


def test_a_guesser_does_not_shut_out_a_browser_that_has_signed_in_before(visit):
    phone, rival = visit("ana"), visit("beto")
    phone.post("/sign-out")
    assert WAIT in guess(rival, "ana", 6)[-1]
    assert phone.sign_in("ana").status_code == 303
    assert WAIT in words(rival.sign_in("ana"))
    assert WAIT in guess(phone, "ana", 6)[-1]


def test_the_browsers_cookie_is_the_same_whoever_signs_in(visit, school):
    shared = visit("ana")
    cookie = shared.client.get_cookie("trainer-browser")
    shared.sign_in("beto")
    assert shared.client.get_cookie("trainer-browser").value == cookie.value
    assert cookie.http_only
    assert cookie.value not in str(rows(school, "SELECT * FROM known_browsers"))


def test_a_link_lets_in_somebody_who_is_being_guessed_at(visit):
    guess(visit(), "ana")
    ana = visit()
    ana.post(link_in(visit("ines").post("/people/1/link")), **NEW)
    ana.post("/sign-out")
    guess(visit(), "ana")
    assert ana.sign_in("ana", NEW["password"]).status_code == 303


def test_guesses_at_the_current_password_are_counted(ana):
    for _ in range(FREE_TRIES):
        ana.post("/account", current="a guess", **NEW)
    assert WAIT in words(ana.post("/account", current=PASSWORD, **NEW))


def test_counts_are_forgotten_after_a_day(visit, school, clock):
    guess(visit(), "nobody", 1)
    clock.advance(days=1, seconds=1)
    visit("ana")
    assert rows(school, "SELECT * FROM failed_tries") == []


def test_the_log_has_ids_and_nothing_that_was_typed(visit, caplog):
    caplog.set_level(logging.INFO, "trainer")
    guess(visit(), "my password in the wrong box", 1)
    guess(visit(), "ana", 6)
    visit("beto").post("/sign-out")
    for event in (
        "wrong password: person=None",
        "wrong password: person=1",
        "throttled: secret=password person=1",
        "signed in: person=2",
        "signed out: person=2",
    ):
        assert event in caplog.text
    assert not any(typed in caplog.text for typed in ("wrong box", "a guess", PASSWORD))
