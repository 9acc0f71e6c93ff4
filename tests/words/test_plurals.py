"""No sentence says "1 cards" or "1 time", whatever a house sets or a log holds."""

import re

import pytest
from msgspec.structs import replace

from tests.tables import PROGRESSIVE, card
from trainer.drills.kit.why import measured
from trainer.files.clause_wording import stock_sentence
from trainer.game import events as ev
from trainer.game.settings import NAMES, listed_values
from trainer.words.language import LANGUAGES, language
from trainer.words.questions import sentence_of

MISCOUNTED = re.compile(
    r"(?<![\d,.:])\b[01] (cards|decks|times?|shuffles|hands|bets|rounds|seats"
    r"|cartas|mazos|veces|vez|manos|apuestas|pases|asientos)\b"
)


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_clause_reads_rightly_with_every_value_of_every_setting(code):
    sentences = [
        stock_sentence(name, replace(PROGRESSIVE, **{name: value}))[code]
        for name in NAMES
        for value in listed_values(name)
    ]
    assert [each for each in sentences if MISCOUNTED.search(each)] == []


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_step_reads_rightly_with_one_of_anything(code):
    steps = [
        *(kind(1) for kind in (ev.NewShoe, ev.Shuffle, ev.PlaceMarker, ev.Burn)),
        *(kind(1, 1) for kind in (ev.Comb, ev.Cut)),
        ev.Fan(1, backs_up=True),
        ev.Fan(1, backs_up=False),
        measured(1, 52),
    ]
    sentences = [sentence_of(language(code), each) for each in steps]
    assert [each for each in sentences if MISCOUNTED.search(each)] == []


def test_a_trainee_is_told_a_card_as_it_looks_and_not_as_a_file_spells_it():
    assert sentence_of(language("es"), ev.Deal(2, card=card("As"))) == "Da A♠ al asiento 2."
