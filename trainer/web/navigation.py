"""The sections in the masthead: a handful of words for each role."""

from flask import g, request

from trainer.store.people import Role
from trainer.web.hooks.connection import is_private, reach
from trainer.web.serving.reach import Classroom
from trainer.web.visitor import lang, me, usable_roles
from trainer.words.language import later

# A name, its address, and any others that lie under it.
_Section = tuple[str, ...]
_PRACTICE: list[_Section] = [
    (later("Today"), "/today", "/exams", "/changes"),
    (later("Drills"), "/drills"),
    (later("Table"), "/table"),
    (later("Handbook"), "/handbook"),
    (later("Progress"), "/progress"),
]
_STAFF: dict[Role, _Section] = {
    Role.SUPERVISOR: (later("Floor"), "/floor", "/trainees", "/situations"),
    Role.PIT_BOSS: (later("Desk"), "/desk"),
    Role.ADMIN: (later("People"), "/people"),
}
_PHONES: _Section = (later("Phones"), "/phones")


def leads_to(address: str, path: str) -> bool:
    return f"{path}/".startswith(f"{address}/")


def _shown(name: str, *addresses: str) -> tuple[str, str, bool]:
    return lang().say(name), addresses[0], any(leads_to(each, request.path) for each in addresses)


def navigation() -> tuple[list[tuple[str, str, bool]], list[tuple[str, str]]]:
    """The sections and, for staff on a practice page, the practice pages as tabs."""
    if not g.get("person") or me().attempt_id:
        return [], []
    practice = [_shown(*section) for section in _PRACTICE]
    roles = usable_roles()
    own = [_shown(*section) for role, section in _STAFF.items() if role in roles]
    if not own:
        return practice, []
    if isinstance(reach(), Classroom) and is_private():
        own.append(_shown(*_PHONES))
    practising = any(current for *_, current in practice)
    tabs = [(name, address) for name, address, _ in practice] if practising else []
    return [*own, (lang().say("Practise"), practice[0][1], practising)], tabs
