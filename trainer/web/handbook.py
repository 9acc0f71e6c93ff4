"""Each house's rules, with pictures, and its ace table."""

from functools import lru_cache

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from trainer.drills import drill_for, offered
from trainer.drills.examples.handbook import Figure, figures
from trainer.game.conduct import SIGNALS
from trainer.school import School, progress
from trainer.web.visitor import me, school, signed_in

pages = Blueprint("handbook", __name__, url_prefix="/handbook")


@lru_cache(maxsize=32)
def _figures(of: School, version_id: int) -> dict[str, list[Figure]]:
    return figures(of.version(version_id))


@pages.get("")
@signed_in
def own() -> ResponseReturnValue:
    return redirect(url_for(".rules", house=school().book_of(me()).id))


@pages.get("/<house>")
@signed_in
def rules(house: str) -> ResponseReturnValue:
    book = school().book(house)
    chapters: dict[str, list[str]] = {}
    for clause in book.clauses:
        chapters.setdefault(clause.partition(".")[0], []).append(clause)
    taught = book.clauses.keys() & {each for drill in offered(book) for each in drill.clauses}
    return render_template(
        "handbook.html",
        book=book,
        chapters=chapters,
        signals=SIGNALS,
        figures=_figures(school(), school().version_ids[house]),
        skill_of={clause: drill_for(book, clause).skill for clause in taught},
        ace_table=progress.ace_table_of(school(), me(), book),
    )


@pages.get("/<house>/ace-table")
@signed_in
def ace_table(house: str) -> ResponseReturnValue:
    book = school().book(house)
    rows = progress.ace_table_of(school(), me(), book)
    return render_template("ace_table.html", book=book, ace_table=rows)
