"""Everything on which one house may differ from another.

A setting's type lists its values. One with a single value is here so that a rulebook can say
whether its text states that rule or leaves it to be assumed.
"""

from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Literal, get_args

from msgspec import Struct

from trainer.game.money import Rounding
from trainer.game.rulings import Note

Remedy = Literal[
    "burn", "next-card", "offer-it", "deal-last", "dead-hand", "reshuffle", "void-round"
]


class Settings(Struct, frozen=True, kw_only=True):
    decks: Literal[1, 2, 3, 4, 5, 6, 7, 8] = 6
    handover: bool = False
    count_cards: bool = True
    wash: bool = True
    fan_decks: Literal[0, 1, 2, 3, 4] = 0
    fan_backs_up: bool = True
    shuffles: Literal["any", 1, 2, 3, 4, 5, 6, 7] = "any"
    comb_cards: Literal[0, 2, 3, 4, 5, 6, 7] = 0

    cut_offer: Literal["seat-order", "any-player", "nobody"] = "any-player"
    cut_by_house: Literal["floor-chief", "dealer"] = "floor-chief"
    cut_decks: Literal[0, 1, 2] = 0
    marker_decks: Literal[0, 1, 2] = 0
    last_round: Literal["finish-the-round"] = "finish-the-round"
    burn_cards: Literal[0, 1, 2, 3, 4, 5] = 1
    burn_when: Literal["shoe", "round", "shoe-and-dealer"] = "shoe"

    seats: Literal[1, 2, 3, 4, 5, 6, 7, 8, 9] = 7
    several_boxes: Literal["allowed"] = "allowed"
    spoken_bets: bool = False
    late_bets: Literal["refused"] = "refused"

    behind: bool = False
    behind_own_box: bool = False
    behind_most_bets: Literal["no-limit", 2, 3, 4, 5] = "no-limit"
    behind_counts_holder: bool = True
    behind_amount: Literal["match", "within-limits"] = "within-limits"
    behind_maximum: Literal["together", "each"] = "together"
    behind_whom: Literal["others-present"] = "others-present"
    backers_decide: Literal["nothing"] = "nothing"
    backers_follow: Literal["always"] = "always"

    deal_from: Literal["left"] = "left"
    hole_card: bool = True
    peek: Literal["no", "ace", "ace-or-ten"] = "no"

    card_values: Literal["usual"] = "usual"
    lowest_stand: Literal["any", 12] = "any"
    card_on_21: bool = False
    bust: Literal["loses"] = "loses"
    bust_taken: Literal["at-once"] = "at-once"

    double_on: Literal["any"] | tuple[int, ...] = "any"
    double_ace_as_one: Literal["no", "free-after", "stays-one"] = "no"
    double_for_less: bool = False
    double_card_down: bool = False
    double_after_split: bool = True

    split_by: Literal["value", "rank"] = "value"
    most_hands: Literal["no-limit", 2, 3, 4, 5, 6, 7, 8] = 4
    split_order: Literal["hand-by-hand", "second-cards-first"] = "hand-by-hand"
    split_aces_one_card: bool = False
    resplit_aces: bool = True
    surrender: Literal["no", "late"] = "no"

    insurance: Literal["bank-blackjack", "player-ace", "none"] = "bank-blackjack"
    bank_insurance_offer: Literal["on-an-ace"] = "on-an-ace"
    ace_insurance_offer: Literal["before-second-card"] = "before-second-card"
    insurance_amount: Literal["up-to-half", "half"] = "up-to-half"
    insurance_pays: Literal["2:1"] = "2:1"
    even_money: bool = False

    absent_player: bool = False
    absent_draws_to: Literal[11, 12, 13, 14, 15, 16] = 11
    absent_soft_totals: Literal["as-any-total", "draw-to-17"] = "as-any-total"
    absent_options: Literal["none"] = "none"
    absent_rounds: Literal[1, 2, 3, 4, 5] = 3
    absent_first_round: Literal["counts"] = "counts"
    absent_tie_counts: bool = True
    absent_over_maximum: Literal["to-the-bank", "play-the-maximum"] = "to-the-bank"
    absent_return: Literal["has-the-chips", "plays-out"] = "has-the-chips"

    bank_draws_to: Literal[16] = 16
    bank_draws_soft_17: bool = False
    ace_table: bool = False
    bank_always_draws: bool = False

    win_pays: Literal["1:1"] = "1:1"
    ties: Literal["push"] = "push"
    blackjack_pays: Literal["3:2", "6:5", "1:1"] = "3:2"
    blackjack_beats_21: Literal["yes"] = "yes"
    bank_blackjack_takes_splits: bool = True
    bank_blackjack_takes_doubles: bool = True
    split_21_against_blackjack: Literal["loses"] = "loses"
    split_ace_21: Literal["plain"] = "plain"
    split_ten_21: Literal["plain"] = "plain"
    odd_amounts: Rounding = "down"
    settling_order: Literal["highest-seat-first", "any"] = "highest-seat-first"

    jackpot: bool = False
    jackpot_stake: Literal["fixed"] = "fixed"
    sevens_start: Literal["first-card", "anywhere"] = "first-card"
    sevens_on_bust: bool = True
    sevens_lines: Literal["highest"] = "highest"
    three_suited_sevens_percent: Decimal = Decimal(100)
    three_sevens_percent: Decimal = Decimal(10)
    two_suited_sevens_prize: Decimal = Decimal(5000)
    two_sevens_prize: Decimal = Decimal(1000)

    touch_cards: bool = False
    hand_signals: Literal["count"] = "count"
    signals: Literal["usual"] = "usual"
    ruling: Literal["final"] = "final"

    irregularities: Literal["stop-and-call"] = "stop-and-call"
    remedy_face_up_card: Remedy = "burn"
    remedy_unseen_card: Remedy = "next-card"
    remedy_seen_card: Remedy = "offer-it"
    remedy_bank_overdraws: Remedy = "burn"
    remedy_bank_missed: Remedy = "deal-last"
    remedy_box_missed: Remedy = "dead-hand"
    remedy_box_short: Remedy = "deal-last"
    remedy_shoe_runs_out: Remedy = "reshuffle"
    remedy_empty_box: Literal["unset", "burn", "next-card"] = "unset"
    remedy_card_after_stand: Literal["unset", "burn", "next-card", "offer-it"] = "unset"
    remedy_insurance_missed: Literal["unset", "offer-late", "play-on", "void-round"] = "unset"
    remedy_burn_missed: Literal["unset", "burn-later", "play-on", "void-round"] = "unset"
    remedy_hole_card_shown: Literal["unset", "play-on", "void-round"] = "unset"
    remedy_wrong_payment: Literal["unset", "right-amount", "play-on"] = "unset"
    remedy_bet_changed: Literal["unset", "right-amount", "dead-hand"] = "unset"


