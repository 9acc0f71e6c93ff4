"""A report's filters as they stand in an address, and decisions as they stand in a form."""

from typing import Literal, TypeVar
from urllib.parse import urlencode

import msgspec
from flask import abort, flash, request
from msgspec import Struct

from trainer.school.audits import deciding
from trainer.school.audits.visibility import Filters
from trainer.store.audits.listing import Decision
from trainer.web.form_input import Id, query_as, tidy
from trainer.web.review import filters as review
from trainer.web.visitor import lang, me, school

_Form = TypeVar("_Form")
_KEPT = "group", "from", "to", "trainee", "name", "clause", "show", "page", "audits"
_Shown = Literal["standing", "open", "confirmed", "dismissed", "replied", "advice", "gaps"]


class Asked(Struct):
    show: _Shown = "standing"
    name: Id | None = None
    audits: Id = 1  # the page of that list
    naming: Id = 1  # and of the names in a log
    whole: bool = False  # for printing
    row: Id | None = None


def asked() -> Asked:
    return query_as(Asked)


def filters(audit: int | None = None, dealer: int | None = None) -> Filters:
    common, own = review.filters(trainee=dealer, narrow=True), asked()
    return Filters(
        audit=audit,
        group=common.group,
        dealer=common.trainee,
        named_as=own.name,
        first=common.first,
        last=common.last,
        shown=own.show,
        clause=common.clause,
    )


class Links:
    """For templates. An argument takes the place of a filter, and None drops it."""

    @staticmethod
    def here(**changes: object) -> str:
        kept: dict[str, object] = {name: request.args.get(name) for name in _KEPT}
        if changes:
            kept |= {"page": None, "audits": None}
        query = urlencode([pair for pair in (kept | changes).items() if pair[1]])
        return f"{request.path}?{query}".rstrip("?")


def sent(kind: type[_Form], **values: object) -> _Form:
    """The fields that nobody types, so that a bad one is a stale or foreign form."""
    fields = {name: value for name, value in request.form.items() if value}
    try:
        return msgspec.convert(fields | values, kind, strict=False)
    except msgspec.ValidationError:
        abort(400)


class _Ruling(Struct):
    decision: Decision
    seen: dict[Id, Id]


def ticked() -> dict[str, str]:
    """Each finding's id, and its version."""
    return dict(each.partition(":")[::2] for each in request.form.getlist("finding"))


def decide() -> None:
    ruling, count = sent(_Ruling, seen=ticked()), lang().count
    deciding.decide(school(), me(), ruling.seen, ruling.decision, tidy(request.form.get("reason")))
    if ruling.decision == "confirmed":
        flash(count("%(n)s finding confirmed.", "%(n)s findings confirmed.", len(ruling.seen)))
    else:
        flash(count("%(n)s finding dismissed.", "%(n)s findings dismissed.", len(ruling.seen)))
