from decimal import Decimal
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import asdict

from tests.play.random_tables import random_settings
from trainer.files.rulebook_comparison import compare
from trainer.files.rulebook_drafts import Draft
from trainer.files.rulebook_export import exported
from trainer.files.rulebooks import HOUSES, rulebook_in, shipped
from trainer.files.toml import Section
from trainer.game.rulebook import Text


def read_back(book):
    return rulebook_in(Section.of_bytes(Path("ours.toml"), exported(book)))


@pytest.mark.parametrize("house", HOUSES)
def test_a_book_reads_back_the_same_after_any_changes(house):
    random, draft = Random(house), Draft(shipped(house))
    assert read_back(draft.book) == draft.book
    for _ in range(25):
        values = asdict(random_settings(random)) | {"two_sevens_prize": Decimal("12.5")}
        own = Text('A "quoted" \\ {decks} 100%', "Ñandú\n{two_sevens_prize}")
        draft = draft.confirming(values).rewording(random.choice(["deal.burn", "bets.chips"]), own)
        back = read_back(draft.book)
        assert back == draft.book
        assert exported(back) == exported(draft.book)
        assert not compare(back, draft.book)


def test_a_clause_is_flagged_for_a_value_that_it_quotes_and_when_it_comes_back():
    draft = Draft(shipped("progressive")).rewording("bets.chips", Text("{seats}", "{seats}"))
    assert draft.confirming({"seats": 5}).flagged == ("bets.chips",)
    without = draft.rewording("sevens.prizes", Text("a", "b")).confirming({"jackpot": False})
    assert without.flagged == ()
    assert without.confirming({"jackpot": True}).flagged == ("sevens.prizes",)