NAMES: tuple[str, ...] = Settings.__struct_fields__

# These take any value of their kind. The ones here are enough to turn any verdict that reads them.
_OPEN_VALUES: dict[str, tuple[object, ...]] = {
    "double_on": ("any", (), (11,), (9, 10, 11)),
    "three_suited_sevens_percent": (Decimal(50), Decimal(100)),
    "three_sevens_percent": (Decimal(5), Decimal(10)),
    "two_suited_sevens_prize": (Decimal(500), Decimal(5000)),
    "two_sevens_prize": (Decimal(100), Decimal(1000)),
}
# The remedies that make sense for each mishap.
_REMEDIES: dict[str, tuple[Remedy, ...]] = {
    "remedy_face_up_card": ("burn", "next-card", "offer-it"),
    "remedy_unseen_card": ("next-card", "burn"),
    "remedy_seen_card": ("offer-it", "burn", "next-card"),
    "remedy_bank_overdraws": ("burn", "next-card"),
    "remedy_bank_missed": ("deal-last", "void-round"),
    "remedy_box_missed": ("dead-hand", "deal-last", "void-round"),
    "remedy_box_short": ("deal-last", "dead-hand", "void-round"),
    "remedy_shoe_runs_out": ("reshuffle", "void-round"),
}
DOUBLING_TOTALS = range(2, 22)


def listed_values(name: str) -> tuple[object, ...]:
    kind = Settings.__annotations__[name]
    listed = _OPEN_VALUES.get(name) or _REMEDIES.get(name)
    return listed or ((False, True) if kind is bool else get_args(kind))


def _when(
    holds: Callable[[Settings], object], names: str
) -> dict[str, Callable[[Settings], object]]:
    return dict.fromkeys(names.split(), holds)


_ONLY_WHEN = {
    **_when(lambda s: s.fan_decks, "fan_backs_up"),
    **_when(lambda s: s.burn_cards, "burn_when"),
    **_when(
        lambda s: s.behind,
        "behind_own_box behind_most_bets behind_amount behind_whom backers_decide backers_follow",
    ),
    **_when(lambda s: s.behind and s.behind_most_bets != "no-limit", "behind_counts_holder"),
    **_when(lambda s: s.behind and s.behind_amount == "within-limits", "behind_maximum"),
    **_when(lambda s: s.double_on and s.double_on != "any", "double_ace_as_one"),
    **_when(lambda s: s.double_on, "double_for_less double_card_down double_after_split"),
    **_when(lambda s: s.insurance == "bank-blackjack", "bank_insurance_offer"),
    **_when(lambda s: s.insurance == "player-ace", "ace_insurance_offer"),
    **_when(lambda s: s.insurance != "none", "insurance_amount insurance_pays"),
    **_when(
        lambda s: s.absent_player,
        "absent_draws_to absent_soft_totals absent_options absent_rounds absent_first_round "
        "absent_tie_counts absent_over_maximum absent_return",
    ),
    **_when(lambda s: s.ace_table, "ace_table"),
    **_when(lambda s: s.seats > 1, "remedy_empty_box"),
    **_when(lambda s: s.insurance != "none", "remedy_insurance_missed"),
    **_when(lambda s: s.burn_cards, "remedy_burn_missed"),
    **_when(lambda s: s.hole_card, "remedy_hole_card_shown"),
    **_when(
        lambda s: s.jackpot,
        "jackpot_stake sevens_start sevens_on_bust sevens_lines three_suited_sevens_percent "
        "three_sevens_percent two_suited_sevens_prize two_sevens_prize",
    ),
}


def applies(name: str, rules: Settings) -> bool:
    """False for a detail of something that the house does not have."""
    return name not in _ONLY_WHEN or bool(_ONLY_WHEN[name](rules))


def can_be_set(name: str, rules: Settings) -> bool:
    """As `applies`, but a house with no ace table may still choose to have one."""
    return name == "ace_table" or applies(name, rules)


def contradictions(rules: Settings) -> Iterator[Note]:
    """Each names a `setting`, and the `other` that it cannot go with."""
    if rules.peek != "no" and not rules.hole_card:
        yield Note("peek-without-hole-card", {"setting": "peek", "other": "hole_card"})
    for name in ("cut_decks", "marker_decks"):
        if getattr(rules, name) >= rules.decks:
            yield Note("deeper-than-the-shoe", {"setting": name, "other": "decks"})
    if rules.even_money and rules.insurance != "bank-blackjack":
        yield Note("even-money-without-insurance", {"setting": "even_money", "other": "insurance"})
