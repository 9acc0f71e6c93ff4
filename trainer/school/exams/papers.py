"""Papers, drawn ahead of the exam, since a whole class starts at once.

Each is given out once. They are kept in memory only: with none ready, one is drawn on the spot.
"""

import secrets
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from random import Random
from threading import Lock
from weakref import WeakKeyDictionary

from msgspec import Struct, field

from trainer.exams import paper
from trainer.exams.edition import Edition
from trainer.exams.paper import Paper
from trainer.school import School
from trainer.school.exams import edition_of
from trainer.shift import flow
from trainer.shift.state import Shift
from trainer.store import attempts, exams, sittings
from trainer.store.exams import Published

MOST_OF_AN_EXAM, MOST_IN_ALL = 100, 200
_AHEAD = timedelta(hours=1)
_RUSH_LASTS = timedelta(seconds=20)


class Issue(Struct, frozen=True):
    paper: Paper
    packed: list[bytes]
    shift: Shift | None


class _Stock(Struct):
    by_edition: defaultdict[int, deque[Issue]] = field(default_factory=lambda: defaultdict(deque))
    last_given: datetime | None = None


_STOCKS: WeakKeyDictionary[School, _Stock] = WeakKeyDictionary()
_ONE_AT_A_TIME = Lock()  # threads that draw side by side only slow each other down


def drawn(school: School, edition: Edition) -> Issue:
    rng = Random(secrets.randbits(64))
    made, book = paper.draw(edition, school.version, rng), school.version(edition.book_version_id)
    shift = flow.begin(book, made.table, rng.getrandbits(40)) if made.table else None
    return Issue(made.paper, list(map(sittings.packed, made.questions)), shift)


def give_out(school: School, edition_id: int) -> Issue:
    stock = _STOCKS.setdefault(school, _Stock())
    stock.last_given = school.now()
    try:
        return stock.by_edition[edition_id].popleft()
    except IndexError:
        with _ONE_AT_A_TIME:
            return drawn(school, edition_of(school, edition_id))


def _is_near(edition: Published, now: datetime) -> bool:
    opens, closes = edition.draft.opens_at, edition.draft.closes_at
    return not (opens and opens > now + _AHEAD) and not (closes and closes <= now)


def _wanted(school: School) -> dict[int, int]:
    """By edition: a paper for each trainee who has not sat it. The latest published come first."""
    wanted: dict[int, int] = {}
    with school.db.reading() as db:
        near = [e.live for e in exams.every(db) if e.live and _is_near(e.live, school.now())]
        for edition in sorted(near, key=lambda each: -each.id):
            if room := min(MOST_OF_AN_EXAM, MOST_IN_ALL - sum(wanted.values())):
                wanted[edition.id] = min(room, attempts.trainees_yet_to_sit(db, edition.exam_id))
    return wanted


def draw_ahead(school: School) -> Iterator[None]:
    """Pauses after each paper, and gives way to a class that is starting."""
    stock, wanted = _STOCKS.setdefault(school, _Stock()), _wanted(school)
    for edition_id, ready in list(stock.by_edition.items()):
        with suppress(IndexError):  # a trainee may take the last one meanwhile
            while len(ready) > wanted.get(edition_id, 0):
                ready.pop()
    for edition_id, count in wanted.items():
        while len(ready := stock.by_edition[edition_id]) < count:
            if stock.last_given and school.now() - stock.last_given < _RUSH_LASTS:
                return
            ready.append(drawn(school, edition_of(school, edition_id)))
            yield
