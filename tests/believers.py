"""Simulated trainees with a planted belief, or none, and a fortnight of their practice."""

from datetime import timedelta
from random import Random
from typing import NamedTuple

from trainer.school import diagnosis, people
from trainer.school.demo.practising import Practising, set_clock
from trainer.school.demo.responses import Learner
from trainer.school.diagnosis.suspects import ANOTHER_HOUSE, suspects
from trainer.shift.state import Options
from trainer.store.people import Role

TABLE_TIME = Options("practice", 4, True, frozenset({"shoe", "bets", "deal"}), rounds=5)
TABLE_DAYS = (3, 7, 11)


class Planted(NamedTuple):
    house: str
    name: str
    value: object = None  # of the setting, or the other house's id

    def __str__(self):
        return " ".join(str(each) for each in self if each is not None)

    def is_it(self, suspect):
        if suspect.name != self.name:
            return False
        if suspect.is_a_house:
            return suspect.book.id == self.value
        return self.value in (None, getattr(suspect.book.settings, suspect.settings[0]))

    def book(self, school):
        return next(
            filter(self.is_it, suspects(school.book(self.house), school.books.values()))
        ).book


PLANTED = (
    Planted("progressive", "bank_draws_soft_17", True),
    Planted("progressive", "split-21-as-blackjack"),
    Planted("progressive", "bank-stops-short"),
    Planted("progressive", "tie-is-taken"),
    Planted("progressive", "blackjack_pays", "6:5"),
    Planted("progressive", "insurance_pays", "1:1"),
    Planted("progressive", "lowest_stand", "any"),
    Planted("progressive", "absent_draws_to", 12),
    Planted("progressive", "suit-is-ignored"),
    Planted("progressive", ANOTHER_HOUSE, "european"),
    Planted("european", "bank_draws_soft_17", True),
    Planted("european", "double_on", "any"),
    Planted("european", "hole_card", True),
    Planted("european", "split_aces_one_card", False),
    Planted("double-eleven", "blackjack_pays", "1:1"),
    Planted("double-eleven", "bank-draws-on"),
)


def newcomer(school, house, learner, seed):
    person, _ = people.add(school, f"simulated{seed}", "Simulated", {Role.TRAINEE})
    people.choose_house(school, person, house)
    return Practising(school, people.find(school, person.id), learner, Random(seed))


def a_fortnight(trainee):
    """The coach's sitting on each of 14 days, and five rounds at the table on three of them."""
    school = trainee.school
    for day in range(14):
        set_clock(school, school.now() + timedelta(days=1))
        trainee.daily_sitting()
        if day in TABLE_DAYS:
            trainee.deal(TABLE_TIME)
    return diagnosis.findings(school, trainee.person).beliefs


def believer(school, planted, seed):
    """Slips on 2 to 10% of answers, and acts on the belief 75 to 95% of the time."""
    rng = Random(f"temper {seed}")
    learner = Learner(rng.uniform(0.02, 0.1), planted.book(school), rng.uniform(0.75, 0.95))
    return newcomer(school, planted.house, learner, seed)


def slipper(school, slips, seed):
    house = Random(f"house {seed}").choice(PLANTED).house
    return newcomer(school, house, Learner(slips), seed)
