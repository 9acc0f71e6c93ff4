"""Logs as people save them, and as the product writes them."""

import re
from datetime import datetime, time
from decimal import Decimal
from io import BytesIO
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace
from openpyxl import Workbook

from tests.audit.tables import Casino
from tests.play.random_houses import random_book
from trainer.audit.rows import NEEDS, rows_of
from trainer.files import log_words
from trainer.files.faults import BadFileError
from trainer.files.logs import read_log, write_log
from trainer.words.language import LANGUAGES, language

HEADER = "round,action,seat,hand,who,wager,card,amount\n"
CLEAN = HEADER + (
    "1,max,,,,,,5000\n1,bet,1,,,,,37.50\n1,bet,1,,Ana,,,25\n1,deal,1,1,,,Th,\n"
    "1,deal-down,bank,,,,As,\n1,bet,1,1,Ana,insurance,,12.50\n1,stand,1,1,,,,\n"
)
SPANISH = (
    "Mesa 4, turno de noche\n\nPase;Acción;Asiento;Mano;Quién;Apuesta;Carta;Importe\n"
    "1;Máximo;;;;;;5.000\n1;apuesta;1;;;;;37,50\n1;Apuesta;1;;Ana;;;$ 25\n;;;;;;;\n"
    "1;repartir;1;1;;;10♥;\n;Repartir tapada;Banca;;;;as;\n1;apuesta;1;1;ANA;Seguro;;12,5\n"
    "1.0;se planta;1.0;1;;;;\n"
)


def read(content):
    content = content.encode() if isinstance(content, str) else content
    return list(read_log(Path("log.csv"), BytesIO(content)))


def steps(content):
    return [replace(row, line=0, round=row.round or "1") for row in read(content)]


@pytest.mark.parametrize(
    "content",
    [
        SPANISH,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.upper().replace("ANA", "Ana", 1),
        CLEAN.replace("deal-down", "Deal_Down").replace("5000", '"5,000.00"'),
        CLEAN.replace("1,stand", HEADER + "1,stand"),
    ],
)
def test_a_log_as_people_save_it_reads_like_a_clean_one(content):
    assert steps(content) == steps(CLEAN)
    assert [row.amount for row in steps(content)[:2]] == [5000, Decimal("37.50")]


def test_lines_are_those_of_the_file():
    assert [row.line for row in read(SPANISH)] == [4, 5, 6, 8, 9, 10, 11]


def test_a_table_is_named_once_for_the_rows_below_it():
    rows = read("table,round,action,seat,card\nA,1,deal,1,K\n,1,deal,2,K\nB,1,peek\na,1,peek\n")
    assert [row.table for row in rows] == ["A", "A", "B", "A"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("21:30", "21:30:00"),
        ("9:05:07.25", "09:05:07"),
        ("9:30 p. m.", "21:30:00"),
        ("12:01 AM", "00:01:00"),
        ("21.30 hs", "21:30:00"),
        ("21h30", "21:30:00"),
        ("2130", "21:30:00"),
        ("2030-01-07T21:30:05-03:00", "2030-01-07 21:30:05"),
        ("07/01/2030 21:30", "07/01/2030 21:30:00"),
        ("07/01/2030", ""),
    ],
)
def test_times(typed, meant):
    assert read(f"round,action,seat,card,time\n1,deal,1,K,{typed}\n")[0].time == meant


