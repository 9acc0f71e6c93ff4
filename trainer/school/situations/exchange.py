"""Situations to and from the files that the referee reads."""

from pathlib import Path

from msgspec.structs import replace

from trainer.files.faults import BadFileError
from trainer.files.situation_export import exported
from trainer.files.situations import read_upload, refereed, round_place
from trainer.files.toml import spelled
from trainer.play.builder import edits
from trainer.play.builder.layout import layout_of
from trainer.play.builder.rehearsal import Rehearsal, lost_ticks
from trainer.school import School
from trainer.school.situations import shelf
from trainer.school.situations.asking import UnfinishedError
from trainer.store.people import Person
from trainer.store.situations import Caption, Stored
from trainer.words.language import later


def import_file(
    school: School,
    author: Person,
    name: str,
    content: bytes,
    house: str | None = None,
    form_key: str | None = None,
) -> int:
    """`house`, if given, stands in for the file's own. Raises BadFileError."""
    path = Path(name)
    situation = read_upload(path, content, school.books, school.book(house) if house else None)
    layout = layout_of(situation, refereed(path, situation))
    shelf.check_size(layout)
    for number, step in lost_ticks(layout, situation.book):
        message = later(
            "`ask` names the step %(value)s, which this round does not have. "
            "`trainer referee --names` prints the names."
        )
        raise BadFileError(path, (round_place(number),), (message, {"value": spelled(step)}))
    caption = Caption(situation.title, situation.note)
    return shelf.begin(school, author, situation.book.id, layout, caption, form_key)


def export_file(school: School, stored: Stored) -> bytes:
    """Only what is played goes into the file. Raises RefusedError while it is unfinished."""
    book, layout = school.book(stored.house), stored.layout
    for number, name in lost_ticks(layout, book):
        layout = edits.with_tick(layout, number, name, ticked=False)
    rehearsal = Rehearsal(layout, book).run()
    if rehearsal.halt:
        raise UnfinishedError(rehearsal)
    title, note = stored.caption.title, stored.caption.note
    return exported(replace(rehearsal.as_situation(), title=title, note=note))
