"""One page of a long list."""

from math import ceil

from msgspec import Struct


class Page(Struct, frozen=True):
    number: int
    size: int
    total: int

    @property
    def last(self) -> int:
        return max(1, ceil(self.total / self.size))

    @property
    def rows(self) -> slice:
        return slice((self.number - 1) * self.size, self.number * self.size)


def page_of(total: int, size: int, wanted: int) -> Page:
    """The nearest one, if there is no such page."""
    return Page(min(max(wanted, 1), Page(1, size, total).last), size, total)
