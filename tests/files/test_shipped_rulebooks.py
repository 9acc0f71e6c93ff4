"""The three houses, setting by setting, as their rule texts give them."""

from decimal import Decimal
from typing import NamedTuple

import pytest
from msgspec.structs import asdict

from trainer.files.rulebooks import DEFAULT_HOUSE, HOUSES, shipped
from trainer.game.money import Limits
from trainer.game.settings import NAMES, applies


class Stated(NamedTuple):
    value: object


NONE = object()  # a detail of something that the house does not have

# Progressive, European, double-eleven. What is not marked as stated is assumed.
SETTINGS = {
    "decks": (6, 6, 6),
    "seats": (7, Stated(7), 7),
    "handover": (Stated(True), False, False),
    "count_cards": (Stated(True), True, True),
    "wash": (Stated(True), True, True),
    "fan_decks": (Stated(2), 0, 0),
    "fan_backs_up": (Stated(True), NONE, NONE),
    "shuffles": (Stated(4), "any", "any"),
    "comb_cards": (Stated(5), 0, 0),
    "cut_offer": (Stated("seat-order"), "any-player", "any-player"),
    "cut_by_house": (Stated("floor-chief"), "floor-chief", "floor-chief"),
    "cut_decks": (Stated(1), 0, 0),
    "marker_decks": (Stated(1), 0, 0),
    "last_round": ("finish-the-round",) * 3,
    "burn_cards": (Stated(1), 5, 1),
    "burn_when": ("shoe",) * 3,
    "several_boxes": ("allowed", "allowed", Stated("allowed")),
    "spoken_bets": (False, Stated(False), False),
    "late_bets": ("refused", Stated("refused"), "refused"),
    "behind": (Stated(True), Stated(True), False),
    "behind_own_box": (Stated(True), False, NONE),
    "behind_most_bets": ("no-limit", Stated(3), NONE),
    "behind_counts_holder": (NONE, True, NONE),
    "behind_amount": (Stated("match"), Stated("within-limits"), NONE),
    "behind_maximum": (NONE, "together", NONE),
    "behind_whom": ("others-present", "others-present", NONE),
    "backers_decide": (Stated("nothing"), Stated("nothing"), NONE),
    "backers_follow": ("always", "always", NONE),
    "deal_from": (Stated("left"), Stated("left"), "left"),
    "hole_card": (Stated(True), Stated(False), Stated(True)),
    "peek": ("no", Stated("no"), "no"),
    "card_values": ("usual", Stated("usual"), "usual"),
    "lowest_stand": (Stated(12), Stated("any"), Stated("any")),
    "card_on_21": (False, Stated(False), False),
    "bust": (Stated("loses"),) * 3,
    "bust_taken": (Stated("at-once"), "at-once", "at-once"),
    "double_on": ("any", Stated((9, 10, 11)), Stated((11,))),
    "double_ace_as_one": (NONE, "free-after", "no"),
    "double_for_less": (False, Stated(False), Stated(False)),
    "double_card_down": (False, False, Stated(True)),
    "double_after_split": (True, True, True),
    "split_by": (Stated("value"), Stated("value"), "rank"),
    "most_hands": (Stated(5), Stated("no-limit"), 2),
    "split_order": ("hand-by-hand",) * 3,
    "split_aces_one_card": (False, Stated(True), False),
    "resplit_aces": (Stated(True), True, False),
    "surrender": ("no",) * 3,
    "insurance": (Stated("bank-blackjack"), Stated("bank-blackjack"), Stated("player-ace")),
    "bank_insurance_offer": ("on-an-ace", Stated("on-an-ace"), NONE),
    "ace_insurance_offer": (NONE, NONE, "before-second-card"),
    "insurance_amount": ("up-to-half", Stated("up-to-half"), Stated("half")),
    "insurance_pays": ("2:1", Stated("2:1"), Stated("2:1")),
    "even_money": (False,) * 3,
    "absent_player": (Stated(True), False, False),
    "absent_draws_to": (Stated(11), NONE, NONE),
    "absent_soft_totals": ("as-any-total", NONE, NONE),
    "absent_options": ("none", NONE, NONE),
    "absent_rounds": (Stated(3), NONE, NONE),
    "absent_first_round": ("counts", NONE, NONE),
    "absent_tie_counts": (True, NONE, NONE),
    "absent_over_maximum": ("to-the-bank", NONE, NONE),
    "absent_return": ("has-the-chips", NONE, NONE),
    "bank_draws_to": (Stated(16),) * 3,
    "bank_draws_soft_17": (Stated(False), Stated(False), False),
    "ace_table": (Stated(True), NONE, NONE),
    "bank_always_draws": (False,) * 3,
    "win_pays": (Stated("1:1"),) * 3,
    "ties": (Stated("push"), Stated("push"), "push"),
    "blackjack_pays": (Stated("3:2"),) * 3,
    "blackjack_beats_21": (Stated("yes"),) * 3,
    "bank_blackjack_takes_splits": (Stated(True), True, True),
    "bank_blackjack_takes_doubles": (True,) * 3,
    "split_21_against_blackjack": (Stated("loses"), "loses", "loses"),
    "split_ace_21": ("plain", Stated("plain"), Stated("plain")),
    "split_ten_21": ("plain",) * 3,
    "odd_amounts": ("down",) * 3,
    "settling_order": ("highest-seat-first",) * 3,
    "jackpot": (Stated(True), False, False),
    "jackpot_stake": ("fixed", NONE, NONE),
    "sevens_start": ("first-card", NONE, NONE),
    "sevens_on_bust": (True, NONE, NONE),
    "sevens_lines": ("highest", NONE, NONE),
    "three_suited_sevens_percent": (Stated(100), NONE, NONE),
    "three_sevens_percent": (Stated(10), NONE, NONE),
    "two_suited_sevens_prize": (Stated(5000), NONE, NONE),
    "two_sevens_prize": (Stated(1000), NONE, NONE),
    "touch_cards": (Stated(False), False, False),
    "hand_signals": (Stated("count"), "count", "count"),
    "ruling": ("final", Stated("final"), "final"),
    "signals": ("usual",) * 3,
    "irregularities": ("stop-and-call",) * 3,
    "remedy_face_up_card": ("burn",) * 3,
    "remedy_unseen_card": ("next-card",) * 3,
    "remedy_seen_card": ("offer-it",) * 3,
    "remedy_bank_overdraws": ("burn",) * 3,
    "remedy_bank_missed": ("deal-last",) * 3,
    "remedy_box_missed": ("dead-hand",) * 3,
    "remedy_box_short": ("deal-last",) * 3,
    "remedy_shoe_runs_out": ("reshuffle",) * 3,
    "remedy_empty_box": ("unset",) * 3,
    "remedy_card_after_stand": ("unset",) * 3,
    "remedy_insurance_missed": ("unset",) * 3,
    "remedy_burn_missed": ("unset",) * 3,
    "remedy_hole_card_shown": ("unset", NONE, "unset"),
    "remedy_wrong_payment": ("unset",) * 3,
    "remedy_bet_changed": ("unset",) * 3,
}
COLUMNS = ("progressive", "european", "double-eleven")


