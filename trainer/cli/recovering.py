"""The command that lets a locked-out admin back in."""

import click


@click.command("recover-admin")
@click.argument("username", required=False)
@click.option(
    "--url",
    default="http://127.0.0.1:8000",
    show_default=True,
    help="Where you open the app: on this computer, or by HTTPS.",
)
def recover_admin(username: str | None, url: str) -> None:
    """Print a one-time link with which an admin chooses a new password.

    Their old password, authenticator app, sign-ins and failed tries are cleared. The server may be
    running. With one admin, USERNAME may be left out.
    """
    from contextlib import closing

    from sqlalchemy.exc import OperationalError

    from trainer.school import RefusedError, School, recovery
    from trainer.store.database import UnusableDatabaseError
    from trainer.web.serving.folders import data_folder, database_url
    from trainer.words.language import language

    try:
        folder = data_folder()
        click.echo(f"Data: {'the database of DATABASE_URL' if database_url() else folder}")
        school = School(folder, url=database_url())
        with closing(school.db):
            admin, token = recovery.recover_admin(school, username)
    except RefusedError as refusal:
        raise click.ClickException(refusal.explain(language("en"))) from refusal
    except OperationalError as error:
        raise click.ClickException(f"Nothing was changed: {error.orig}") from error
    except (UnusableDatabaseError, OSError) as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"The password and any authenticator app of {admin.username} are cleared.")
    click.echo("With the server running, open this link within an hour. It works once.")
    click.echo(f"{url.rstrip('/')}/link/{token}")