def test_a_workbook_with_numbers_and_times_as_excel_stores_them():
    book, saved = Workbook(), BytesIO()
    book.active.append(["Round", "Action", "Seat", "Card", "Amount", "Time"])
    book.active.append([1, "bet", 1, None, 37.5, time(21, 30)])
    book.active.append([1, "deal", 1, 10, None, datetime.fromisoformat("2030-01-07 21:30:05")])
    book.active.append([1, "deal", "bank", 7, None, 0.75])
    book.save(saved)
    assert [(r.amount, str(r.card), r.time) for r in read(saved.getvalue())] == [
        (Decimal("37.5"), "None", "21:30:00"),
        (None, "T", "2030-01-07 21:30:05"),
        (None, "7", "18:00:00"),
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1,dael,1,,,,Kd,", '"dael" is not an action. Is it `deal`?'),
        ("1,,1,,,,Kd,", "The row has no action."),
        ("1,deal,1,,,,1d,", '"1d" is not a card.'),
        ("1,deal,1,,,,,", "`deal` needs a card."),
        ("1,deal,,,,,Kd,", "`deal` needs a seat, or `bank`."),
        ("1,hit,bank,,,,,", "`hit` needs a seat's number."),
        ("1,hit,0,,,,,", '"0" is not a seat.'),
        ("1,hit,1,x,,,,", '"x" is not a hand\'s number.'),
        ("1,bet,1,,,,,", "`bet` needs an amount."),
        ("1,bet,1,,,,,0", "A bet must be more than nothing."),
        ("1,take,1,,,,,-5", '"-5" is not an amount.'),
        ("1,bet,1,,,side,,5", '"side" is none of these: hand, insurance, jackpot.'),
        ("1,shuffle,,,,,,1.5", '"1.5" is not a whole number'),
        ("1,pay,1,,,,,37,50", "This row has more cells than the header."),
        (f"1,bet,1,,{'x' * 61},,,5", "is over 60 characters long."),
    ],
)
def test_what_cannot_be_read_names_its_line_and_cause(row, cause):
    with pytest.raises(BadFileError) as raised:
        read(f"{CLEAN}{row}\n")
    assert re.match(f"log.csv: line 9: .*{re.escape(cause)}", raised.value.explain(language("en")))
    assert "línea 9" in raised.value.explain(language("es"))


@pytest.mark.parametrize("following", ["note", "table", "dealer", "Remarks", "table,dealer,note"])
@pytest.mark.parametrize("amount", ["37,50", "37,5", "5,000", "$ 37,50"])
def test_an_amount_that_a_comma_may_have_split_is_refused(following, amount):
    typed = f"round,action,seat,card,amount,{following}\n1,bet,1,,25\n1,pay,1,,%s\n"
    with pytest.raises(BadFileError) as raised:
        read(typed % amount)
    assert f"line 3: “{amount}” may be one amount" in raised.value.explain(language("en"))
    assert read(typed % f'"{amount}"')[1].amount in (Decimal("37.50"), 5000)


@pytest.mark.parametrize("amount", ["37,50", "1.237,50", "1,237.50", "€37,50", "37,50 €"])
def test_a_split_amount_is_refused_though_no_short_row_has_come_before_it(amount):
    with pytest.raises(BadFileError) as raised:
        read(f"round,action,seat,amount,note\n1,bet,1,{amount}\n1,stand,1\n1,pay,1,{amount}\n")
    assert f"line 2: “{amount}” may be one amount" in raised.value.explain(language("en"))


def test_a_seat_after_an_amount_is_no_part_of_it():
    rows = read("round,action,amount,seat,card\n1,bet,25,1\n1,deal,,1,Kd\n1,pay,25,1\n")
    assert [(row.amount, row.seat) for row in rows] == [(25, 1), (None, 1), (25, 1)]


@pytest.mark.parametrize(
    "rows",
    [
        "1,min,,5,50\n1,shoe,,,50\n1,bet,1,25,50\n",
        "1,bet,1,25,50,\n\n1,pay,1,25,50,\n",  # as a spreadsheet saves it
        "1,shoe,,,50\n1,bet,1,25,50\n",
        "1,bet,1,25.00,50\n1,pay,1,25,50\n",
        "1;bet;1;25;50\n",
    ],
)
def test_a_tables_number_after_an_amount_is_no_part_of_it(rows):
    header = "round,action,seat,amount,table,note\n".replace(",", rows[1])
    last = read(header + rows)[-1]
    assert (last.amount, last.table) == (25, "50")


@pytest.mark.parametrize("content", ["", HEADER, HEADER + "1,min,,,,,,5\n1,shoe\n"])
def test_an_empty_log_is_refused(content):
    with pytest.raises(BadFileError):
        read(content)


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_written_log_reads_back_the_same(kind, code):
    for seed in range(4):
        rng = Random(seed)
        events = Casino(random_book(rng), rng).rounds(4)
        rows = [
            replace(row, time="21:30:05", note="@a; b")
            for row in rows_of(events, table="=1+1", dealer="Núñez")
        ]
        saved = BytesIO()
        write_log(saved, kind, language(code), rows)
        assert read(saved.getvalue()) == rows


def test_every_action_has_words_and_no_word_has_two_meanings():
    assert set(log_words.ACTIONS) == set(NEEDS)
    for words in (log_words.ACTIONS, log_words.COLUMNS, log_words.WAGERS, log_words.STAFF):
        meanings = log_words.by_spelling(words)
        for name, others in words.items():
            assert {meanings[log_words.spelling(each)] for each in (name, *others)} == {name}
