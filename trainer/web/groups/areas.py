"""The same pages serve two roles. The address says in which one the visitor is acting."""

from typing import Literal

from flask import abort, flash, redirect, url_for
from msgspec.structs import replace
from werkzeug import Response

from trainer.store.people import Person, Role
from trainer.web.visitor import lang, me, open_to

Area = Literal["floor", "people"]
GROUPS = "/<any(floor, people):area>/groups"
_ROLES = {"floor": Role.SUPERVISOR, "people": Role.ADMIN}
managers = open_to(*_ROLES.values())


def acting(area: Area) -> Person:
    """The visitor with that one role, so that an admin's floor shows only their own groups."""
    if _ROLES[area] not in me().roles:
        abort(403)
    return replace(me(), roles=frozenset({_ROLES[area]}))


def counts_told(*counts: tuple[str, int]) -> str:
    """Each message with its count, but for those of which there are none."""
    return " ".join(lang().say(message, n=n) for message, n in counts if n)


def back_to_group(area: Area, group_id: int, news: str) -> Response:
    flash(news)
    return redirect(url_for("groups.group", area=area, group_id=group_id), 303)
