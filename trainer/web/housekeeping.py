"""What the server does unasked."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from trainer.school import School
from trainer.school.exams.marking import close_overdue

_EVERY_SECONDS = 5


@contextmanager
def housekeeping(school: School) -> Iterator[None]:
    """Grades the attempts whose time has run out, whether or not anybody comes back to them."""
    stopping = Event()

    def keep_house() -> None:
        while not stopping.wait(_EVERY_SECONDS):
            try:
                close_overdue(school)
            except Exception:
                logging.getLogger(__name__).exception("Housekeeping failed, and will try again.")

    thread = Thread(target=keep_house, name="housekeeping")
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
