"""What the server does unasked."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from threading import Event, Thread

from trainer.school import School, assignments, backups, signoff
from trainer.school.exams.marking import close_overdue
from trainer.store.sqlite_files import DataFileError

_EVERY_SECONDS = 5
_TURNS_TO_A_RECOUNT = 12
_LOOK_SECONDS, _RETRY_SECONDS = 60, 600  # for the daily backup
_log = logging.getLogger(__name__)


@contextmanager
def housekeeping(school: School, daily_backups: bool = True) -> Iterator[None]:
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
                _log.exception("Housekeeping failed, and will try again.")

    def back_up() -> None:
        pause = _EVERY_SECONDS
        while daily_backups and not stopping.wait(pause):
            try:
                if made := backups.make_if_due(school):
                    _log.info("Backed up to %s", made)
                pause = _LOOK_SECONDS
            except Exception as error:
                unforeseen = not isinstance(error, DataFileError)
                _log.error("The daily backup failed: %s", error, exc_info=unforeseen)
                pause = _RETRY_SECONDS

    thread = Thread(target=keep_house, name="housekeeping")
    # A long copy holds up neither an exam's end nor the exit. One cut short is cleared away later.
    copier = Thread(target=back_up, name="backups", daemon=True)
    thread.start()
    copier.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
        copier.join(_EVERY_SECONDS)
