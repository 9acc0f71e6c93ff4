"""The table test, marked on a phone beside the table."""

from typing import cast, get_args

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.school import RefusedError
from trainer.school.signoff import examining
from trainer.store.people import Role
from trainer.web.form_input import text_given
from trainer.web.signoff.desk import MOST_ROWS
from trainer.web.signoff.field_values import PASSED
from trainer.web.visitor import from_the_table, lang, me, open_to, school, signed_in

pages = Blueprint("table_test", __name__)
LONGEST_NOTE = 1000


def _marks() -> dict[int, bool]:
    given = ((n, request.form.get(f"mark-{n}")) for n in range(MOST_ROWS["point"]))
    return {n: PASSED[mark] for n, mark in given if mark in PASSED}


def _page(test_id: int, fault: str | None = None) -> str:
    shown = examining.find(school(), me(), test_id)
    return render_template(
        "signoff/table_test.html", shown=shown, sent=_marks(), longest=LONGEST_NOTE, fault=fault
    )


@pages.post("/trainees/<id:person_id>/sign-off/table-tests")
@open_to(Role.SUPERVISOR)
def begin(person_id: int) -> ResponseReturnValue:
    test_id = examining.begin(school(), me(), person_id, request.args.get("house", ""))
    return redirect(url_for(".sheet", test_id=test_id), 303)


@pages.get("/table-tests/<id:test_id>")
@signed_in
def sheet(test_id: int) -> ResponseReturnValue:
    return _page(test_id)


@pages.post("/table-tests/<id:test_id>")
@open_to(Role.SUPERVISOR)
def mark(test_id: int) -> ResponseReturnValue:
    then = request.form.get("then", "save")
    if then not in get_args(examining.Then):
        abort(400)
    try:
        note = text_given("note", LONGEST_NOTE) if "note" in request.form else None
        test = examining.mark(school(), me(), test_id, _marks(), note, cast(examining.Then, then))
    except RefusedError as refusal:
        fault = refusal.explain(lang())
        return (fault if from_the_table() else _page(test_id, fault)), 409
    if from_the_table():
        return {"said": lang().say("Your marks are saved.")}
    if not test.outcome:
        if then == "finish":
            fault = lang().say("Your marks are saved. Mark every point before you finish.")
            return _page(test_id, fault), 400
        flash(lang().say("Your marks are saved."))
    return redirect(url_for(".sheet", test_id=test_id), 303)
