"""The masthead and the tabs: a handful of words for each role."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from flask import g, request, session

from trainer.school.exams import inbox
from trainer.store.people import Role
from trainer.web.hooks.connection import is_private, reach
from trainer.web.serving.reach import Classroom
from trainer.web.visitor import lang, me, school, usable_roles
from trainer.words.language import later


class _Place(NamedTuple):
    name: str
    address: str
    also: tuple[str, ...] = ()
    tabs: tuple["_Place", ...] = ()

    def addresses(self) -> Iterator[str]:
        yield from (self.address, *self.also)
        for tab in self.tabs:
            yield from tab.addresses()

    def closeness(self) -> int:
        """The length of its longest address that the page lies under, or 0."""
        under = (each for each in self.addresses() if f"{request.path}/".startswith(f"{each}/"))
        return max(map(len, under), default=0)


def _with_tabs(name: str, *tabs: _Place, also: tuple[str, ...] = ()) -> _Place:
    return _Place(name, tabs[0].address, also, tabs)


_INBOX = _Place(later("Inbox"), "/desk/inbox")
# In the order in which they are offered. Everybody may practise.
_AREAS = {
    Role.SUPERVISOR: _with_tabs(
        later("Supervisor"),
        _with_tabs(
            later("Trainees"),
            _Place(later("Who is ready"), "/floor", ("/trainees",)),
            _Place(later("Groups"), "/floor/groups"),
        ),
        _with_tabs(
            later("Assign"),
            _Place(later("Assignments"), "/floor/assignments"),
            _Place(later("Situations"), "/situations"),
        ),
        _with_tabs(
            later("Results"),
            _Place(later("Review"), "/floor/review"),
            _Place(later("Exams"), "/floor/exams"),
        ),
        _Place(later("Audits"), "/floor/audits"),
        _Place(
            later("Sign-off"),
            "/floor/sign-off",
            ("/floor/history", "/table-tests", "/certificates"),
        ),
        also=("/handbook",),
    ),
    Role.PIT_BOSS: _with_tabs(
        later("Pit boss"),
        _Place(later("Rules"), "/desk", ("/handbook",)),
        _Place(later("Situations"), "/desk/situations", ("/situations",)),
        _Place(later("Questions"), "/desk/questions"),
        _with_tabs(
            later("Exams"),
            _Place(later("Exams"), "/desk/exams", ("/floor/exams",)),
            _INBOX,
        ),
        _Place(later("Sign-off"), "/desk/sign-off"),
    ),
    Role.ADMIN: _with_tabs(
        later("Admin"),
        _Place(later("People"), "/people"),
        _Place(later("Groups"), "/people/groups"),
        _Place(later("History"), "/people/history"),
        _Place(later("Backups"), "/people/backups"),
        _Place(later("Security"), "/people/security"),
    ),
    Role.TRAINEE: _with_tabs(
        later("Practise"),
        _Place(later("Today"), "/today", ("/exams", "/changes")),
        _Place(later("Drills"), "/drills"),
        _Place(later("Table"), "/table"),
        _Place(later("Handbook"), "/handbook"),
        _Place(later("Progress"), "/progress", ("/table-tests", "/certificates")),
    ),
}
_PHONES = _Place(later("Phones"), "/phones")


class Link(NamedTuple):
    name: str
    address: str
    current: bool


class Navigation(NamedTuple):
    area: str = ""
    areas: tuple[Link, ...] = ()
    sections: tuple[Link, ...] = ()
    tabs: tuple[Link, ...] = ()


def _closest(places: tuple[_Place, ...]) -> _Place | None:
    return max(filter(_Place.closeness, places), key=_Place.closeness, default=None)


def tab_links(given: Sequence[Sequence[str]]) -> list[Link]:
    """A page's own tabs: each a name as shown, its address, and any others that lie under it."""
    places = tuple(_Place(name, address, tuple(also)) for name, address, *also in given)
    current = _closest(places)
    return [Link(place.name, place.address, place is current) for place in places]


def _links(
    places: tuple[_Place, ...], current: _Place | None, waiting: int = 0
) -> tuple[Link, ...]:
    def named(place: _Place) -> str:
        counted = waiting and _INBOX in (place, *place.tabs)
        return lang().say(place.name) + (f" ({waiting})" if counted else "")

    return tuple(Link(named(place), place.address, place is current) for place in places)


def _open_roles() -> list[Role]:
    """Whose areas the visitor may enter."""
    return [role for role in _AREAS if role is Role.TRAINEE or role in usable_roles()]


def _last_role() -> Role | None:
    """Whose area they were in. A trainee starts on their own work, whatever else they hold."""
    if session.get("area") in _open_roles():
        return Role(session["area"])
    return next((role for role in (Role.TRAINEE, *_AREAS) if role in usable_roles()), None)


def first_page() -> str | None:
    return _AREAS[role].address if (role := _last_role()) else None


def _enter_area() -> _Place:
    """The page's own. A page of none, or of several, stays in the one that the visitor was in."""
    last = _last_role()
    role = max(_open_roles(), key=lambda each: (_AREAS[each].closeness(), each is last))
    if last and role is not last:
        session["area"] = role.value
    return _AREAS[role]


@contextmanager
def staying_in_the_area() -> Iterator[None]:
    """Around a new sign-in of the same person, which empties the cookie."""
    area = session.get("area")
    yield
    session["area"] = area


def navigation(with_counts: bool) -> Navigation:
    """Only the counts need the database."""
    if not g.get("person") or me().attempt_id:
        return Navigation()
    area, areas = _enter_area(), tuple(_AREAS[role] for role in _open_roles())
    sections = area.tabs
    if area is not _AREAS[Role.TRAINEE] and isinstance(reach(), Classroom) and is_private():
        sections += (_PHONES,)
    section = _closest(sections)
    tabs = section.tabs if section else ()
    counted = with_counts and area is _AREAS[Role.PIT_BOSS]
    waiting = inbox.waiting_for(school(), me()) if counted else 0
    return Navigation(
        lang().say(area.name),
        _links(areas, area) if len(areas) > 1 else (),
        _links(sections, section, waiting),
        _links(tabs, _closest(tabs), waiting),
    )
