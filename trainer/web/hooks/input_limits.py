"""What holds of every request before a view sees it: a bounded size, and no NUL."""

from io import BytesIO
from typing import IO, Any

from flask import Blueprint, Request, abort, request
from flask.blueprints import BlueprintSetupState
from werkzeug.datastructures import ImmutableMultiDict, MultiDict
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.formparser import FormDataParser
from werkzeug.utils import cached_property

MOST_FIELDS = 10_000
pages = Blueprint("input_limits", __name__)


def _without_nul(fields: "MultiDict[str, str]") -> "ImmutableMultiDict[str, str]":
    """PostgreSQL cannot hold one. Nobody types it, but it comes along with pasted text."""
    return ImmutableMultiDict(
        (name.replace("\0", " "), value.replace("\0", " "))
        for name, value in fields.items(multi=True)
    )


class _FormParser(FormDataParser):
    def parse(self, stream: IO[bytes], mimetype: str, *more: Any) -> Any:
        if mimetype == "application/x-www-form-urlencoded":
            body = stream.read()
            if body.count(b"&") >= MOST_FIELDS:  # Werkzeug counts only a multipart form's
                raise RequestEntityTooLarge
            stream = BytesIO(body)
        stream, form, files = super().parse(stream, mimetype, *more)
        for file in files.values():
            file.filename = (file.filename or "").replace("\0", " ")
        return stream, _without_nul(form), files


class _Request(Request):
    form_data_parser_class = _FormParser

    @cached_property
    def args(self) -> "MultiDict[str, str]":
        return _without_nul(Request(self.environ, populate_request=False).args)


@pages.record_once
def _install(state: BlueprintSetupState) -> None:
    state.app.request_class = _Request  # type: ignore[attr-defined]
    state.app.config["MAX_FORM_PARTS"] = MOST_FIELDS


@pages.before_app_request
def _no_page_has_a_nul() -> None:
    if "\0" in request.path:
        abort(404)
