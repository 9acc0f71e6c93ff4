"""Search the bank, and tag, retire or export many questions at once."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.files.questions.checks import UnfitError, one_line
from trainer.school import written
from trainer.school.written import Filter
from trainer.store.people import Role
from trainer.web.downloads import download
from trainer.web.form_input import is_id
from trainer.web.visitor import lang, me, open_to, school
from trainer.web.written.clause_titles import clause_titles
from trainer.words.language import later
from trainer.words.written import KINDS

pages = Blueprint("questions", __name__, url_prefix="/desk/questions")


def _wanted() -> Filter:
    words, tag = (one_line(request.args.get(name, "")[:200]) for name in ("q", "tag"))
    return Filter(words, tag, bool(request.args.get("retired")))


def _address(page: int) -> str:
    words, tag, retired = _wanted()
    query = {"q": words, "tag": tag, "retired": int(retired), "page": page * (page > 1)}
    return url_for(".bank", **{name: value for name, value in query.items() if value})  # type: ignore[arg-type]


def _ticked() -> list[int]:
    return [each for each in request.form.getlist("id", int) if is_id(each)]


def _page(error: str = "") -> str:
    return render_template(
        "written/bank.html",
        listing=written.listing(school(), _wanted(), request.args.get("page", 1, int)),
        wanted=_wanted(),
        address=_address,
        ticked=_ticked(),
        error=error,
        clauses=clause_titles(),
        KINDS=KINDS,
    )


@pages.get("")
@open_to(Role.PIT_BOSS)
def bank() -> ResponseReturnValue:
    return _page()


@pages.post("")
@open_to(Role.PIT_BOSS)
def change() -> ResponseReturnValue:
    which = _wanted() if request.form.get("scope") == "found" else _ticked()
    deed = request.form.get("do")
    try:
        if not which:
            raise UnfitError(later("Tick some questions first, or choose all that were found."))
        if deed == "export":
            return _gift(which)
        if deed in ("retire", "restore"):
            n = written.retire(school(), me(), which, deed == "retire")
        else:
            n = written.tag(school(), which, [request.form.get("tags", "")], deed != "untag")
    except UnfitError as error:
        return _page(error.explain(lang())), 400
    flash(lang().count("%(n)s question changed.", "%(n)s questions changed.", n))
    return redirect(_address(request.args.get("page", 1, int)), 303)


@pages.get("/export")
@open_to(Role.PIT_BOSS)
def export() -> ResponseReturnValue:
    return _gift(_wanted())


def _gift(which: Filter | list[int]) -> ResponseReturnValue:
    name = "-".join(filter(None, (lang().say("Questions").lower(), _wanted().tag)))
    return download(written.export_gift(school(), which).encode(), f"{name}.gift.txt")
