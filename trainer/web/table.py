"""The practice table."""

from io import BytesIO

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from trainer.files.logs import write_log
from trainer.files.tables import MIMETYPES
from trainer.school import RefusedError, table, table_log
from trainer.web.downloads import download
from trainer.web.forms import page_with, showing_refusal
from trainer.web.practice import reply_to, stage
from trainer.web.table_form import TableForm
from trainer.web.visitor import lang, me, school, signed_in

pages = Blueprint("table", __name__, url_prefix="/table")


@pages.route("", methods=["GET", "POST"])
@signed_in
def lobby() -> ResponseReturnValue:
    book = school().book_of(me())
    form = TableForm(book.settings.seats)
    if form.validate_on_submit():  # type: ignore[no-untyped-call]
        with showing_refusal(form):
            sitting_id = table.start(school(), me(), form.options())
            return redirect(url_for(".sitting", sitting_id=sitting_id), 303)
    left, verbs = table.unfinished(school(), me()), table.verbs_of_a_round(book)
    return page_with(form, "table_lobby.html", left=left, book=book, verbs=verbs)


@pages.get("/<id:sitting_id>")
@signed_in
def sitting(sitting_id: int) -> ResponseReturnValue:
    return stage(table.turn(school(), me(), sitting_id))


@pages.post("/<id:sitting_id>/answers/<id:number>")
@signed_in
def answer(sitting_id: int, number: int) -> ResponseReturnValue:
    return stage(table.answer(school(), me(), sitting_id, reply_to(number)))


@pages.post("/<id:sitting_id>/undo/<id:number>")
@signed_in
def undo(sitting_id: int, number: int) -> ResponseReturnValue:
    return stage(table.undo(school(), me(), sitting_id, number))


@pages.post("/<id:sitting_id>/close")
@signed_in
def close(sitting_id: int) -> ResponseReturnValue:
    table.close(school(), me(), sitting_id)
    return redirect(url_for("progress.record", sitting_id=sitting_id), 303)


@pages.get("/<id:sitting_id>/log")
@signed_in
def log(sitting_id: int) -> ResponseReturnValue:
    kind, file = request.args.get("format", "csv"), BytesIO()
    if kind not in MIMETYPES:
        abort(404)
    write_log(file, kind, lang(), table_log.rows(school(), me(), sitting_id))
    return download(file.getvalue(), f"table-log-{sitting_id}.{kind}", MIMETYPES[kind])


@pages.app_template_global()
def why_no_table_log(sitting_id: int) -> str | None:
    try:
        table_log.rows(school(), me(), sitting_id)
    except RefusedError as refusal:
        return refusal.explain(lang())
    return None
