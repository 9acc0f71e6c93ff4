"""Write a workbook in a process of its own: in a server's thread it would slow every request."""

import pickle
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import IO

from trainer.files.children import APART
from trainer.files.tables.writing import write_table
from trainer.words.language import language

Batch = Sequence[Sequence[object]]


def write_workbook(
    target: IO[bytes], title: str, header: Sequence[str], batches: Iterable[Batch]
) -> None:
    """`target` is a real file. The pipe holds the sender back, so memory stays flat."""
    command = [sys.executable, "-m", __name__]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=target, **APART) as child:
        assert child.stdin
        # Left early, the child gets no more rows, and so ends and clears up after itself.
        pickle.dump((title, header), child.stdin)
        for batch in batches:
            pickle.dump(batch, child.stdin)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)


def _rows(source: IO[bytes]) -> Iterator[Sequence[object]]:
    while True:
        try:
            yield from pickle.load(source)
        except EOFError:
            return


if __name__ == "__main__":
    title, header = pickle.load(sys.stdin.buffer)
    rows = _rows(sys.stdin.buffer)
    write_table(sys.stdout.buffer, "xlsx", language("en"), header, rows, title=title)
