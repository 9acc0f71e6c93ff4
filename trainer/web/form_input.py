"""What people type into forms and addresses."""

from typing import Annotated

from flask import request
from msgspec import Meta

from trainer.school import RefusedError
from trainer.words.language import later

LARGEST_ID = 2**31 - 1  # that a database's integer holds; versions too
LONGEST_REASON = 300
Id = Annotated[int, Meta(ge=1, le=LARGEST_ID)]


def tidy(text: str | None) -> str:
    return " ".join((text or "").replace("\0", " ").split())


def text_given(name: str, longest: int) -> str:
    if len(text := tidy(request.form.get(name))) > longest:
        raise RefusedError(later("Use %(n)s characters at most."), n=longest)
    return text


def is_id(number: int) -> bool:
    return 0 < number <= LARGEST_ID


def id_or_zero(number: int) -> int:
    """Nothing has the id or the version 0."""
    return number if is_id(number) else 0
