import pytest

from tests.tables import EUROPEAN, PROGRESSIVE, asked, but, cards
from trainer.game import events as ev
from trainer.game.bank import ace_table, ace_table_cell

# As printed: the first two cards, the third cards that draw again, and those that stand.
PRINTED = """
AS-AS   AS-2-3-4-10   5-6-7-8-9
AS-2    AS-2-3-9-10   4-5-6-7-8
AS-3    AS-2-8-9-10   3-4-5-6-7
AS-4    AS-7-8-9-10   2-3-4-5-6
AS-5    6-7-8-9-10    AS-2-3-4-5
"""


def values(column):
    return [1 if name == "AS" else int(name) for name in column.split("-")]


CELLS = {
    (values(first_two)[1], third): draws
    for first_two, drawing, standing in map(str.split, PRINTED.strip().splitlines())
    for draws, column in ((True, drawing), (False, standing))
    for third in values(column)
}
RANKS_OF = {1: "A", 10: "TJQK"} | {value: str(value) for value in range(2, 10)}


def test_the_table_derived_from_the_draw_rule_is_the_printed_one():
    assert len(CELLS) == 50
    assert ace_table(PROGRESSIVE) == CELLS


@pytest.mark.parametrize(("second", "third"), CELLS)
def test_what_is_due_at_the_table_is_the_printed_cell(second, third):
    chore = ev.Deal(ev.BANK) if CELLS[second, third] else ev.Stop(ev.BANK)
    for rank in RANKS_OF[third]:
        at = asked(PROGRESSIVE, "T 8", bank=f"A {RANKS_OF[second]}").play(f"stand {rank}")
        assert at.due == [(chore, "bank.ace-table")]


def test_drawing_on_soft_17_turns_exactly_the_five_cells_that_make_one():
    other = ace_table(but(PROGRESSIVE, bank_draws_soft_17=True))
    turned = {cell for cell in CELLS if other[cell] != CELLS[cell]}
    assert turned == {(1, 5), (2, 4), (3, 3), (4, 2), (5, 1)}


def test_a_house_without_the_table_cites_the_draw_rule():
    at = asked(EUROPEAN, "T 8", bank="A").play("stand 2 4")
    assert at.due == [(ev.Stop(ev.BANK), "bank.draw")]


def test_a_cell_is_named_by_the_second_card_and_then_the_third():
    assert ace_table_cell(cards("A 2 K")) == (2, 10)
