"""Write a rulebook as the file that reads back as the same rulebook."""

from typing import get_args

import tomli_w
from msgspec import to_builtins
from msgspec.structs import asdict

from trainer.files.toml import as_written
from trainer.game.rulebook import Basis, Rulebook
from trainer.game.settings import Settings, applies


def exported(book: Rulebook) -> bytes:
    return tomli_w.dumps(contents(book)).encode()


def contents(book: Rulebook) -> dict[str, object]:
    rules, defaults = asdict(book.settings), asdict(Settings())
    # A detail that does not apply is left out, unless reading would then give something else.
    worth_writing = {
        name: as_written(value)
        for name, value in rules.items()
        if applies(name, book.settings) or value != defaults[name] or not book.assumes(name)
    }
    tables = {
        "name": asdict(book.name),
        "summary": asdict(book.summary),
        "table": {key: as_written(limit) for key, limit in asdict(book.limits).items() if limit},
        "pace": book.pace,
        **{
            basis: {name: v for name, v in worth_writing.items() if book.basis[name] == basis}
            for basis in get_args(Basis)
        },
        "letter": {
            name: as_written(v) for name, v in asdict(book.letter).items() if v != rules[name]
        },
        "clauses": to_builtins(book.reworded, order="sorted"),
    }
    head = {"id": book.id, "version": book.version, "chips": list(map(as_written, book.chips))}
    return head | {key: table for key, table in tables.items() if table}
