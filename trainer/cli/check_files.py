"""The commands that check a file, and need no server."""

import json
import sys
from pathlib import Path

import click

from trainer.cli.messages import language_option
from trainer.words.language import Language


@click.command(short_help="Work out what the dealer must do in a situation.")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=Path)
@click.option("--json", "as_lines", is_flag=True, help="Print one line of JSON for each file.")
@language_option
@click.option("--names", is_flag=True, help="Give each step the name by which `ask` ticks it.")
def referee(files: tuple[Path, ...], as_lines: bool, lang: Language, names: bool) -> None:
    """Work out all that the dealer must do in each situation FILE."""
    from trainer.files.faults import BadFileError
    from trainer.files.situations import as_json, referee_file
    from trainer.words.report import report

    broken = False
    for path in files:
        try:
            situation, rounds = referee_file(path, trace_assumptions=not as_lines)
        except BadFileError as fault:
            click.echo(fault.explain(lang), err=True)
            broken = True
            continue
        if as_lines:
            click.echo(json.dumps({"rounds": as_json(rounds), "file": str(path)}))
        else:
            lines = report(lang, situation, rounds, names)
            click.echo("\n".join((str(path), *lines, "")))
    if broken:
        raise SystemExit(2)


@click.command(short_help="Check a table log against a house's rules.")
@click.argument("file", type=Path)
@click.option("--rules", metavar="ID", required=True, help="A house's id, or a rulebook file.")
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
@language_option
def audit(file: Path, rules: str, as_json: bool, lang: Language) -> None:
    """Check the table log FILE, a CSV or XLSX, against a house's rules.

    Exits with 0 if there is nothing but advice, 1 on findings, and 2 if FILE cannot be read.
    """
    from trainer.files.audit_report import audit_file
    from trainer.files.faults import BadFileError

    try:
        findings = audit_file(file, rules, lang, as_json, sys.stdout)
    except BadFileError as fault:
        click.echo(fault.explain(lang), err=True)
        raise SystemExit(2) from fault
    raise SystemExit(1 if findings else 0)
