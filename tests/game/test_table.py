import msgspec

from tests.tables import (
    EUROPEAN,
    PROGRESSIVE,
    Position,
    asked,
    behind,
    bet,
    betting,
    insure,
    pay,
    take,
)
from trainer.game import events as ev
from trainer.game.table import Ritual, Stage, Table


def stored(at):
    at.table = msgspec.json.decode(msgspec.json.encode(at.table), type=Table)
    at.table.relink()
    return at


def test_a_round_may_be_stored_and_opened_at_any_point():
    at = Position(PROGRESSIVE).do(bet(1, absent=True)).deal("T 9", bank="T 8")
    stored(stored(at).do(ev.ComeBack(1), ev.Ask(1))).play("stand")
    assert stored(at).finish().net() == 100
    assert stored(at.clear()).due == []


def test_a_table_that_was_stored_goes_on_from_the_hand_that_last_drew():
    at = asked(EUROPEAN, "T 9", "8 8").play("stand split T stand 7 hit K")
    assert stored(at).chores == [take(2, 100, hand=2)]
    assert not at.do(*at.chores).allows(take(2, 100, hand=2))


def test_a_settlement_names_one_wager_or_none():
    at = betting(EUROPEAN, 100).do(behind(1, "Ana", 20)).deal("8 8", bank="A").do(insure(1, 50))
    wager_of = at.play("split 3 double").table.wager_of
    whose = {}, {"hand": 2}, {"who": "Ana"}, {"wager": "insurance"}
    assert [wager_of(pay(1, 1, **each)).stake for each in whose] == [200, 100, 40, 50]
    assert [wager_of(pay(1, 1, hand=number)) for number in (0, 3)] == [None, None]


def test_stored_tables_keep_their_stage_and_ritual_as_these_numbers():
    assert (list(Stage), list(Ritual)) == (list(range(5)), list(range(7)))


def test_a_shoe_joined_halfway_is_of_no_known_size():
    shoe = Position(EUROPEAN).table.shoe
    assert (shoe.size, shoe.loose_decks) == (0, 0)


def test_the_bank_is_one_hand_with_no_wagers():
    bank = Position(EUROPEAN).table.bank
    assert (bank.seat, bank.number, bank.wagers) == (ev.BANK, 1, [])


def test_what_a_stored_table_leaves_out_has_not_happened():
    text = '{"boxes": {"1": {"seat": 1, "hands": [{"seat": 1}]}}}'
    table = msgspec.json.decode(text, type=Table)
    shoe, hand = table.shoe, table.hand(1)
    assert (shoe.decks, shoe.holder, shoe.authorised_by, table.latest) == (None,) * 4
    assert (shoe.fresh, table.new_dealer, table.peeked, table.boxes[1].absent) == (False,) * 4
    assert (hand.wants_card, hand.split, hand.insurance_offered) == (False,) * 3
    assert (table.burned, hand.born_of_split) == (0, 0)
