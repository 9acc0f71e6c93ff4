from collections import Counter
from functools import cache
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from tests.play.random_houses import random_book
from trainer.audit.findings import Code
from trainer.files.rulebooks import HOUSES, shipped
from trainer.game import events as ev
from trainer.game.procedure import objection
from trainer.game.rulebook import Text
from trainer.game.settings import NAMES, contradictions, listed_values
from trainer.questions.question import action
from trainer.shift.spot import naming, staging
from trainer.shift.spot.film import GRACE, Film, tables
from trainer.shift.spot.verdict import PASS, STOP, judge
from trainer.words.labels import MISTAKES
from trainer.words.spot import question_of, worded


@cache
def films():
    made = []
    for seed in range(360):
        rng = Random(seed)
        book = shipped(HOUSES[seed % 4]) if seed < 240 else random_book(rng)
        made.append((book, worded(staging.film(book, rng))))
    return made


def flawed():
    return [(book, film) for book, film in films() if film.mistake]


def stop(step, name):
    return action(STOP, mistake=name, step=step)


def objections(film, rules):
    steps = zip(film.events, tables(film.start, film.events), strict=False)
    return (n for n, (event, table) in enumerate(steps) if objection(table, rules, event))


def test_about_a_third_of_rounds_are_faultless_and_every_name_comes_up():
    names = Counter(film.mistake and film.mistake.names[0] for _, film in films())
    assert 0.27 < names.pop(None) / len(films()) < 0.4
    assert set(names) == set(MISTAKES) == set(naming.KINDS)


def test_the_engine_objects_to_nothing_before_the_mistake_and_then_to_it():
    for book, film in films():
        first = next(objections(film, book.settings), None)
        if film.mistake is None:
            assert first is None
        else:
            earlier, frame = film.frames[film.mistake.first - 1 : film.mistake.first + 1]
            assert (-1 if earlier.index is None else earlier.index) < first <= frame.index


def test_a_scored_mistake_is_one_under_every_reading_of_the_assumptions():
    for book, film in flawed():
        for name in () if film.mistake.finding.assumed else filter(book.assumes, NAMES):
            for value in listed_values(name):
                rules = replace(book.settings, **{name: value})
                if not any(contradictions(rules)):
                    assert next(objections(film, rules), None) is not None, (name, value)


def test_a_stop_is_judged_by_its_moment_and_its_name():
    for book, film in flawed():
        mistake = film.mistake
        right, last = mistake.names[0], mistake.certain + GRACE
        wrong = next(name for name in MISTAKES if name not in mistake.names)
        for step in range(len(film.frames)):
            expected = ("caught", "misnamed")
            if not mistake.first <= step <= last:
                expected = ("late",) * 2 if step > last else ("false-alarm",) * 2
            if abs(step - mistake.first) < 2 or abs(step - last) < 2:
                verdicts = (judge(film, book, stop(step, name)) for name in (right, wrong))
                assert tuple(each.outcome for each in verdicts) == expected
        missed = judge(film, book, action(PASS))
        assert (missed.outcome, missed.rests_on) == ("missed", mistake.finding.rests_on)


def test_a_faultless_round_is_to_be_let_through_and_any_stop_can_be_explained():
    rng = Random(1)
    for book, film in films():
        assert judge(film, book, action(PASS)).correct == (film.mistake is None)
        for step in (0, rng.randrange(len(film.frames)), len(film.frames) - 1):
            verdict = judge(film, book, stop(step, rng.choice(list(MISTAKES))))
            assert film.mistake or verdict.outcome == "false-alarm"
            question = question_of(film, verdict, book.settings)
            assert question.clause in book.clauses
            assert question.why.es != question.why.en


