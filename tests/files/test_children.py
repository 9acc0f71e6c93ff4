import os
import subprocess
import sys

import pytest
from openpyxl import load_workbook

# As a terminal does it: Ctrl+C goes to the whole group, whose server finishes what it was asked.
_INTERRUPTED = """
import os, signal, sys
from trainer.files.tables.apart import write_workbook

def batches():
    yield [["before"]]
    os.killpg(0, signal.SIGINT)
    yield [["after"]]

assert os.getpgrp() == os.getpid()
signal.signal(signal.SIGINT, lambda *_: None)
with open(sys.argv[1], "wb") as target:
    write_workbook(target, "Title", ["Word"], batches())
"""


@pytest.mark.skipif(os.name != "posix", reason="It needs process groups")
def test_ctrl_c_lets_an_export_finish(tmp_path):
    path = tmp_path / "export.xlsx"
    subprocess.run([sys.executable, "-c", _INTERRUPTED, path], start_new_session=True, check=True)
    assert list(load_workbook(path).active.values) == [("Word",), ("before",), ("after",)]
