"""The messages in the source. Run as a module, it brings a Spanish catalog in line with them."""

import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from trainer.words.language import SPANISH_CATALOGS

ROOT = Path(__file__).parent.parent
_KEYWORDS = {"_": None, "later": None, "say": None, "count": (1, 2), "ngettext": (1, 2)}
_SOURCES = {"trainer": ("**.py", "python"), "templates": ("**.html", "jinja2")}


def in_the_source():
    catalog = Catalog()
    for folder, method in _SOURCES.items():
        options = {method[0]: {"silent": "false"}}
        for _, _, message, *_ in extract_from_dir(ROOT / folder, [method], options, _KEYWORDS):
            catalog.add(message)
    return catalog


def catalogs():
    """By the part of the app that each is for."""
    found = {}
    for path in sorted(SPANISH_CATALOGS.glob("*.po")):
        with path.open("rb") as source:
            found[path.stem] = read_po(source, locale="es")
    return found


def in_spanish():
    return [message for catalog in catalogs().values() for message in catalog if message.id]


def save(name, catalog):
    with (SPANISH_CATALOGS / f"{name}.po").open("wb") as target:
        write_po(target, catalog, width=100, ignore_obsolete=True, sort_output=True)


def updated(name):
    """The catalog, with every message of the source that no other catalog has."""
    others, wanted = catalogs(), in_the_source()
    catalog = others.pop(name, None) or Catalog("es", header_comment="", fuzzy=False)
    # Babel would give Spanish a third form, for millions.
    catalog.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n != 1);")]
    for message in (each for other in others.values() for each in other if each.id):
        wanted.delete(message.id)
    catalog.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
    return catalog


if __name__ == "__main__":
    for name in sys.argv[1:] or catalogs():
        save(name, updated(name))
