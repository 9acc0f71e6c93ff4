"""The command that moves a SQLite installation to PostgreSQL."""

import click

from trainer.cli.messages import errors_explained


@click.command(short_help="Move the data from SQLite to PostgreSQL.")
@click.option("--undo", is_flag=True, help="Use the SQLite file again, as it was before the move.")
def move_to_postgres(undo: bool) -> None:
    """Copy the SQLite data to the empty database in DATABASE_URL, and check the copy."""
    from trainer.store.database import transfer
    from trainer.web.serving.folders import data_folder, database_url

    with errors_explained():
        if undo:
            left = transfer.undo(data_folder())
            click.echo(f"The SQLite file is in use again. What was saved in the {left} since")
            click.echo("the move stays there. Unset DATABASE_URL before you start the server.")
        elif url := database_url():
            name = transfer.move(data_folder(), url, lambda t, n: click.echo(f"{n:>11,}  {t}"))
            click.echo(f"Moved to the {name}. Every table's count and content match.")
            click.echo("Start the server with DATABASE_URL set, and back up with pg_dump.")
            click.echo("The SQLite file keeps its data, and now refuses changes. No later erasure")
            click.echo("reaches it or its backups, so delete them once you have a dump.")
        else:
            raise click.ClickException("Set DATABASE_URL to the PostgreSQL database to move to.")
