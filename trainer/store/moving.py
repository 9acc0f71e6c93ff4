"""Move people and groups to another house."""

from sqlalchemy import Connection, update

from trainer.store.groups import groups
from trainer.store.schema import people


def people_to_the_default(db: Connection, leaving: str) -> None:
    db.execute(update(people).where(people.c.house == leaving).values(house=None))


def groups_to(db: Connection, house: str, leaving: str) -> None:
    """An archived group keeps the house that it trained under."""
    moved = update(groups).where(groups.c.house == leaving, ~groups.c.archived)
    db.execute(moved.values(house=house, version=groups.c.version + 1))
