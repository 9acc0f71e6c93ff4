import pytest

from tests.tables import EUROPEAN, HOUSE_RULES, PROGRESSIVE, but
from trainer.game.settings import (
    DOUBLING_TOTALS,
    NAMES,
    Settings,
    applies,
    can_be_set,
    contradictions,
    listed_values,
)

JACKPOT = (
    "jackpot_stake sevens_start sevens_on_bust sevens_lines three_suited_sevens_percent "
    "three_sevens_percent two_suited_sevens_prize two_sevens_prize"
)
ABSENT = (
    "absent_draws_to absent_soft_totals absent_options absent_rounds absent_first_round "
    "absent_tie_counts absent_over_maximum absent_return"
)
BEHIND = (
    "behind_own_box behind_most_bets behind_counts_holder behind_amount behind_maximum "
    "behind_whom backers_decide backers_follow"
)
HAS_IT_ALL = but(PROGRESSIVE, behind_most_bets=3, behind_amount="within-limits", double_on=(11,))


def idle(rules):
    return {name for name in NAMES if not applies(name, rules)}


@pytest.mark.parametrize(
    ("changes", "details"),
    [
        ({"jackpot": False}, JACKPOT),
        ({"absent_player": False}, ABSENT),
        ({"behind": False}, BEHIND),
        ({"behind_most_bets": "no-limit"}, "behind_counts_holder"),
        ({"behind_amount": "match"}, "behind_maximum"),
        ({"fan_decks": 0}, "fan_backs_up"),
        ({"burn_cards": 0}, "burn_when remedy_burn_missed"),
        ({"double_on": "any"}, "double_ace_as_one"),
        (
            {"double_on": ()},
            "double_ace_as_one double_for_less double_card_down double_after_split",
        ),
        ({"insurance": "player-ace"}, "bank_insurance_offer"),
        (
            {"insurance": "none"},
            "bank_insurance_offer insurance_amount insurance_pays remedy_insurance_missed",
        ),
        ({"ace_table": False}, "ace_table"),
    ],
)
def test_the_details_of_what_a_house_does_not_have_do_not_apply(changes, details):
    assert idle(but(HAS_IT_ALL, **changes)) - idle(HAS_IT_ALL) == set(details.split())


def test_only_the_kind_of_insurance_that_the_house_has_applies():
    assert idle(HAS_IT_ALL) == {"ace_insurance_offer"}
    assert idle(but(HAS_IT_ALL, insurance="player-ace")) == {"bank_insurance_offer"}


def test_a_house_with_no_ace_table_may_choose_to_have_one():
    assert {name for name in idle(EUROPEAN) if can_be_set(name, EUROPEAN)} == {"ace_table"}
    assert can_be_set("decks", EUROPEAN)


@pytest.mark.parametrize("rules", [*HOUSE_RULES.values(), but(PROGRESSIVE, peek="ace", decks=2)])
def test_settings_that_go_together(rules):
    assert not list(contradictions(rules))
    assert not list(contradictions(but(rules, insurance="bank-blackjack", even_money=True)))


@pytest.mark.parametrize(
    ("changes", "code", "other"),
    [
        ({"peek": "ace"}, "peek-without-hole-card", "hole_card"),
        ({"cut_decks": 2, "decks": 2}, "deeper-than-the-shoe", "decks"),
        ({"marker_decks": 2, "decks": 2}, "deeper-than-the-shoe", "decks"),
        ({"even_money": True, "insurance": "none"}, "even-money-without-insurance", "insurance"),
    ],
)
def test_settings_that_contradict_each_other(changes, code, other):
    (note,) = contradictions(but(EUROPEAN, **changes))
    assert (note.code, note.values) == (code, {"setting": next(iter(changes)), "other": other})


def test_a_setting_that_a_rulebook_leaves_out_is_the_plain_game():
    assert Settings() == but(
        EUROPEAN,
        burn_cards=1,
        behind=False,
        behind_most_bets="no-limit",
        hole_card=True,
        double_on="any",
        double_ace_as_one="no",
        most_hands=4,
        split_aces_one_card=False,
    )


def test_every_default_is_a_value_that_a_house_may_pick():
    assert [name for name in NAMES if getattr(Settings(), name) not in listed_values(name)] == []


def test_details_that_a_rulebook_leaves_out_are_those_of_the_progressive_house():
    for name in f"{ABSENT} {JACKPOT} fan_backs_up".split():
        assert getattr(Settings(), name) == getattr(PROGRESSIVE, name), name


def test_a_house_may_double_on_any_total_that_two_cards_can_make():
    assert list(DOUBLING_TOTALS) == list(range(2, 22))


@pytest.mark.parametrize("rules", HOUSE_RULES.values(), ids=HOUSE_RULES)
def test_a_house_may_pick_any_value_that_another_has(rules):
    assert [name for name in NAMES if getattr(rules, name) not in listed_values(name)] == []
