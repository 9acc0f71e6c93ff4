"""What people type into forms and addresses."""

from typing import Annotated, TypeVar

from flask import abort, request
from msgspec import Meta, ValidationError, convert

from trainer.school import RefusedError
from trainer.words.language import later

LARGEST_ID = 2**31 - 1  # that a database's integer holds; versions too
LONGEST_REASON = 300
Id = Annotated[int, Meta(ge=1, le=LARGEST_ID)]
_Query = TypeVar("_Query")


def tidy(text: str | None) -> str:
    return " ".join((text or "").replace("\0", " ").split())


def text_given(name: str, longest: int) -> str:
    if len(text := tidy(request.form.get(name))) > longest:
        raise RefusedError(later("Use %(n)s characters at most."), n=longest)
    return text


def query_as(kind: type[_Query]) -> _Query:
    """The address's arguments, less the empty ones. A bad one names no page."""
    try:
        return convert({k: v for k, v in request.args.items() if v}, kind, strict=False)
    except ValidationError:
        abort(404)


def is_id(number: int) -> bool:
    return 0 < number <= LARGEST_ID


def id_or_zero(number: int) -> int:
    """Nothing has the id or the version 0."""
    return number if is_id(number) else 0
