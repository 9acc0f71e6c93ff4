"""A small sample of what benchmarks/diagnosis.py measures."""

from datetime import timedelta

from tests.believers import PLANTED, a_fortnight, believer, slipper
from trainer.school.diagnosis.occasions import parts_ways
from trainer.store import scored


def came_up(trainee):
    school = trainee.school
    with school.db.reading() as db:
        answers = scored.latest(db, trainee.person.id, school.now() - timedelta(99), 9999, ())
    return sum(parts_ways(each.question, trainee.learner.believes) for each in answers)


def test_nine_in_ten_planted_beliefs_are_diagnosed_once_the_rule_has_come_up_four_times(school):
    right = []
    with school.db.unsynced():
        for seed, planted in enumerate(PLANTED, start=7000):
            trainee = believer(school, planted, seed)
            said = a_fortnight(trainee)
            if came_up(trainee) >= 4:
                right.append(bool(said) and planted.is_it(said[0].suspect))
    assert len(right) >= 10
    assert sum(right) >= 0.9 * len(right)


def test_under_one_in_twenty_who_only_slip_get_a_diagnosis(school):
    rates = (0.03, 0.1, 0.25, 0.4) * 4
    with school.db.unsynced():
        said = [a_fortnight(slipper(school, rate, seed)) for seed, rate in enumerate(rates, 8000)]
    assert sum(map(bool, said)) < 0.05 * len(said)
