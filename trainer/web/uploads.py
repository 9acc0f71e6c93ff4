"""A file that the visitor sends, which a preview may carry on to its confirmation."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from pathlib import Path

from flask import abort, request
from werkzeug.datastructures import FileStorage


def name_of(file: FileStorage) -> Path:
    return Path(Path(file.filename or "").name[-100:])


def sent_file(most_bytes: int) -> tuple[Path, bytes] | None:
    """The one chosen, or else the one carried. A byte too many lets its reader refuse it."""
    if file := request.files.get("file"):
        return name_of(file), file.read(most_bytes + 1)
    if "content" not in request.form:
        return None
    try:
        return Path(request.form.get("name", "")), urlsafe_b64decode(request.form["content"])
    except ValueError:
        abort(400)


def carried(path: Path, content: bytes) -> dict[str, str]:
    """The hidden fields of a preview."""
    return {"name": path.name, "content": urlsafe_b64encode(content).decode()}
