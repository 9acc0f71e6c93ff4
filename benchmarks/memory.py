"""What a server and the processes that it starts hold, as Linux reports it."""

import re
from contextlib import suppress
from pathlib import Path


def megabytes(pid):
    """Pages that processes share are counted once between them."""
    with suppress(OSError, TypeError):  # a child may end while it is being read
        own = re.search(r"Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[1]
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        children = [child for each in lists for child in each.read_text().split()]
        return int(own) / 1024 + sum(map(megabytes, children))
    return 0


def peak_megabytes(pid):
    """Of the process alone, since it began."""
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
