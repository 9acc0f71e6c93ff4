"""Write a workbook in a process of its own: in a server's thread it would slow every request."""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from typing import IO

from trainer.files.children import APART
from trainer.files.tables.writing import write_table
from trainer.words.language import language

Batch = Sequence[Sequence[object]]
_FIRST_ERRNO = 120  # the child adds its errno to this, the last exit status that is Python's own


def write_workbook(
    target: IO[bytes], title: str, header: Sequence[str], batches: Iterable[Batch]
) -> None:
    """`target` is a real file. The pipe holds the sender back, so memory stays flat."""
    command = [sys.executable, "-m", __name__]
    with (
        tempfile.TemporaryDirectory(prefix="trainer-export-") as scratch,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=target, **APART) as child,
    ):
        assert child.stdin
        # Left early, the child gets no more rows, and so ends.
        pickle.dump((scratch, title, header), child.stdin)
        for batch in batches:
            pickle.dump(batch, child.stdin)
    if (errno := child.returncode - _FIRST_ERRNO) > 0:
        raise OSError(errno, os.strerror(errno))
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)


def _rows(source: IO[bytes]) -> Iterator[Sequence[object]]:
    while True:
        try:
            yield from pickle.load(source)
        except EOFError:
            return


def _write(source: IO[bytes], target: IO[bytes]) -> None:
    tempfile.tempdir, title, header = pickle.load(source)
    rows = _rows(source)
    try:
        write_table(target, "xlsx", language("en"), header, rows, title=title)
        target.flush()
    except OSError as error:
        for _ in rows:  # or the sender would fail first, on a broken pipe
            pass
        # An ordinary exit would try the failed write again, and report that instead.
        os._exit(_FIRST_ERRNO + (error.errno or 0))


if __name__ == "__main__":
    _write(sys.stdin.buffer, sys.stdout.buffer)