def test_a_forgotten_wager_is_judged_from_when_it_can_be_known():
    book = shipped("european")
    book = replace(book, settings=replace(book.settings, settling_order="any"))
    made = (staging.film(book, Random(seed)) for seed in range(400))
    at_the_end = (
        film
        for film in made
        if film.mistake
        and film.mistake.finding.code is Code.NEVER_SETTLED
        and film.mistake.first == len(film.frames) - 1
    )
    film = next(at_the_end)
    assert judge(film, book, stop(film.mistake.first, "order-error")).correct
    assert judge(film, book, stop(film.mistake.first - 1, "order-error")).outcome == "false-alarm"


@pytest.mark.parametrize(("basis", "doubts"), [("assumed", ("settling_order",)), ("stated", ())])
def test_a_false_alarm_is_not_scored_where_an_assumption_decides_it(basis, doubts):
    book = shipped("european")
    book = replace(book, basis={**dict.fromkeys(NAMES, "stated"), "settling_order": basis})
    for film in (staging.film(book, Random(seed)) for seed in range(100)):
        last = film.events[-3:-1]
        two_paid = all(isinstance(each, ev.Settle) and each.outcome == "pay" for each in last)
        if not film.mistake and two_paid and last[0].seat != last[1].seat:
            step = len(film.frames) - 3
            assert judge(film, book, stop(step, "order-error")).rests_on == doubts
            assert judge(film, book, stop(step, "payment-error")).rests_on == ()
            return
    pytest.fail("no such round")


@pytest.mark.parametrize(("basis", "doubts"), [("assumed", ("peek",)), ("confirmed", ())])
def test_calling_for_a_peek_is_not_scored_while_its_absence_is_only_assumed(basis, doubts):
    book = shipped("progressive")
    book = replace(book, basis={**dict.fromkeys(NAMES, "stated"), "peek": basis})
    for film in (staging.film(book, Random(seed)) for seed in range(100)):
        events = enumerate((film.events[frame.index] for frame in film.frames[1:]), 1)
        step = next((n for n, event in events if isinstance(event, ev.Play)), None)
        if step and not film.mistake and film.frames[step].scene.bank[0][0] == "A":
            assert judge(film, book, stop(step, "peek-error")).rests_on == doubts
            return
    pytest.fail("no such round")


def test_no_caption_names_a_hidden_card_and_every_settlement_tells_its_stake():
    for _, film in films():
        for frame in film.frames[1:]:
            event, told = film.events[frame.index], " ".join(each.en for each in frame.told)
            hidden = [event.card] if getattr(event, "down", False) else getattr(event, "cards", ())
            assert not any(f" {card}" in told for card in hidden)
            assert ("The stake was" in told) == isinstance(event, ev.Settle)
            assert "Dora" not in told


def test_a_stored_round_is_judged_as_it_was_issued():
    for book, film in films()[::6]:
        stored = msgspec.json.decode(msgspec.json.encode(film), type=Film[Text])
        assert (stored.frames, stored.mistake) == (film.frames, film.mistake)
        assert judge(stored, book, stop(9, "card-error")) == judge(
            film, book, stop(9, "card-error")
        )


@pytest.mark.parametrize(
    ("step", "name"),
    [
        (lambda e: isinstance(e, ev.Bet), "request-error"),
        (lambda e: isinstance(e, ev.BetBehind | ev.BetJackpot), "request-error"),
        (lambda e: isinstance(e, ev.Play) and e.word == "split", "bet-error"),
        (lambda e: isinstance(e, ev.Settle) and e.outcome == "push", "order-error"),
        (lambda e: e == ev.Reveal(ev.BANK), "card-error"),
        (lambda e: e == ev.Reveal(ev.BANK), "peek-error"),
    ],
    ids=["bet", "side-bet", "split", "left-as-a-push", "turned-early", "looked-at"],
)
def test_a_second_name_that_fits_the_wrong_step_is_right(step, name):
    verdicts = [
        judge(film, book, stop(film.mistake.first, name)).outcome
        for book, film in flawed()
        if film.mistake.finding.code not in (Code.NEVER_SETTLED, Code.MISSED_PEEK)
        and step(film.events[film.frames[film.mistake.first].index])
    ]
    assert set(verdicts) == {"caught"}
