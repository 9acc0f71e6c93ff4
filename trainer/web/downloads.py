"""Files for the visitor to save."""

from io import BytesIO

from flask import Response, send_file
from werkzeug.utils import secure_filename


def download(content: bytes, name: str, mimetype: str = "text/plain") -> Response:
    """`name` may hold what a user typed."""
    return send_file(
        BytesIO(content), mimetype, as_attachment=True, download_name=secure_filename(name)
    )
