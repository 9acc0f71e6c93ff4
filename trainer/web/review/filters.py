"""A review's filters as they stand in an address, and addresses that keep them."""

from datetime import date
from typing import Annotated, Literal
from urllib.parse import urlencode

from flask import abort, request
from msgspec import Meta, Struct

from trainer.school import RefusedError
from trainer.school.review.scope import Filters
from trainer.store.selection import Only
from trainer.web.form_input import Id, query_as
from trainer.words.labels import SKILLS
from trainer.words.language import later

EARLIEST, LATEST = date(2000, 1, 1), date(2099, 12, 31)


class _Asked(Struct):
    group: Id | None = None
    trainee: Id | None = None
    house: str | None = None
    results: Literal["practice", "exam"] = "practice"
    skill: str | None = None
    clause: Annotated[str, Meta(pattern=r"^[a-z0-9.-]{1,40}\Z")] | None = None
    only: Only | None = None
    page: Id = 1


def day_asked(name: str) -> date | None:
    try:
        day = date.fromisoformat(typed) if (typed := request.args.get(name)) else None
    except ValueError:
        day = date.min
    if day and not EARLIEST <= day <= LATEST:
        raise RefusedError(later("Give each date like 2030-01-31, in the years 2000 to 2099."))
    return day


def page_number() -> int:
    return query_as(_Asked).page


def filters(*, own: bool = False, trainee: int | None = None, narrow: bool = False) -> Filters:
    """Only a list of answers is `narrow`: it may name a trainee, a skill, a clause or a kind."""
    asked = query_as(_Asked)
    first, last = day_asked("from"), day_asked("to")
    if first and last and last < first:
        first, last = last, first
    part = asked if narrow else _Asked()
    if part.skill and part.skill not in SKILLS:
        abort(404)
    return Filters(
        own=own,
        group=None if own else asked.group,
        trainee=None if own else trainee or part.trainee,
        house=asked.house,
        first=first,
        last=last,
        exam=asked.results == "exam",
        skill=part.skill,
        clause=part.clause,
        only=part.only,
    )


def answers_path(own: bool) -> str:
    return "/progress/answers" if own else "/floor/review/answers"


class Links:
    """For templates. An argument takes the place of a filter, and None drops it."""

    def __init__(self, chosen: Filters) -> None:
        self._list = answers_path(chosen.own)
        self._kept = {
            "group": chosen.group,
            "house": chosen.house,
            "from": chosen.first,
            "to": chosen.last,
            "results": "exam" if chosen.exam else None,
        }
        self.narrowed = {n: getattr(chosen, n) for n in ("trainee", "skill", "clause", "only")}

    def query(self, **changes: object) -> str:
        return urlencode([pair for pair in (self._kept | changes).items() if pair[1]])

    def to(self, path: str, **changes: object) -> str:
        return f"{path}?{self.query(**changes)}".rstrip("?")

    def here(self, **changes: object) -> str:
        narrowed = self.narrowed if request.path == self._list else {}
        return self.to(request.path, **narrowed | changes)

    def answers(self, **changes: object) -> str:
        return self.to(self._list, **self.narrowed | changes)
