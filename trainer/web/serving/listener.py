"""Run waitress until told to stop, and then finish what was begun.

Its own way of stopping drops the requests that are queued and the replies not yet sent.
"""

import gc
import logging
import os
import select
import signal
import socket
import sys
import time
from typing import Any, cast

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server
from waitress.task import WSGITask

from trainer.web.serving import request_spool
from trainer.web.serving.oversized import LONGEST_HEADER, ExplainingChannel
from trainer.web.serving.reach import LOOPBACK, BehindProxy, Reach
from trainer.web.serving.slow_readers import MOST_UNSENT, attend_to_slow_readers
from trainer.web.visitor import LARGEST_REQUEST

_THREADS = 4
_SWITCH_SECONDS = 0.0005
# Windows can wait on no more than 512 sockets.
_CONNECTIONS = 500 if sys.platform == "win32" else 900
_LOOK_SECONDS = 0.5  # for slow readers
_MOST_SECONDS_TO_FINISH = 30
# A connection that was in use so lately may have a request on its way.
_QUIET_SECONDS = 0.25
_STOP_SIGNALS = [
    each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
]
_log = logging.getLogger(__name__)


def listen(host: str, port: int) -> socket.socket:
    """On Windows, a socket made by waitress would share a port that is in use."""
    try:
        return socket.create_server((host, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)  # its own text repeats the address
        message = (
            f"Cannot listen on {host}:{port} ({reason}). "
            "If Dealer Trainer is not running already, try another --port."
        )
        raise OSError(message) from error


class _LastTask(WSGITask):
    """Its reply tells the client to send no more on this connection."""

    def build_response_header(self) -> bytes:
        cast(Any, self.request).headers["CONNECTION"] = "close"
        return super().build_response_header()


class Listener:
    def __init__(self, app: Flask, listening: socket.socket, reach: Reach) -> None:
        trust: dict[str, Any] = (
            {
                "trusted_proxy": LOOPBACK,
                "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
            }
            if isinstance(reach, BehindProxy)
            # Never believed, but kept: they give away a proxy that nobody announced.
            else {"clear_untrusted_proxy_headers": False}
        )
        request_spool.install()
        self._sockets: dict[int, Any] = {}
        self._server: Any = create_server(
            app,
            map=self._sockets,
            sockets=[listening],
            threads=_THREADS,
            connection_limit=_CONNECTIONS,
            max_request_body_size=LARGEST_REQUEST + 1,  # the first size refused
            outbuf_overflow=LARGEST_REQUEST,  # so that a long page needs no disk
            outbuf_high_watermark=MOST_UNSENT,
            max_request_header_size=LONGEST_HEADER,
            ident="",
            **trust,
        )
        cast(Any, self._server).channel_class = ExplainingChannel
        self._stops, self._next_look = 0, 0.0
        for each in _STOP_SIGNALS:
            under_nohup = each.name == "SIGHUP" and signal.getsignal(each) == signal.SIG_IGN
            if not under_nohup:
                signal.signal(each, self._stop)

    def _stop(self, number: int, _: object) -> None:
        # Only Ctrl+C counts twice: a closing terminal may send its signal more than once.
        self._stops = self._stops + 1 if number == signal.SIGINT else max(self._stops, 1)

    def _turn(self, seconds: float) -> None:
        wasyncore.loop(seconds, map=self._sockets, count=1)
        if (now := time.monotonic()) > self._next_look:
            self._next_look = now + _LOOK_SECONDS
            attend_to_slow_readers(self._server, _THREADS)

    def run(self) -> None:
        # A full collection would otherwise walk all that was loaded, for 100 ms at a time.
        gc.freeze()
        gc.set_threshold(10_000)
        # A tap lets go of the interpreter at every query, and waits this long to get it back.
        sys.setswitchinterval(_SWITCH_SECONDS)
        while not self._stops:
            self._turn(0.2)
        self._stop_accepting()
        self._finish()
        self._server.task_dispatcher.shutdown(timeout=1)
        wasyncore.close_all(self._sockets)

    def _stop_accepting(self) -> None:
        """Those whom the system has already let in are served."""
        room = _CONNECTIONS - len(self._sockets)
        for _ in range(room):
            if not select.select([self._server.socket], [], [], 0)[0]:
                break
            self._server.handle_accept()
        wasyncore.dispatcher.close(self._server)  # its own close() would deafen it to its threads

    def _finish(self) -> None:
        channels = self._server.active_channels
        _log.info("Stopping: finishing the requests in hand. Ctrl+C again stops at once.")
        for channel in channels.values():
            channel.task_class = _LastTask
        deadline = time.monotonic() + _MOST_SECONDS_TO_FINISH
        while channels and self._stops < 2 and time.monotonic() < deadline:
            self._turn(0.02)
            for channel in list(channels.values()):
                busy = channel.requests or channel.request or channel.total_outbufs_len
                if not busy and time.time() - channel.last_activity > _QUIET_SECONDS:
                    channel.handle_close()
        if channels:
            _log.warning("Connections cut off unfinished: %d", len(channels))
