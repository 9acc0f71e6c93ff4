"""A small sample of what benchmarks/diagnosis.py measures."""

import pytest

from tests.believers import PLANTED, a_fortnight, believer, slipper

# They measure statistics, by simulating a hundred fortnights: minutes of round trips to a server.
pytestmark = pytest.mark.sqlite_only


def test_nine_in_ten_planted_beliefs_are_diagnosed(school):
    right = []
    with school.db.unsynced():
        for seed, planted in enumerate(PLANTED * 5, start=7000):
            said = a_fortnight(believer(school, planted, seed))
            right.append(bool(said) and planted.is_it(said[0].suspect))
    assert sum(right) >= 0.9 * len(right)


def test_under_one_in_twenty_who_only_slip_get_a_diagnosis(school):
    rates = (0.03, 0.1, 0.25, 0.4) * 6
    with school.db.unsynced():
        said = [a_fortnight(slipper(school, rate, seed)) for seed, rate in enumerate(rates, 8000)]
    assert sum(map(bool, said)) < 0.05 * len(said)
