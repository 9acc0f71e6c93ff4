"""What the server does unasked."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from trainer.school import School, backups, floor
from trainer.school.exams.compiling import plan_ahead
from trainer.school.exams.marking import close_overdue
from trainer.school.exams.papers import draw_ahead
from trainer.store.database.sqlite_files import DataFileError
from trainer.web.serving.pacing import giving_way

_EVERY_SECONDS = 5
_RECOUNT_SECONDS = 60
_LOOK_SECONDS, _RETRY_SECONDS = 60, 600  # for the daily backup
_log = logging.getLogger(__name__)


@contextmanager
def housekeeping(school: School, daily_backups: bool = True) -> Iterator[None]:
    """Grades attempts that are out of time, prepares what pages will need, and backs up."""
    stopping = Event()

    def repeatedly(chore: Callable[[], float]) -> None:
        """A chore says how long to wait before its next turn."""
        pause: float = _EVERY_SECONDS
        while not stopping.wait(pause):
            try:
                pause = chore()
            except Exception:
                _log.exception("Housekeeping failed, and will try again.")

    def gently(pieces: Iterator[None]) -> None:
        for _ in giving_way(pieces):
            if stopping.is_set():
                return

    def end_attempts() -> float:
        close_overdue(school)
        return _EVERY_SECONDS

    def draw_papers() -> float:
        gently(draw_ahead(school))
        gently(plan_ahead(school))
        return _EVERY_SECONDS

    def recount() -> float:
        gently(floor.count_ahead(school))
        return _RECOUNT_SECONDS

    def back_up() -> float:
        try:
            if made := backups.make_if_due(school):
                _log.info("Backed up to %s", made)
        except Exception as error:
            unforeseen = not isinstance(error, DataFileError)
            _log.error("The daily backup failed: %s", error, exc_info=unforeseen)
            return _RETRY_SECONDS
        return _LOOK_SECONDS

    chores = [end_attempts, draw_papers, recount]
    if daily_backups:
        chores.append(back_up)
    # A long copy does not hold up the exit. It has no backup's name until it is whole and checked.
    threads = [Thread(target=repeatedly, args=[each], daemon=True) for each in chores]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        for thread in threads:
            thread.join(_EVERY_SECONDS)
