"""Situations to and from the files that the referee reads."""

from pathlib import Path

from trainer.files.situations import read_upload, refereed
from trainer.play.layout import layout_of
from trainer.school import School
from trainer.school.situations import shelf
from trainer.store.people import Person
from trainer.store.situations import Caption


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
    caption = Caption(situation.title, situation.note)
    return shelf.begin(school, author, situation.book.id, layout, caption, form_key)
