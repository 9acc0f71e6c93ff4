"""Threads share one interpreter, so long work stands aside for the taps."""

from collections.abc import Iterable, Iterator
from time import perf_counter, sleep, thread_time
from typing import TypeVar

_Piece = TypeVar("_Piece")
_NOTICED_SECONDS, _LONGEST_REST = 0.0004, 0.2


def giving_way(pieces: Iterable[_Piece]) -> Iterator[_Piece]:
    """After a piece during which another thread ran, it rests for as long as the piece took."""
    began, worked = perf_counter(), thread_time()
    for piece in pieces:
        yield piece
        took = perf_counter() - began
        if took - (thread_time() - worked) > _NOTICED_SECONDS:
            sleep(min(took, _LONGEST_REST))
        began, worked = perf_counter(), thread_time()
