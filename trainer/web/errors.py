"""What a visitor is told when a request cannot be served."""

from flask import Blueprint, current_app, g, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import OperationalError
from werkzeug.exceptions import HTTPException

from trainer.files.faults import BadFileError
from trainer.questions.grading import ForeignResponseError, UnreadableAmountError
from trainer.school import NotFoundError, RefusedError
from trainer.store.database.sqlite_files import DISK_FULL, DataFileError
from trainer.web.hooks.input_limits import MOST_FIELDS
from trainer.web.serving.request_spool import NotSpooledError
from trainer.web.visitor import from_the_table, lang
from trainer.words.language import later

pages = Blueprint("errors", __name__)

_STALE = later("This page is out of date, so nothing was changed. Reload it and try again.")
_GONE = later("Nothing was saved: this no longer exists, or is no longer open to you.")
_REFERENCE = later("If it happens again, give this reference to whoever runs the server:")
_MESSAGES = {
    401: later("Your sign-in has ended. Sign in again, and you carry on where you are."),
    403: later("This page is not open to your role."),
    404: later("There is no such page."),
    500: later("Something went wrong on the server. Try again."),
}


def _tell(message: str, status: int) -> ResponseReturnValue:
    return _show(lang().say(message), status)


def _show(text: str, status: int) -> ResponseReturnValue:
    if from_the_table():
        if reference := g.get("error_reference"):
            text = f"{text} {lang().say(_REFERENCE)} {reference}"
        return text, status, {"Content-Type": "text/plain; charset=utf-8"}
    return render_template("error.html", message=text), status


@pages.app_errorhandler(HTTPException)
def _http(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    if status == 404:
        return _not_found(error)
    return _tell(_MESSAGES.get(status, _STALE), status)


@pages.app_errorhandler(413)
def _too_large(error: HTTPException) -> ResponseReturnValue:
    text = lang().say(
        "That is more than this form takes: %(kb)s KB and %(fields)s fields in all. Nothing was "
        "changed. Go back to what you typed, and shorten the text or split the file.",
        kb=(request.max_content_length or 0) >> 10,
        fields=MOST_FIELDS,
    )
    return _show(text, 413)


@pages.app_errorhandler(ForeignResponseError)
def _foreign(error: ForeignResponseError) -> ResponseReturnValue:
    return _tell(_STALE, 409)


@pages.app_errorhandler(NotFoundError)
def _not_found(error: Exception) -> ResponseReturnValue:
    return _tell(_GONE if request.method == "POST" and request.url_rule else _MESSAGES[404], 404)


@pages.app_errorhandler(RefusedError)
@pages.app_errorhandler(BadFileError)
def _refused(error: RefusedError | BadFileError) -> ResponseReturnValue:
    return _show(error.explain(lang()), 400)


@pages.app_errorhandler(UnreadableAmountError)
def _unreadable_amount(error: UnreadableAmountError) -> ResponseReturnValue:
    return _tell(
        later("That is not an amount. Type it like 1250 or 37.50; it was not marked."), 422
    )


@pages.app_errorhandler(OperationalError)
def _database(error: OperationalError) -> ResponseReturnValue:
    current_app.logger.error("The database refused: %s", error.orig)
    if request.method == "GET":
        return _tell(later("The database is busy or its disk is full. Try again."), 503)
    return _tell(later("Not saved: the database is busy or its disk is full. Try again."), 503)


@pages.app_errorhandler(OSError)
@pages.app_errorhandler(NotSpooledError)
def _disk_full(error: OSError | NotSpooledError) -> ResponseReturnValue:
    if isinstance(error, OSError) and error.errno not in DISK_FULL:
        raise error
    current_app.logger.error("A temporary file could not be written: %s", error)
    if request.method == "GET":
        return _tell(later("The server's disk is full. Tell an admin, and try again."), 503)
    return _tell(later("Not saved: the server's disk is full. Tell an admin, and try again."), 503)


@pages.app_errorhandler(DataFileError)
def _data_file(error: DataFileError) -> ResponseReturnValue:
    current_app.logger.error("%s", error)
    return _show(error.explain(lang()), 503)
