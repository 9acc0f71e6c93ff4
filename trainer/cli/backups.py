"""The commands that back up and restore a SQLite installation."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import click

from trainer.cli.checking import language_option
from trainer.words.language import Language, language


@contextmanager
def _database(lang: Language) -> Iterator[Path]:
    from trainer.school.backups import USE_PG_DUMP
    from trainer.store.database import UnusableDatabaseError
    from trainer.store.database.opening import require_not_moved
    from trainer.store.database.sqlite_files import DATABASE, DataFileError
    from trainer.web.serving.folders import data_folder, database_url

    if database_url():
        raise click.ClickException(lang.say(USE_PG_DUMP))
    try:
        with suppress(DataFileError):  # a damaged file is just what a restore is for
            require_not_moved(data_folder())  # a scheduled job may lack the server's DATABASE_URL
        yield data_folder() / DATABASE
    except DataFileError as error:
        raise click.ClickException(error.explain(lang)) from error
    except UnusableDatabaseError as error:
        raise click.ClickException(f"{lang.say(USE_PG_DUMP)}\n{error}") from error
    except OSError as error:
        raise click.ClickException(str(error)) from error


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace FILE, once the new copy is checked.")
@language_option
def backup(file: Path, overwrite: bool, lang: str) -> None:
    """Copy all the data to FILE. The server may be running."""
    from trainer.store.database import restoring, sealing, sqlite_files

    words = language(lang)
    with _database(words) as database:
        if file.resolve().parent == database.parent or (
            overwrite and file.resolve().is_relative_to(database.parent)
        ):
            raise click.ClickException(words.say("Choose a place outside the data folder."))
        with closing(restoring.in_use(database)):
            sqlite_files.require_ours(database)
            # Most likely the wrong folder, whose copy would pass for the casino's, or replace it.
            if not sealing.holds_people(database):
                raise click.ClickException(
                    words.say(
                        "There are no people in %(data)s, so it was not backed up. "
                        "Set TRAINER_DATA as it is for the server.",
                        data=database,
                    )
                )
            sqlite_files.write_copy(database, file, sqlite_files.SPARE_BYTES, overwrite)
    click.echo(
        words.say("Backed up %(data)s to %(file)s, and checked it.", data=database, file=file)
    )


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@language_option
def restore(file: Path, lang: str) -> None:
    """Put the backup FILE in the place of the data, which is kept. Stop the server first."""
    from trainer.store.database import restoring

    words = language(lang)
    with _database(words) as database:
        done = restoring.restore(file, database, datetime.now(UTC))
    click.echo(words.say("Restored %(file)s to %(data)s.", file=file, data=database))
    if done.replaced:
        click.echo(words.say("What it replaced is kept at %(path)s.", path=done.replaced))
    click.echo(words.say("Everybody must sign in again. Unused links and slips no longer work."))
    click.echo(
        words.say(
            "Erasures, deactivations, and changes of passwords and roles made since the backup "
            "are undone. Make them again."
        )
    )
    if done.back:
        names = ", ".join(done.back)
        click.echo(words.say("Erased or deactivated since, and now back: %(names)s", names=names))
