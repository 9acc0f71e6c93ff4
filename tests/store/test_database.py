import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from msgspec.structs import replace
from sqlalchemy.exc import IntegrityError

from tests.conftest import CAST
from trainer.files.rulebooks import HOUSES, shipped
from trainer.store import personal, rulebooks
from trainer.store.schema import metadata, roles


def test_the_migrations_build_the_schema(school):
    personal.tables()
    with school.db.reading() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []


@pytest.mark.sqlite_only
def test_commits_are_durable_and_foreign_keys_hold(school):
    with school.db.reading() as db:
        assert db.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert db.exec_driver_sql("PRAGMA synchronous").scalar() == 2
    with pytest.raises(IntegrityError), school.db.writing() as db:
        db.execute(roles.insert(), {"person_id": 999, "role": "admin"})


def test_a_failed_transaction_leaves_nothing_behind(school):
    def fail_halfway():
        with school.db.writing() as db:
            db.execute(roles.delete())
            raise RuntimeError

    with pytest.raises(RuntimeError):
        fail_halfway()
    with school.db.reading() as db:
        assert len(db.execute(roles.select()).all()) == len(CAST)


@pytest.mark.parametrize("house", HOUSES)
def test_a_rulebook_is_kept_whole_and_once(school, house):
    book = shipped(house)
    changed = replace(book, settings=replace(book.settings, decks=8))
    with school.db.writing() as db:
        assert rulebooks.keep(db, book) == school.version_ids[house]
        assert rulebooks.keep(db, changed) not in school.version_ids.values()
        assert rulebooks.load(db, school.version_ids[house]) == book
