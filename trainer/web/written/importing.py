"""Import a file of questions: a preview, which stores nothing, and then a confirmation."""

import re
from pathlib import Path

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.files.faults import BadFileError
from trainer.files.questions import MAX_FILE_BYTES, read_questions
from trainer.files.questions.checks import MAX_TAG, UnfitError, read_tags
from trainer.files.questions.columns import template
from trainer.files.questions.reading import MAX_QUESTIONS
from trainer.files.tables import MIMETYPES, Format
from trainer.school import written
from trainer.store.people import Role
from trainer.web.downloads import download
from trainer.web.uploads import carried, sent_file
from trainer.web.visitor import LARGEST_REQUEST, lang, me, open_to, school, spoken, takes_up_to
from trainer.words.language import LANGUAGES, later
from trainer.words.written import KINDS, wrong_answers

pages = Blueprint("question_files", __name__, url_prefix="/desk/questions")


def _form(error: str = "") -> str:
    limits = {"megabytes": MAX_FILE_BYTES >> 20, "most": MAX_QUESTIONS}
    return render_template("written/import.html", error=error, **limits)


def _sent() -> tuple[Path, bytes]:
    if sent := sent_file(MAX_FILE_BYTES):
        return sent
    if pasted := request.form.get("pasted", "").rstrip():
        return Path(lang().say("Pasted text")), pasted.encode()
    raise UnfitError(later("Choose a file, or paste some questions."))


def _tags_after(file_name: str) -> tuple[str, ...]:
    """Exams draw by tag, so questions that have none take their file's name."""
    words = re.findall(r"[^\W_]+", Path(file_name).name.partition(".")[0].lower())
    return read_tags([" ".join(words)[:MAX_TAG]])


@pages.route("/import", methods=["GET", "POST"])
@open_to(Role.PIT_BOSS)
@takes_up_to(LARGEST_REQUEST)
def upload() -> ResponseReturnValue:
    if request.method == "GET":
        return _form()
    code = next((code for code in LANGUAGES if code == request.form.get("language")), lang().code)
    try:
        tags = read_tags([request.form.get("tags", "")])
        path, content = _sent()
        reading = read_questions(path, content, code)
        if "content" in request.form:
            added = written.import_found(school(), me(), reading.found, tags).added
            flash(lang().count("%(n)s question added.", "%(n)s questions added.", added))
            return redirect(url_for("questions.bank", tag=next(iter(tags), None)), 303)
        if "file" in request.files and not (tags or any(each.tags for each in reading.found)):
            tags = _tags_after(request.files["file"].filename or "")
    except (BadFileError, UnfitError) as error:
        return _form(error.explain(lang())), 400
    return render_template(
        "written/preview.html",
        **carried(path, content),
        code=code,
        tags=tags,
        problems=reading.problems,
        prospects=written.prospects(school(), reading.found),
        wrong_answers=spoken(wrong_answers),
        KINDS=KINDS,
    )


@pages.get("/template.<any(csv, xlsx):kind>")
@open_to(Role.PIT_BOSS)
def blank(kind: Format) -> ResponseReturnValue:
    name = f"{lang().say('Questions').lower()}.{kind}"
    return download(template(lang(), kind), name, MIMETYPES[kind])
