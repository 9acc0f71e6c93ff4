"""The `trainer` command. Each command imports its machinery only when it runs."""

import io
import sys
from importlib import import_module
from pkgutil import iter_modules

import click

_COMMANDS = [
    each
    for module in iter_modules(__path__)
    for each in vars(import_module(f"{__name__}.{module.name}")).values()
    if isinstance(each, click.Command)
]


@click.group(commands=_COMMANDS)
@click.version_option(package_name="dealer-trainer")
def main() -> None:
    """Train blackjack dealers and check their procedure.

    TRAINER_DATA names the data folder, if it is not the usual one that `serve` prints.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected on Windows, it cannot spell every name.
        sys.stdout.reconfigure(errors="backslashreplace")
