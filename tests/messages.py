"""The messages in the source. Run as a module, it brings the Spanish catalog in line with them."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from trainer.words.language import SPANISH_CATALOG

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


def in_spanish():
    with SPANISH_CATALOG.open("rb") as source:
        return read_po(source, locale="es")


if __name__ == "__main__":
    spanish = in_spanish()
    spanish.update(in_the_source(), no_fuzzy_matching=True, update_creation_date=False)
    with SPANISH_CATALOG.open("wb") as target:
        write_po(target, spanish, width=100, ignore_obsolete=True, sort_output=True)
