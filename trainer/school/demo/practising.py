"""A simulated trainee at work, through the same use cases as a real one."""

from datetime import datetime, timedelta
from random import Random

from msgspec import Struct

from trainer.school import School, coach, practice, table
from trainer.school.demo.responses import Learner
from trainer.shift.state import Options
from trainer.store import answers
from trainer.store.answers import Item
from trainer.store.people import Person
from trainer.store.sittings import Mode


def set_clock(school: School, moment: datetime) -> None:
    school.now = lambda: moment


class Practising(Struct):
    """Each answer moves the school's clock on. A sitting is one transaction, to be quick."""

    school: School
    person: Person
    learner: Learner
    rng: Random

    def daily_sitting(self) -> None:
        self.sit(coach.start(self.school, self.person, Mode.TODAY, self.rng.getrandbits(40)))

    def drill(self, skill: str) -> None:
        house, seed = self.school.book_of(self.person).id, self.rng.getrandbits(40)
        self.sit(practice.start(self.school, self.person, house, skill, seed))

    def sit(self, sitting_id: int) -> None:
        with self.school.db.writing() as db:
            sitting = practice.own(db, self.person, sitting_id, at_the_table=False)
            for item in answers.items_of(db, sitting_id, sitting.answered + 1, sitting.length):
                sitting = practice.take(self.school, db, sitting, self._reply(item)).sitting

    def deal(self, options: Options) -> None:
        school = self.school
        sitting_id = table.start(school, self.person, options, self.rng.getrandbits(40))
        with school.db.writing() as db:
            sitting = practice.own(db, self.person, sitting_id, at_the_table=True)
            asking = None
            while asking := asking or table.next_turn(school, db, sitting).asking:
                turn = table.take(school, db, sitting, self._reply(asking))
                sitting, asking = turn.sitting, turn.asking

    def _reply(self, item: Item) -> practice.Reply:
        thinking = timedelta(seconds=self.rng.uniform(1.5, 4) + 15 * self.learner.slips)
        set_clock(self.school, self.school.now() + thinking)
        return practice.Reply(item.number, self.learner.respond(item.question, self.rng), "es")
