"""The `trainer` command. Each command imports its machinery only when it runs."""

import json
from pathlib import Path

import click

from trainer.words.language import LANGUAGES, language


@click.group()
@click.version_option(package_name="dealer-trainer")
def main() -> None:
    """Train blackjack dealers and check their procedure."""


@main.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=Path)
@click.option("--json", "as_lines", is_flag=True, help="Print one line of JSON for each file.")
@click.option(
    "--lang",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    default="en",
    envvar="TRAINER_LANG",
    help="The language of steps and errors.",
    show_default=True,
)
@click.option("--names", is_flag=True, help="Give each step the name by which `ask` ticks it.")
def referee(files: tuple[Path, ...], as_lines: bool, lang: str, names: bool) -> None:
    """Work out all that the dealer must do in each situation FILE."""
    from trainer.files.situations import as_json, referee_file
    from trainer.files.toml import BadFileError
    from trainer.words.report import report

    broken = False
    for path in files:
        try:
            situation, rounds = referee_file(path, trace_assumptions=not as_lines)
        except BadFileError as fault:
            click.echo(fault.explain(language(lang)), err=True)
            broken = True
            continue
        if as_lines:
            click.echo(json.dumps({"rounds": as_json(rounds), "file": str(path)}))
        else:
            lines = report(language(lang), situation, rounds, names)
            click.echo("\n".join((str(path), *lines, "")))
    if broken:
        raise SystemExit(2)


@main.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--demo", is_flag=True, help="Open a simulated casino that is thrown away on exit.")
def serve(host: str, port: int, demo: bool) -> None:
    """Serve the web app."""
    from trainer.store.database import UnusableDatabaseError
    from trainer.web import server

    try:
        server.serve(host, port, demo, click.echo)
    except (server.CannotListenError, UnusableDatabaseError, OSError) as error:
        raise click.ClickException(str(error)) from error
