"""Audit an upload in a process of its own: in a server's thread it would slow every request."""

import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from trainer.files.audited.summary import Summary
from trainer.files.audited.summing import summarise
from trainer.files.children import APART
from trainer.files.faults import BadFileError, fault
from trainer.files.logs import read_log
from trainer.files.tables import TableLimits
from trainer.game.rulebook import Rulebook
from trainer.words.language import later

UPLOAD_LIMITS = TableLimits(size=16 << 20, rows=250_000, unzipped=160 << 20, cells=3_000_000)
MOST_SECONDS = 300


def summarise_apart(path: Path, source: IO[bytes], book: Rulebook) -> Summary:
    """`path` only names the file in faults."""
    with TemporaryDirectory(prefix="trainer-log-") as folder:
        copy = Path(folder, "log")
        with copy.open("wb") as target:  # closed before the child opens it, as Windows needs
            shutil.copyfileobj(source, target)
        try:
            child = subprocess.run(
                [sys.executable, "-m", __name__],
                input=pickle.dumps((path, copy, book, UPLOAD_LIMITS)),
                stdout=subprocess.PIPE,
                timeout=MOST_SECONDS,
                check=True,
                **APART,
            )
        except subprocess.TimeoutExpired as error:
            message = later("It took over %(n)s minutes. Split the file, or save it as CSV.")
            raise fault(path, None, message, n=MOST_SECONDS // 60) from error
    outcome: Summary | BadFileError = pickle.loads(child.stdout)
    if isinstance(outcome, BadFileError):
        raise outcome
    return outcome


def _outcome(path: Path, copy: Path, book: Rulebook, limits: TableLimits) -> Summary | BadFileError:
    try:
        with copy.open("rb") as source:
            return summarise(path, read_log(path, source, limits), book)
    except BadFileError as error:
        return error


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(5)
    pickle.dump(_outcome(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
