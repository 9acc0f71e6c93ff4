"""Whether the database answers."""

from trainer.school import School
from trainer.store import houses


def read_the_database(school: School) -> None:
    """Takes no lock, so that asking often holds up nobody's answer."""
    with school.db.reading() as db:
        houses.changes(db)
