"""A streamed export keeps its thread and its snapshot of the database until it has been read.

Waitress would wait for ever on a download that is paused, or a phone that has left the network.
"""

import logging
import time
from typing import Any

MOST_UNSENT = 4 << 20  # bytes, past which the thread waits for its reader
LONGEST_STALL = 120  # seconds
_MOST_STAND_INS = 8  # so that all the threads together stay within the database's pool
_log = logging.getLogger(__name__)


def attend_to_slow_readers(server: Any, threads: int) -> None:
    """Cuts off those who have stopped, and keeps `threads` for everybody else."""
    waiting = 0
    for channel in list(server.active_channels.values()):
        stalled = time.time() - channel.last_activity > LONGEST_STALL
        if stalled and channel.total_outbufs_len > MOST_UNSENT:
            _log.warning("A download that nobody was reading was cut off.")
            channel.handle_close()
        elif channel.requests and channel.total_outbufs_len:
            waiting += 1
    server.task_dispatcher.set_thread_count(threads + min(waiting, _MOST_STAND_INS))
