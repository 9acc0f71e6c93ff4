"""How a child process is started."""

import subprocess
from pathlib import Path
from typing import Any

_WINDOWS_FLAGS = ("CREATE_NEW_PROCESS_GROUP", "BELOW_NORMAL_PRIORITY_CLASS")
# Out of reach of the terminal's Ctrl+C, after which the server still answers what it was asked.
APART: dict[str, Any] = {
    "cwd": Path(__file__).parents[2],
    "process_group": 0,
    "creationflags": sum(getattr(subprocess, flag, 0) for flag in _WINDOWS_FLAGS),
}
