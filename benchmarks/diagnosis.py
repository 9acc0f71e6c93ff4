"""How often the diagnosis is right for simulated trainees, and how long its page takes."""

from datetime import timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.casino import newly_set_up
from benchmarks.timing import seconds, spread
from tests.believers import PLANTED, TABLE_TIME, a_fortnight, believer, newcomer, slipper
from trainer.drills import offered
from trainer.school import School, diagnosis, people
from trainer.school.demo.practising import set_clock
from trainer.school.demo.responses import Learner
from trainer.store import groups
from trainer.store.people import Role

SLIPS = 0.03, 0.1, 0.25, 0.4


def accuracy(school, rng, each):
    right = 0
    for planted in PLANTED:
        said = [a_fortnight(believer(school, planted, rng.getrandbits(40))) for _ in range(each)]
        hits = sum(bool(beliefs) and planted.is_it(beliefs[0].suspect) for beliefs in said)
        others = sum(any(not planted.is_it(b.suspect) for b in beliefs) for beliefs in said)
        right += hits
        yield f"believes {planted}", f"{hits} of {each} diagnosed; {others} told something else"
    yield "all planted beliefs", f"{right} of {each * len(PLANTED)} diagnosed"


def false_alarms(school, rng, each):
    for slips in SLIPS:
        said = (a_fortnight(slipper(school, slips, rng.getrandbits(40))) for _ in range(each))
        yield f"only slips, on {slips:.0%}", f"{sum(map(bool, said))} of {each} told anything"


def page(casino, rng):
    school, client = casino.school, casino.client(Role.SUPERVISOR)
    supervisor = people.find(school, 1)
    set_clock(school, school.now() - timedelta(days=60))
    soft_17 = PLANTED[0].book(school)
    for answers, slips in ((200, 0.1), (2000, 0.1), (2000, 0.4)):
        trainee = newcomer(school, "progressive", Learner(slips, soft_17), rng.getrandbits(40))
        drills = offered(school.book("progressive"))
        while diagnosis.findings(school, trainee.person).answers < answers:
            set_clock(school, school.now() + timedelta(days=1))
            trainee.daily_sitting()
            trainee.drill(rng.choice(drills).skill)
            trainee.deal(TABLE_TIME)
        with school.db.writing() as db:
            group_id = groups.add(db, "Group", "progressive")
            groups.join(db, group_id, Role.TRAINEE, [trainee.person.id])
            groups.join(db, group_id, Role.SUPERVISOR, [supervisor.id])
        address = f"/trainees/{trainee.person.id}/overview"
        times = client.times(address, 20)
        yield f"diagnosis page, {answers} answers, {slips:.0%} slips", spread(times)
        choose = partial(
            diagnosis.follow_ups, school, trainee.person, school.book("progressive"), rng
        )
        yield "choosing that trainee's follow-ups", spread([seconds(choose) for _ in range(20)])


def run(rng, each=20):
    with newly_set_up(supervisor=1) as casino, casino.school.db.unsynced():
        yield from page(casino, rng)
    with TemporaryDirectory() as folder:
        school = School(Path(folder))
        with school.db.unsynced():
            yield from accuracy(school, rng, each)
            yield from false_alarms(school, rng, 2 * each)
        school.db.close()
