"""Input that is past a limit, or that once made a reader crash or crawl."""

from io import BytesIO
from pathlib import Path

import pytest
from openpyxl import Workbook
from openpyxl.chart import BarChart

from tests import oversized as big
from tests.parsers import BOOKS, LANGS, PARSERS
from tests.situations import STANDS, situation
from tests.written import gift
from trainer.files.faults import BadFileError
from trainer.files.logs import read_log
from trainer.files.roster import read_roster
from trainer.files.situations import read_upload
from trainer.files.tables import TableLimits, archive, read_table
from trainer.files.toml import Section
from trainer.questions.folding import plain

FILE = Path("file")


def names(content, **limits):
    table = read_table(FILE, BytesIO(content), {"full name": ()}, limits=TableLimits(**limits))
    return [row.text("full name") for row in table.rows]


def assert_refused(words, read, *given, **options):
    with pytest.raises(BadFileError) as refusal:
        read(*given, **options)
    spanish, english = (refusal.value.explain(lang) for lang in LANGS)
    assert words in spanish
    assert words in english
    assert spanish != english


@pytest.mark.parametrize("name", PARSERS)
def test_the_fuzzers_samples_pass_its_checks(name):
    assert any([PARSERS[name].check(each) for each in list(PARSERS[name].samples())[:5]])  # noqa: C419


@pytest.mark.parametrize("name", big.TOMLS)
def test_deep_or_huge_toml_is_refused(name):
    text, words = big.TOMLS[name]
    assert_refused(words, Section.of_bytes, FILE, text.encode())


@pytest.mark.parametrize(
    "name", ["endless styles", "very many parts", "a row past the last", "bzip2"]
)
def test_a_workbook_past_a_limit_is_refused(name):
    make, words = big.TABLES[name]
    assert_refused(words, names, make())


def test_only_what_stays_in_memory_counts_as_held(monkeypatch):
    monkeypatch.setattr(archive, "MOST_HELD", 2000)
    assert names(big.workbook(piece="<row><c/><c/></row>", times=9000)) == ["Ana"]
    assert_refused(
        "2000", names, big.workbook(piece="<c/>", times=9000, around=("<row>", "</row>"))
    )
    assert_refused("2000", names, big.workbook(piece="<row/><other/>", times=9000))
    assert_refused("100 ", names, big.workbook(piece="<row><c/></row>", times=9000), cells=100)


def test_a_shared_text_counts_each_time_it_is_shown():
    assert_refused("1 MB", names, big.one_text_in_every_cell(), unzipped=big.MB)


def test_a_sheet_with_only_a_chart_is_passed_over():
    book = Workbook()
    book.active.append(["Full name"])
    book.active.append(["Ana"])
    book.create_chartsheet(index=0).add_chart(BarChart())
    book.save(saved := BytesIO())
    assert names(saved.getvalue()) == ["Ana"]


@pytest.mark.parametrize(
    ("body", "words"),
    [("x" * 32_768, "32767"), ("," * 2**20, "1048576"), ('"\n",' * 2**19, "1048576")],
    ids=["cell", "line", "quoted"],
)
def test_an_endless_cell_or_row_is_refused(body, words):
    assert_refused(words, names, f"full name\n{body}\n".encode())


def test_the_longest_cell_is_read():
    assert names(b"full name\n" + (b"x" * 32_767 + b"\n") * 2) == ["x" * 32_767] * 2


def test_a_nul_becomes_a_space():
    log = b"round,action,seat,amount,dealer,note\n1,bet,1,5,Ana\0Paz,a\0b\n"
    assert [(row.dealer, row.note) for row in read_log(FILE, BytesIO(log))] == [("Ana Paz", "a b")]
    text = 'title = "a\\u0000b"\n' + situation(STANDS)
    assert read_upload(FILE, text.encode(), BOOKS).title.en == "a b"


@pytest.mark.parametrize(
    ("html", "text"),
    [("a &#" + "9" * 5000 + ";", "a \ufffd"), ("a<!-- <b> -->b", "ab"), ("a <!-- b", "a <!-- b")],
    ids=["number", "comment", "open comment"],
)
def test_odd_html_in_gift_is_read(html, text):
    assert gift(f"[html]{html} {{T}}").found[0].question.text.en == text


def test_long_runs_do_not_take_time_by_their_square():
    """Each took from many seconds to hours."""
    assert gift("Q {#" + "1" * 90_000 + "x}").problems
    assert gift("[html]" + "<!--" * 22_000 + "{T}").problems
    assert plain("a" + "\u0301\u0316" * 100_000) == "a"
    assert read_roster(FILE, b"name\n" + b"a " * 16_000).entries[0].fault
