"""docs/limits.md gives the figures that the code enforces."""

import re
from pkgutil import resolve_name

import pytest
from wtforms.fields.core import UnboundField

from tests.test_docs import page
from trainer.files.tables import TableLimits

ROWS = [line.split("|")[2:4] for line in page("limits.md").splitlines() if line.startswith("| ")]
TABLE = ROWS[
    1 : next(n for n, (_, most) in enumerate([*ROWS, ("", "")]) if n and "<!--" not in most)
]
_UNITS = {"": 1, " KB": 2**10, " MB": 2**20, " GB": 2**30}


def _figures(value):
    if isinstance(value, TableLimits):
        return list(value)
    if isinstance(value, UnboundField):
        validators = value.args[1]
        return [each.max for each in validators if hasattr(each, "max")]
    return [value[1] if isinstance(value, tuple) else value]


def _enforced(names, app):
    """A name that starts with a capital or `_` is in the module of the one before."""
    for name in names:
        path, attributes = re.fullmatch(r"((?:[a-z]\w*\.)*)(.*)", name).groups()
        if path == "config.":
            yield app.config[attributes]
            continue
        if path:
            value = holder = resolve_name(f"trainer.{path[:-1]}")
        else:
            value = holder
        for part in attributes.split("."):
            value = value[part] if isinstance(value, dict) else getattr(value, part)
        yield from _figures(value)


def test_every_row_names_its_constants():
    assert len(TABLE) == page("limits.md").count("<!--") > 50


@pytest.mark.parametrize(("what", "most"), TABLE, ids=[what.strip() for what, _ in TABLE])
def test_a_stated_limit_is_the_one_enforced(shared_app, what, most):
    stated, names = re.fullmatch(r"(.*)<!--(.*)--> ", most).groups()
    figures = re.findall(r"(\d[\d,]*)( [KMG]B)?", stated)
    assert [int(n.replace(",", "")) * _UNITS[unit] for n, unit in figures] == list(
        _enforced(names.split(), shared_app)
    )
