"""Find and erase one person's data by walking the schema, so that no table is forgotten.

A row is a person's if it names them as `person_id` or `subject_id` or, naming nobody in that way,
refers to a row that is theirs.
"""

from collections.abc import Collection, Iterator
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, Table, or_, select, tuple_, update

from trainer import store
from trainer.store.database import Database
from trainer.store.database.postgres import PostgresDatabase
from trainer.store.database.sqlite import SqliteDatabase
from trainer.store.encoded import as_stored
from trainer.store.exam_answers import exam_answers
from trainer.store.schema import Moment, metadata, people

Rows = list[dict[str, Any]]
_OWNERS = ("person_id", "subject_id")


def tables() -> list[Table]:
    for module in iter_modules(store.__path__):
        import_module(f"{store.__name__}.{module.name}")
    return metadata.sorted_tables


def _theirs(table: Table, person_id: int) -> ColumnElement[bool] | None:
    """None for a table whose rows are nobody's."""
    if table is people:
        return people.c.id == person_id
    ways = [table.c[name] == person_id for name in _OWNERS if name in table.c]
    for key in () if ways else table.foreign_key_constraints:
        parent = key.referred_table
        if parent not in (people, table) and (owned := _theirs(parent, person_id)) is not None:
            referred = select(*(each.column for each in key.elements)).where(owned)
            ways.append(tuple_(*key.columns).in_(referred.correlate(None)))
    return or_(*ways) if ways else None


def _owned(person_id: int) -> Iterator[tuple[Table, ColumnElement[bool]]]:
    for table in tables():
        if (theirs := _theirs(table, person_id)) is not None:
            yield table, theirs


def _read(db: Connection, columns: list[Column[Any]], wanted: ColumnElement[bool]) -> Rows:
    listed = select(*map(as_stored, columns)).where(wanted).order_by(*columns[0].table.primary_key)
    return [dict(row) for row in db.execute(listed).mappings()]


def _is_secret(column: Column[Any]) -> bool:
    return column.name.endswith(("_hash", "token")) or column.name == "once"


def rows_of(db: Connection, person_id: int) -> dict[str, Rows]:
    """By table."""
    return {
        table.name: _read(db, [each for each in table.c if not _is_secret(each)], theirs)
        for table, theirs in _owned(person_id)
    }


def acts_of(db: Connection, person_id: int) -> dict[str, Rows]:
    """What they wrote, signed or changed, and when. The content is about others, and left out."""
    found = {}
    for table in tables():
        dated = [
            each
            for each in table.c
            if each.primary_key or each.name == "kind" or isinstance(each.type, Moment)
            if not _is_secret(each)
        ]
        for column in table.c:
            if column.references(people.c.id) and column.name not in _OWNERS:
                found[f"{table.name}.{column.name}"] = _read(db, dated, column == person_id)
    return found


def _is_free_text(column: Column[Any]) -> bool:
    return bool(column.info.get("personal"))


def blank_free_text(db: Connection, person_id: int) -> None:
    for table, theirs in _owned(person_id):
        for column in table.c:
            if _is_free_text(column):
                for row in db.execute(select(column, *table.primary_key).where(theirs)).all():
                    if row[0]:
                        this = tuple_(*table.primary_key) == tuple(row[1:])
                        db.execute(update(table).where(this).values({column: type(row[0])()}))


def blank_reasons(db: Connection, texts: Collection[str]) -> None:
    """Wherever these were given, and about whomever."""
    for table in tables():
        if "reason" in table.c and _is_free_text(table.c.reason):
            db.execute(update(table).where(table.c.reason.in_(texts)).values(reason=""))


def scrub(database: Database) -> bool:
    """False if what was erased may linger in the database's files."""
    if isinstance(database, PostgresDatabase):
        worded = (table for table in tables() if any(map(_is_free_text, table.c)))
        return database.rewrite([people, exam_answers, *worded])
    return isinstance(database, SqliteDatabase) and database.scrub()
