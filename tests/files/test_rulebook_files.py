from decimal import Decimal

import pytest

from tests.situations import RULEBOOK_HEAD, STANDS, complaint_about, situation, written
from trainer.files.rulebooks import read_rulebook


def book_with(folder, text):
    return read_rulebook(written(folder, RULEBOOK_HEAD + text))


def test_a_setting_is_stated_confirmed_or_else_assumed(tmp_path):
    book = book_with(tmp_path, "[stated]\ndecks = 8\n[confirmed]\npeek = 'Ace'")
    assert (book.settings.decks, book.settings.peek) == (8, "ace")
    bases = [book.basis[name] for name in ("decks", "peek", "seats")]
    assert bases == ["stated", "confirmed", "assumed"]


def test_prizes_and_lists_of_totals_take_any_value(tmp_path):
    book = book_with(tmp_path, "[stated]\ndouble_on = [11, 8]\nthree_sevens_percent = 12.5")
    assert book.settings.double_on == (8, 11)
    assert book.settings.three_sevens_percent == Decimal("12.5")


def test_the_letter_gives_way_once_the_house_confirms_the_practice(tmp_path):
    letter = "[letter]\ncard_on_21 = true\n"
    assert book_with(tmp_path, letter).letter.card_on_21
    assert not book_with(tmp_path, letter + "[confirmed]\ncard_on_21 = false").letter.card_on_21


def test_what_a_file_leaves_out_of_its_table_suits_what_it_gives(tmp_path):
    book = book_with(tmp_path, "chips = [25, 100]\n[table]\nmin = 25")
    assert (book.limits.chip, book.limits.jackpot_stake) == (25, 25)
    assert book_with(tmp_path, "[table]\nchip = 1").chips == (1, 5, 25, 100, 500, 1000)


def test_a_house_may_word_a_clause_itself(tmp_path):
    own = "[clauses.'shoe.decks']\nen = 'We use {decks}.'\nes = 'Usamos {decks}.'"
    (line,) = book_with(tmp_path, f"[stated]\ndecks = 4\n{own}").clauses["shoe.decks"].lines
    assert (line.text.en, line.text.es, line.settings) == ("We use 4.", "Usamos 4.", ("decks",))


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("[stated]\ndecks = 9", "in `stated`: `decks` must be one of 1, 2,"),
        ("[stated]\ndecks = true", "in `stated`: `decks` must be one of"),
        ("[assumed]\nwash = 1", "in `assumed`: `wash` must be one of false, true"),
        ("[stated]\ndeks = 6", "in `stated`: Unknown key `deks`. Did you mean `decks`?"),
        ("[stated]\ndecks = 6\n[assumed]\ndecks = 8", "in `assumed`: `decks` is given twice"),
        ("[stated]\ndouble_on = 11", 'in `stated`: `double_on` must be "any" or a list'),
        ("[stated]\ndouble_on = [22]", 'in `stated`: `double_on` must be "any" or a list'),
        ("[stated]\nthree_sevens_percent = 101", "in `stated`: `three_sevens_percent` must be 100"),
        ("[stated]\ntwo_sevens_prize = 1.000", "in `stated`: `two_sevens_prize` has more than two"),
        ("[stated]\nhole_card = false\npeek = 'ace'", "`peek` needs a `hole_card`"),
        ("[stated]\ndecks = 1\ncut_decks = 1", "`cut_decks` must be less than `decks`"),
        ("[stated]\ninsurance = 'none'\neven_money = true", "`even_money` needs insurance"),
        ("stated = 6", "`stated` must be a table"),
        ("chips = []", "`chips` must be a list of amounts"),
        ("chips = [5, 0]", "`chips` must be above 0"),
        (
            "chips = [5, 25]\n[table]\nchip = 1",
            "in `table.chip`: The smallest chip in the rack is 5",
        ),
        ("chips = [10, 25]", "in `chips`: A chip of 25 cannot be changed into chips of 10"),
        (f"chips = {list(range(1, 14))}", "in `chips`: A rack has 1 to 12 kinds"),
        ("chips = [5]\n[table]\nmin = 12", "in `table.min`: The chips cannot make 12"),
        ("[table]\nmax = 100.25", "in `table.max`: The chips cannot make 100.25"),
        ("chips = [1]\n[table]\nmax = 1001", "in `table.max`: The maximum would take over"),
        (
            "[clauses.'deal.burn']\nen = 'x'\nes = ' '",
            "in `clauses`, in `deal.burn`: A clause needs",
        ),
        (f"summary.en = '{'x' * 201}'", "in `summary`: `en` must be 200 characters at most"),
        ("[clauses.burn]\nen = 'x'", "in `clauses`: Unknown key `burn`"),
        ("[clauses.'deal.burn']\nen = 'x'", "in `clauses`, in `deal.burn`: `es` is missing"),
        ("[clauses.'deal.burn']\nen = '{n}'\nes = ''", "in `clauses`, in `deal.burn`: {n} is not"),
        ("[stated", "This is not valid TOML"),
    ],
)
def test_a_broken_rulebook_names_its_own_file_the_place_and_the_cause(tmp_path, text, start):
    book = written(tmp_path, RULEBOOK_HEAD + text, "ours.toml")
    table = written(tmp_path, situation(STANDS, rules=book.name))
    assert complaint_about(table, blamed=book).startswith(start)


@pytest.mark.parametrize(
    ("right", "wrong", "start"),
    [
        ('"ours"', '"Our house"', "`id` must be up to 40"),
        ("version = 1", "version = 0", "`version` must be a version from 1"),
        ("version = 1", "", "`version` is missing"),
    ],
)
def test_a_rulebook_needs_an_id_and_a_version(tmp_path, right, wrong, start):
    book = written(tmp_path, RULEBOOK_HEAD.replace(right, wrong), "ours.toml")
    table = written(tmp_path, situation(STANDS, rules=book.name))
    assert complaint_about(table, blamed=book).startswith(start)
