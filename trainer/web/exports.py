"""A report as CSV or XLSX, whichever `?format=` names."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from contextvars import copy_context
from datetime import datetime
from io import BytesIO
from itertools import chain, islice
from tempfile import TemporaryFile

from flask import Response, abort, request, send_file
from werkzeug.utils import secure_filename

from trainer.files.tables import MIMETYPES, write_table
from trainer.files.tables.apart import Batch, write_workbook
from trainer.files.tables.cells import Rows
from trainer.school import RefusedError
from trainer.web.serving.pacing import giving_way
from trainer.web.visitor import lang, school, zone
from trainer.words.language import later, show_number

SHEET_ROWS = 1_048_575  # all that Excel holds under a header
_BATCH = 100
_BEFORE_A_FORMULA = {each: re.compile(rf'(?<=[{each}\r\n])(?=[ \t"]*[=+\-@])') for each in ",;"}


def wanted() -> bool:
    return "format" in request.args


def report(name: str, header: Sequence[str], rows: Rows) -> Response:
    """`name` and `header` are in the reader's language. `rows` may be lazy, and of any length.

    A cell is text, None, a number, a boolean, a date or a moment, which gets the casino's zone.
    """
    kind, batches = request.args.get("format"), _batches(rows)
    if kind not in MIMETYPES:
        abort(404)
    # Drawn now, so that a refusal is an error page and not a broken download.
    batches = chain(list(islice(batches, 1)), batches)
    if kind == "csv":
        response = Response(
            _as_if_in_this_request(_csv(header, batches)), mimetype=MIMETYPES["csv"]
        )
    else:
        response = _xlsx(name, header, batches)
    file_name = secure_filename(f"{name[:80]} {school().local_now():%Y-%m-%d}.{kind}")
    response.headers.set("Content-Disposition", "attachment", filename=file_name)
    return response


def translated(name: str, header: Sequence[str], rows: Rows) -> Response:
    """The same, for a name and a header that are still messages."""
    return report(lang().say(name), [lang().say(each) for each in header], rows)


def check_size(count: int) -> None:
    """A report that knows its length calls this first, to be refused at once."""
    if count > SHEET_ROWS and request.args.get("format") == "xlsx":
        message = later("A sheet holds %(n)s rows. Choose fewer dates, or export as CSV.")
        raise RefusedError(message, n=show_number(SHEET_ROWS, lang().code))


def _batches(rows: Rows) -> Iterator[Batch]:
    rest, local, count = iter(rows), zone(), 0
    while batch := list(islice(rest, _BATCH)):
        count += len(batch)
        check_size(count)
        yield [[c.astimezone(local) if isinstance(c, datetime) else c for c in r] for r in batch]


def _as_if_in_this_request(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Flask's `stream_with_context` leaves the request open on the thread between chunks."""
    context = copy_context()
    return iter(lambda: context.run(next, chunks, b""), b"")


def _guarded(cell: object) -> object:
    """An Excel in the other language cuts a cell at its own separator, and at a new line."""
    if not isinstance(cell, str):
        return cell
    return _BEFORE_A_FORMULA["," if lang().code == "es" else ";"].sub("'", cell)


def _csv(header: Sequence[str], batches: Iterable[Batch]) -> Iterator[bytes]:
    def written(rows: Batch) -> bytes:
        target = BytesIO()
        write_table(target, "csv", lang(), header, ([_guarded(c) for c in row] for row in rows))
        return target.getvalue()

    yield (head := written([]))
    for batch in giving_way(batches):
        yield written(batch).removeprefix(head)


def _xlsx(name: str, header: Sequence[str], batches: Iterable[Batch]) -> Response:
    with ExitStack() as on_failure:
        file = on_failure.enter_context(TemporaryFile())
        write_workbook(file, name, list(header), batches)
        on_failure.pop_all()  # the response closes it
    file.seek(0)
    return send_file(file, MIMETYPES["xlsx"], conditional=False, max_age=0)
