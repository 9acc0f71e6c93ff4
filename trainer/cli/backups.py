"""The commands that back up and restore a SQLite installation."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import click

from trainer.cli.messages import errors_explained, language_option
from trainer.words.language import Language


@contextmanager
def _database(lang: Language) -> Iterator[Path]:
    from trainer.school.backups import USE_PG_DUMP
    from trainer.store.database import UnusableDatabaseError
    from trainer.store.database.opening import require_not_moved
    from trainer.store.database.sqlite_files import DATABASE, DataFileError
    from trainer.web.serving.folders import data_folder, database_url

    if database_url():
        raise click.ClickException(lang.say(USE_PG_DUMP))
    with errors_explained(lang):
        try:
            with suppress(DataFileError):  # a damaged file is just what a restore is for
                require_not_moved(data_folder())  # a scheduled job may lack the DATABASE_URL
        except UnusableDatabaseError as error:
            raise click.ClickException(f"{lang.say(USE_PG_DUMP)}\n{error}") from error
        yield data_folder() / DATABASE


@click.command(short_help="Copy all the data to one file.")
@click.argument("place", metavar="[FILE]", type=click.Path(), default=".")
@click.option("--overwrite", is_flag=True, help="Replace FILE, once the new copy is checked.")
@language_option
def backup(place: str, overwrite: bool, lang: Language) -> None:
    """Copy all the data to FILE. The server may be running.

    If FILE is a folder, or is left out for the current one, the copy is named by the date and time.
    """
    from trainer.school.backups import file_name
    from trainer.store.database import restoring, sealing, sqlite_files

    file = Path(place)
    if file.is_dir() or place.endswith(("/", os.sep)):
        file /= file_name(datetime.now().astimezone())
    with _database(lang) as database:
        if file.resolve().parent == database.parent or (
            overwrite and file.resolve().is_relative_to(database.parent)
        ):
            raise click.ClickException(lang.say("Choose a place outside the data folder."))
        with closing(restoring.in_use(database)):
            sqlite_files.require_ours(database)
            # Most likely the wrong folder, whose copy would pass for the casino's, or replace it.
            if not sealing.holds_people(database):
                raise click.ClickException(
                    lang.say(
                        "There are no people in %(data)s, so it was not backed up. "
                        "Set TRAINER_DATA as it is for the server.",
                        data=database,
                    )
                )
            sqlite_files.write_copy(database, file, sqlite_files.SPARE_BYTES, overwrite)
    click.echo(
        lang.say("Backed up %(data)s to %(file)s, and checked it.", data=database, file=file)
    )


@click.command(short_help="Go back to a backup, here or on a new computer.")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@language_option
def restore(file: Path, lang: Language) -> None:
    """Go back to the backup FILE. Stop the server first.

    The data that it replaces is set aside, and not deleted.
    """
    from trainer.store.database import restoring

    with _database(lang) as database:
        done = restoring.restore(file, database, datetime.now(UTC))
    click.echo(lang.say("Restored %(file)s to %(data)s.", file=file, data=database))
    if done.replaced:
        click.echo(lang.say("What it replaced is kept at %(path)s.", path=done.replaced))
    click.echo(lang.say("Everybody must sign in again. Unused links and slips no longer work."))
    click.echo(
        lang.say(
            "Erasures, deactivations, and changes of passwords and roles made since the backup "
            "are undone. Make them again."
        )
    )
    if done.back:
        names = ", ".join(done.back)
        click.echo(lang.say("Erased or deactivated since, and now back: %(names)s", names=names))