def as_shipped(book, name):
    if not applies(name, book.settings):
        return NONE
    value = getattr(book.settings, name)
    return {"stated": Stated(value), "assumed": value}[book.basis[name]]


def test_four_houses_ship_and_the_progressive_is_the_default():
    assert tuple(shipped(house).id for house in HOUSES) == (*COLUMNS, "american")
    assert DEFAULT_HOUSE == "progressive"


@pytest.mark.parametrize("house", COLUMNS)
def test_each_setting_has_the_texts_value_and_says_whether_it_is_stated(house):
    expected = {name: row[COLUMNS.index(house)] for name, row in SETTINGS.items()}
    assert {name: as_shipped(shipped(house), name) for name in NAMES} == expected


@pytest.mark.parametrize(
    ("house", "departures"),
    [
        ("progressive", {"card_on_21", "bank_always_draws"}),
        ("european", {"bank_always_draws"}),
        ("double-eleven", {"card_on_21", "bank_always_draws"}),
    ],
)
def test_the_book_records_where_common_practice_was_chosen_over_the_letter(house, departures):
    book = shipped(house)
    assert dict(asdict(book.letter).items() - asdict(book.settings).items()).keys() == departures


def test_the_american_house_is_common_practice_and_all_assumed():
    book = shipped("american")
    rules = book.settings
    assert (rules.decks, rules.burn_cards, rules.peek) == (6, 1, "ace-or-ten")
    assert (rules.bank_draws_soft_17, rules.surrender, rules.even_money) == (True, "late", True)
    assert set(book.basis.values()) == {"assumed"}
    assert book.letter == rules


@pytest.mark.parametrize("house", HOUSES)
def test_the_default_table_and_chips(house):
    assert shipped(house).limits == Limits(5, 1000, Decimal("0.50"), 10)
    assert shipped(house).chips == (Decimal("0.50"), 1, Decimal("2.50"), 5, 25, 100, 500, 1000)
