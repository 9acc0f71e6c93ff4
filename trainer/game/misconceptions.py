"""Wrong rules that learners often hold, and that no house may pick.

Each is a value outside its setting's type. The engine plays it like any other, but no rulebook
can hold it, and no verdict rests on it: both of those go by the listed values.
"""

from collections.abc import Iterator

from trainer.game.settings import Settings

Changes = dict[str, object]


def misconceptions(rules: Settings) -> Iterator[tuple[str, Changes]]:
    """Each under its name. Two of one name are readings of one mistake."""
    yield "bank-stops-short", {"bank_draws_to": rules.bank_draws_to - 1}
    yield "bank-draws-on", {"bank_draws_to": rules.bank_draws_to + 1}
    yield "tie-is-taken", {"ties": "take"}
    yield "tie-is-paid", {"ties": "pay"}
    yield "blackjack-ties-21", {"blackjack_beats_21": "no"}
    yield "blackjack_pays", {"blackjack_pays": "2:1"}
    for reading in ("blackjack", "blackjack-odds"):  # in every way, or only in what it is paid
        yield "split-21-as-blackjack", {"split_ace_21": reading, "split_ten_21": reading}
    for odds in ("1:1", "3:2"):
        yield "insurance_pays", {"insurance_pays": odds}
    if rules.lowest_stand != "any":
        yield "lowest_stand", {"lowest_stand": rules.lowest_stand + 1}
    yield "absent_draws_to", {"absent_draws_to": rules.absent_draws_to - 1}
    yield "suit-is-ignored", {"two_suited_sevens_prize": rules.two_sevens_prize}
    yield "suit-is-ignored", {"three_suited_sevens_percent": rules.three_sevens_percent}
    yield (
        "suit-is-ignored",
        {
            "two_suited_sevens_prize": rules.two_sevens_prize,
            "three_suited_sevens_percent": rules.three_sevens_percent,
        },
    )
