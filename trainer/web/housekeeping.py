"""What the server does unasked."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from threading import Event, Thread

from trainer.school import School, assignments, signoff
from trainer.school.exams.marking import close_overdue

_EVERY_SECONDS = 5
_TURNS_TO_A_RECOUNT = 12


@contextmanager
def housekeeping(school: School) -> Iterator[None]:
    """Grades the attempts whose time has run out, and counts progress before a page needs it."""
    stopping = Event()

    def keep_house() -> None:
        for turn in count():
            if stopping.wait(_EVERY_SECONDS):
                return
            try:
                close_overdue(school)
                if turn % _TURNS_TO_A_RECOUNT == 0:
                    assignments.warm_up(school)
                    signoff.warm_up(school)
            except Exception:
                logging.getLogger(__name__).exception("Housekeeping failed, and will try again.")

    thread = Thread(target=keep_house, name="housekeeping")
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
