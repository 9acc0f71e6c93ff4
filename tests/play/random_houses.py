"""Whole rulebooks at random: any settings, on any basis, with limits and chips as casinos have."""

import os
from decimal import Decimal

from msgspec.structs import replace

from trainer.files.clause_wording import clause_texts
from trainer.files.rulebooks import shipped
from trainer.game.money import Limits
from trainer.game.settings import NAMES, Settings, contradictions, listed_values

HOW_MANY = int(os.environ.get("TRAINER_HOUSES", "60"))
# The minimum, maximum and jackpot stake; then the chips.
MONEY = [
    ("5 1000 10", "0.50 1 2.50 5 25 100 500 1000"),
    ("5 500 1", "1 5 25 100"),
    ("1 20 1", "1 5 25 100"),
    ("25 25 5", "1 5 25 100"),
    ("10 200 5", "5"),
    ("5 5 5", "5"),
    ("15 135 5", "5 25 100"),
    ("2 50 2", "0.25 1 2 10 20 50"),
    ("2.50 100 2.50", "2.50 5 10 50"),
    ("1000 500000 1000", "500 1000 5000 10000 25000 100000 500000"),
    ("1000 500000 1000", "1000 5000 25000 100000 500000"),
    ("100 5000 50", "10 20 50 100 200 500 1000 2000 5000 10000"),
]


def but(book, **changes):
    return replace(
        book, settings=replace(book.settings, **changes), letter=replace(book.letter, **changes)
    )


def confirmed(book):
    return replace(book, basis=dict.fromkeys(NAMES, "confirmed"))


def with_money(book, limits, chips):
    least, most, jackpot = map(Decimal, limits.split())
    chips = tuple(map(Decimal, chips.split()))
    return replace(book, limits=Limits(least, most, chips[0], jackpot), chips=chips)


def random_book(rng):
    while True:
        values = {name: rng.choice(listed_values(name)) for name in NAMES}
        if rng.random() < 0.4:
            values["double_on"] = tuple(sorted(rng.sample(range(2, 22), rng.randint(1, 6))))
        if not any(contradictions(rules := Settings(**values))):
            break
    assumed = rng.choice((0, 0.3, 1))
    basis = {name: "assumed" if rng.random() < assumed else "stated" for name in NAMES}
    book = replace(shipped("progressive"), id="random", settings=rules, letter=rules, basis=basis)
    book = replace(book, clauses=clause_texts(rules, {}))
    return with_money(book, *rng.choice(MONEY))
