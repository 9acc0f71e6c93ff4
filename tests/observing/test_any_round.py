"""Seeded rounds of every house, and rows at random."""

from io import BytesIO
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from tests.audit.tables import Casino, findings_in
from tests.observing.observer import start
from tests.play.random_houses import random_book
from trainer.audit.rows import BY_STAFF, NEEDS, OUTCOMES, PLAYS, rows_of
from trainer.files.logs import read_log, write_log
from trainer.files.rulebooks import HOUSES, shipped
from trainer.game.cards import RANKS, parse_card
from trainer.school.observing import tape
from trainer.school.observing.offers import offers
from trainer.school.observing.tape import Recorder
from trainer.words.language import language

ROWS = 120


def bare(row):
    return replace(row, card=None, round="", line=0)


def as_observed(row, made, hidden):
    """A face-down card is known once it is turned, and a suit only if the page asks for it."""
    place = row.seat, row.hand
    if row.action == "deal-down":
        hidden[place] = row.card
        return replace(row, card=None)
    card = hidden.pop(place) if row.action == "reveal" else row.card
    if card and not (made.cards and card.rank in made.cards[0].suit_matters):
        card = parse_card(card.rank)
    return replace(row, card=card)


@pytest.mark.parametrize("house", [*HOUSES, *range(12)])
def test_each_step_of_a_faultless_dealer_is_on_offer_and_the_look_ahead_comes_true(house):
    rng = Random(house)
    book = shipped(house) if house in HOUSES else random_book(rng)
    recorder, foretold, hidden, checked = Recorder(book), [], {}, 0
    for row in rows_of(Casino(book, rng).rounds(30)):
        if row.action == "peek":  # the page asks for no tap
            continue
        ahead = recorder.copy()
        if ahead.round_is_over:
            ahead.next_round()
        made = offers(ahead)
        offered = [*made.due, *made.drafts, *(slot.rows[0] for slot in made.cards[:1])]
        if row.action in ("deal", "deal-down", "reveal", *PLAYS, *OUTCOMES):
            for_less = row.action == "double"
            assert replace(bare(row), amount=None if for_less else row.amount) in map(bare, offered)
            checked += 1
        if foretold:
            assert bare(row) == foretold[0]
        foretold = [slot.rows[0] for slot in made.cards[1:]] if row.action == "deal" else []
        [stored] = recorder.record([as_observed(row, made, hidden)])
        assert recorder.auditor.findings() == ()
    assert checked > 150
    assert stored.round == "30"


@pytest.mark.parametrize("house", HOUSES)
def test_with_rows_dropped_the_findings_shown_are_those_of_the_file(house, monkeypatch):
    monkeypatch.setattr(tape, "MOST_FINDINGS_SHOWN", 1000)
    book, rng = shipped(house), Random(house)
    recorder, stored = Recorder(book), []
    for row in rows_of(Casino(book, rng).rounds(60)):
        if rng.random() < 0.02:
            recorder.next_round()
        if rng.random() < 0.96:
            stored += recorder.record([row])
        recorder = recorder.copy()
    recorder.next_round()
    write_log(file := BytesIO(), "csv", language("es"), stored)
    found = findings_in(read_log(Path("log.csv"), BytesIO(file.getvalue())), book)
    assert len(found) > 10
    assert recorder.tape.earlier == found


def any_row(rng):
    action = rng.choice([*NEEDS, *["bet", "deal", "split", "pay", "deal-down", "reveal"] * 6])
    return {
        "action": action,
        "seat": rng.choice(["bank", "1", "1", "2", "2", "12", ""]),
        "hand": rng.choice("1111123"),
        "who": rng.choice(["", "", "", "dealer" if action in BY_STAFF else "<b>Eva</b>"]),
        "wager": rng.choice(["", "", "", "insurance", "jackpot"]),
        "card": rng.choice([*RANKS, "7h", ""]),
        "amount": rng.choice(["", "0", "3", "50", "50", "999999999999"]),
    }


@pytest.mark.parametrize("house", HOUSES)
def test_any_row_at_all_is_taken_or_refused_with_a_cause(carmen, house):
    observer, rng, taken = start(carmen, house), Random(house), 0
    for _ in range(ROWS):
        if rng.random() < 0.08:
            observer.bets(1, 2)
        if observer.shown["cards"] and rng.random() < 0.6:
            observer.cards(rng.choice(RANKS))
        reply = observer.send(observer.made(rows=[any_row(rng)]))
        assert reply["taken"] or reply["stop"]["said"]
        assert "<b>Eva" not in "".join(observer.shown["parts"].values())
        taken += reply["taken"]
    assert taken > ROWS / 3
    assert observer.end(unfinished="keep").location == "/floor/audits/1", carmen.read(observer.url)[
        :300
    ]
