"""What the terminal tells a classroom, at the start and whenever the address changes."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import StringIO
from threading import Event, Thread

import click
import segno

from trainer.web.serving.bilingual import in_both
from trainer.web.serving.phones import NO_NETWORK, NOT_ENCRYPTED, SAME_WIFI
from trainer.web.serving.reach import Classroom
from trainer.words.language import later

_EVERY_SECONDS = 3
_CHANGED = later(
    "The address has changed. Phones must scan again; the codes on printed slips still work."
)
_log = logging.getLogger(__name__)


def terminal_qr(address: str, encoding: str) -> list[str]:
    """Nothing, where the output has no block characters: the page shows it too."""
    drawn = StringIO()
    segno.make_qr(address).terminal(drawn, border=2, compact=True)
    try:
        drawn.getvalue().encode(encoding)
    except UnicodeEncodeError:
        return []
    # The blocks are the light squares, whatever the terminal's own colours.
    return [click.style(row, "bright_white", "black") for row in drawn.getvalue().splitlines()]


def _announcement(room: Classroom) -> str:
    if address := room.public_address:
        lines = [
            *terminal_qr(address, sys.stdout.encoding),
            f"Phones / Teléfonos: {address}",
            *in_both(SAME_WIFI),
        ]
    else:
        lines = in_both(NO_NETWORK)
    if others := ", ".join(map(str, room.others)):
        lines.append(f"Other addresses / Otras direcciones (--address): {others}")
    lines.append(f"Projector / Proyector: {room.staff_address}/phones")
    return "\n".join(["", *lines, *in_both(NOT_ENCRYPTED), ""])


@contextmanager
def announcing(room: Classroom, tell: Callable[[str], None]) -> Iterator[None]:
    stopping = Event()

    def watch() -> None:
        while not stopping.wait(_EVERY_SECONDS):
            before = room.public_address
            try:
                room.look_again()
                if room.public_address != before:
                    _log.info("The address for phones is now %s", room.public_address or "none")
                    news = in_both(_CHANGED) if room.public_address else []
                    tell("\n".join([*news, _announcement(room)]))
            except OSError as error:
                _log.warning("Could not follow the network's changes: %s", error)

    tell(_announcement(room))
    Thread(target=watch, name="addresses", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
