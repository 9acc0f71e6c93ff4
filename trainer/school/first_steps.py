"""What a new casino still has to do before its first class."""

from msgspec import Struct

from trainer.school import School
from trainer.store import first_steps, groups, tokens
from trainer.store.people import Person, Role


class FirstSteps(Struct, frozen=True):
    has_house: bool
    class_id: int | None  # the oldest group that has a trainee
    is_own_class: bool  # the viewer supervises it
    has_slips: bool


def remaining(school: School, viewer: Person) -> FirstSteps | None:
    """None once all are taken, or a trainee has come in without them."""
    with school.db.snapshot() as db:
        if first_steps.a_trainee_has_come_in(db):
            return None
        trainees = groups.members(db, Role.TRAINEE)
        class_id = min(trainees, default=None)
        is_own = any(
            each.id == class_id for each in groups.of_person(db, viewer.id, Role.SUPERVISOR)
        )
        with_slips = tokens.live_slips(db, school.now()).keys()
    has_slips = any(with_slips & members for members in trainees.values())
    has_house = school.casino.set_up
    return None if has_house and has_slips else FirstSteps(has_house, class_id, is_own, has_slips)
