"""Upload a table log, and download an empty one."""

from collections.abc import Sequence
from datetime import date
from io import BytesIO

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct

from trainer.files.audited.apart import UPLOAD_LIMITS
from trainer.files.audited.summing import MOST_MISTAKES
from trainer.files.faults import BadFileError
from trainer.files.log_words import ACTIONS, BANK, COLUMNS, word
from trainer.files.logs import write_log
from trainer.files.tables import MIMETYPES, Format
from trainer.school import RefusedError
from trainer.school.audits import filing, uploading
from trainer.store.people import Role
from trainer.web.audits.forms import sent
from trainer.web.downloads import download
from trainer.web.form_input import Id, tidy
from trainer.web.review.filters import EARLIEST
from trainer.web.uploads import name_of
from trainer.web.visitor import LARGEST_REQUEST, lang, me, open_to, school, takes_up_to
from trainer.words.language import language, later

pages = Blueprint("audit_upload", __name__, url_prefix="/floor/audits")


class _Chosen(Struct):
    house: str
    dealer: Id | None = None


def _day() -> date:
    typed = request.form.get("day")
    try:
        day = date.fromisoformat(typed) if typed else school().local_now().date()
    except ValueError:
        day = date.min
    if day < EARLIEST:
        raise RefusedError(later("Give each date like 2030-01-31, in the years 2000 to 2099."))
    return day


def _example() -> list[Sequence[str]]:
    bet, deal = word(lang(), ACTIONS, "bet"), word(lang(), ACTIONS, "deal")
    bank = word(lang(), BANK, "bank")
    header = [word(lang(), COLUMNS, name) for name in ("round", "action", "seat", "card", "amount")]
    return [
        header,
        ("1", bet, "3", "", "25"),
        ("1", deal, "3", "Kh", ""),
        ("1", deal, bank, "9s", ""),
    ]


def _upload() -> ResponseReturnValue:
    chosen, file = sent(_Chosen), request.files.get("file")
    version_id = school().version_ids[school().book(chosen.house).id]
    heading = filing.Heading("upload", version_id, tidy(request.form.get("title")), _day())
    if not file:
        raise RefusedError(later("Choose the log's file."))
    path = name_of(file)
    audit_id, new = uploading.upload(school(), me(), heading, path, file.stream, chosen.dealer)
    if not new:
        flash(lang().say("This log was filed already, so it was not counted again. Here it is."))
    return redirect(url_for("audits.one", audit_id=audit_id), 303)


@pages.route("/upload", methods=["GET", "POST"])
@open_to(Role.SUPERVISOR)
@takes_up_to(LARGEST_REQUEST)
def upload() -> ResponseReturnValue:
    refusal = None
    if request.method == "POST":
        try:
            return _upload()
        except (BadFileError, RefusedError) as error:
            refusal = error
    page = render_template(
        "audits/upload.html",
        refusal=refusal,
        house=request.form.get("house") or school().default_house,
        houses=school().books.values(),
        trainees=uploading.dealers_on_offer(school(), me()),
        days={"min": EARLIEST, "max": school().local_now().date()},
        limits=UPLOAD_LIMITS,
        most_findings=MOST_MISTAKES,
        longest_title=filing.LONGEST_TITLE,
        actions=[word(lang(), ACTIONS, name) for name in ACTIONS],
        example=_example(),
    )
    return page, 400 if refusal else 200


@pages.get("/template-<any(es, en):code>.<any(csv, xlsx):kind>")
@open_to(Role.SUPERVISOR)
def template(code: str, kind: Format) -> ResponseReturnValue:
    write_log(target := BytesIO(), kind, language(code), [])
    name = language(code).say("Table log").lower()
    return download(target.getvalue(), f"{name}.{kind}", MIMETYPES[kind])
