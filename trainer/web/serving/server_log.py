"""The server's log: one line for each event, with no secret in it, and none for an ordinary tap."""

import logging
import re
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from logging.handlers import QueueHandler, QueueListener, RotatingFileHandler
from pathlib import Path
from queue import SimpleQueue
from time import perf_counter

from flask import Response, g, has_request_context, request

SLOW_SECONDS = 2.0
_LONGEST_LINE = 2000
_FILE_BYTES = 2 * 1024 * 1024
_LEVELS = {
    "trainer": logging.INFO,
    "flask_wtf.csrf": logging.INFO,
    # A short queue is the normal state of a busy class.
    "waitress.queue": logging.ERROR,
}
# Libraries quote addresses and a failed statement's values.
_SECRETS = re.compile(
    r"(?P<kept>/link/|/pair/|while serving /[^/\s]*/)[^\s<]\S*"
    r"|(?P<user>://[^:/\s]*:)\S+(?=@)"
    r"|(?P<values>\[parameters: |Failing row contains ).*"
)
_log = logging.getLogger(__name__)


def _safe(line: str) -> str:
    hidden = _SECRETS.sub(lambda found: f"{found[found.lastgroup or 0]}***", line[:_LONGEST_LINE])
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in hidden)


def _visit() -> str:
    """The route's pattern stands for the address, which may hold a one-time link."""
    person = g.get("person")
    who = f" person={person.id}" if person else ""
    return f" [{request.remote_addr}{who} {request.method} {request.url_rule or '(no such page)'}]"


class LineFormatter(logging.Formatter):
    """Whatever a visitor typed stays within its line, so that it cannot forge another."""

    def format(self, record: logging.LogRecord) -> str:
        moment = datetime.fromtimestamp(record.created, UTC)
        visit = _safe(_visit()) if has_request_context() else ""
        message = _safe(record.getMessage())
        lines = [f"{moment:%Y-%m-%dT%H:%M:%SZ} {record.levelname} {record.name}: {message}{visit}"]
        if record.exc_info:
            traceback = self.formatException(record.exc_info)
            lines += (f"  | {_safe(line)}" for line in traceback.split("\n"))
        return "\n".join(lines)


@contextmanager
def logging_to(file: Path | None) -> Iterator[None]:
    """Standard error, and the file if there is one.

    A thread does the writing: a click in a Windows console blocks whoever writes to it.
    """
    queue: SimpleQueue[logging.LogRecord] = SimpleQueue()
    outlets: list[logging.Handler] = [logging.StreamHandler()]
    with ExitStack() as cleanup:
        if file:
            outlets.append(RotatingFileHandler(file, "a", _FILE_BYTES, 4, encoding="utf-8"))
            cleanup.callback(outlets[-1].close)
        listener, inlet = QueueListener(queue, *outlets), QueueHandler(queue)
        inlet.setFormatter(LineFormatter())
        for name, level in _LEVELS.items():
            logging.getLogger(name).setLevel(level)
        listener.start()
        cleanup.callback(listener.stop)
        logging.root.addHandler(inlet)
        cleanup.callback(logging.root.removeHandler, inlet)
        yield


def log_failure(error: BaseException | None) -> None:
    """The error page shows the same reference."""
    g.error_reference = secrets.token_hex(4).upper()
    _log.error("Error %s", g.error_reference, exc_info=error)


def start_the_clock() -> None:
    g.began = perf_counter()


def log_if_notable(response: Response) -> Response:
    if response.status_code in (403, 413):
        _log.warning("Refused: %s", response.status)
    if "began" in g and (took := perf_counter() - g.began) >= SLOW_SECONDS:
        _log.warning("Slow request: %.1f s", took)
    return response
