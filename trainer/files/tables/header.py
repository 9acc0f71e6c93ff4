"""Find the header among a table's first rows, by the names of its columns."""

import re
from collections.abc import Iterable, Mapping, Sequence

from trainer.questions.folding import plain

SEARCHED_ROWS = 30
MAX_COLUMNS = 200
_PUNCTUATION = re.compile(r"[\W_]+")


def _spelling(heading: str) -> str:
    return _PUNCTUATION.sub("", plain(heading[:100]))


class Headings:
    """The caller's columns, each known by its name and its aliases."""

    def __init__(self, columns: Mapping[str, Iterable[str]]) -> None:
        self._names = {
            _spelling(alias): name
            for name, aliases in columns.items()
            for alias in (name, *aliases)
        }

    def names(self, cells: Sequence[str]) -> list[str | None]:
        return [self._names.get(_spelling(cell)) if cell else None for cell in cells[:MAX_COLUMNS]]

    def score(self, cells: Sequence[str]) -> int:
        return len(set(self.names(cells)) - {None})
