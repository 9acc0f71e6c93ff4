"""The command that lets a locked-out admin back in."""

import click

from trainer.cli.messages import errors_explained, language_option
from trainer.words.language import Language


@click.command(short_help="Let a locked-out admin back in.")
@click.argument("username", required=False)
@click.option(
    "--url",
    metavar="ADDRESS",
    default="http://127.0.0.1:8000",
    show_default=True,
    help="Where you open the app: on this computer, or by HTTPS.",
)
@language_option
def recover_admin(username: str | None, url: str, lang: Language) -> None:
    """Print a one-time link with which an admin chooses a new password.

    Their old password, authenticator app, sign-ins and failed tries are cleared. The server may be
    running. With one admin, USERNAME may be left out.
    """
    from contextlib import closing

    from sqlalchemy.exc import OperationalError

    from trainer.school import School, recovery
    from trainer.web.serving.folders import data_folder, database_url

    with errors_explained(lang):
        folder = data_folder()
        click.echo(lang.say("Data: %(place)s", place="DATABASE_URL" if database_url() else folder))
        try:
            school = School(folder, url=database_url())
            with closing(school.db):
                admin, token = recovery.recover_admin(school, username)
        except OperationalError as error:
            said = lang.say("Nothing was changed: %(reason)s", reason=error.orig)
            raise click.ClickException(said) from error
    cleared = lang.say(
        "The password and any authenticator app of %(username)s are cleared.",
        username=admin.username,
    )
    click.echo(cleared)
    click.echo(lang.say("With the server running, open this link within an hour. It works once."))
    click.echo(f"{url.rstrip('/')}/link/{token}")
