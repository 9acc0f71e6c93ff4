"""Waitress spools a large request to disk, and hangs up if that fails. This lets the app answer."""

from contextlib import suppress
from io import RawIOBase
from tempfile import gettempdir
from typing import Any

from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser


class NotSpooledError(Exception):
    """Not an OSError, which Werkzeug would take for a client that has left."""


class _LostBody(RawIOBase):
    def __init__(self, reason: str) -> None:
        self._reason = reason

    def readinto(self, buffer: object) -> int:
        raise NotSpooledError(self._reason)


class _Spool(OverflowableBuffer):
    """After a failure it only counts, since a browser reads no reply until it has sent all."""

    _received, _failure = 0, ""

    def __len__(self) -> int:
        return self._received

    def append(self, s: bytes) -> None:
        self._received += len(s)
        if not self._failure:
            try:
                super().append(s)
            except OSError as error:
                self._failure = str(error)
                self.close()

    def getfile(self) -> Any:
        return _LostBody(self._failure) if self._failure else super().getfile()

    def close(self) -> None:
        with suppress(OSError):  # closing tries the failed write again
            super().close()


class _Parser(HTTPRequestParser):
    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = _Spool(self.adj.inbuf_overflow)


def install() -> None:
    gettempdir()  # chosen once, by writing there: on a full disk none would be found
    HTTPChannel.parser_class = _Parser
