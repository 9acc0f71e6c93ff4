"""Comments on an answer. Whoever may replay somebody else's answer may leave them one."""

from contextlib import suppress

from trainer.school import NotFoundError, RefusedError, School
from trainer.school.records import Record, open_sitting
from trainer.store import answers, comments
from trainer.store.comments import Comment
from trainer.store.people import Person
from trainer.words.language import later

LONGEST, MOST_ON_AN_ANSWER = 1000, 20


def add(school: School, author: Person, sitting_id: int, number: int, text: str, once: str) -> None:
    with school.db.writing() as db:
        _, trainee, _ = open_sitting(school, db, author, sitting_id)
        marked = any(item.answer for item in answers.items_of(db, sitting_id, number, number))
        if trainee.id == author.id or not marked:
            raise NotFoundError
        earlier = comments.on_answer(db, sitting_id, number)
        if any((each.once, each.text) == (once, text) for each in earlier):
            return
        if not 0 < len(text) <= LONGEST:
            raise RefusedError(later("Write a comment of up to %(n)s characters."), n=LONGEST)
        if len(earlier) >= MOST_ON_AN_ANSWER:
            raise RefusedError(later("An answer takes up to %(n)s comments."), n=MOST_ON_AN_ANSWER)
        place = {"sitting_id": sitting_id, "number": number, "person_id": trainee.id}
        comments.add(db, **place, author_id=author.id, text=text, at=school.now(), once=once)


def remove(school: School, author: Person, sitting_id: int, number: int, comment_id: int) -> None:
    """Only one's own. One that has gone already is no fault."""
    with school.db.writing() as db:
        _, trainee, _ = open_sitting(school, db, author, sitting_id)
        named = [c for c in comments.on_answer(db, sitting_id, number) if c.id == comment_id]
        if trainee.id == author.id or any(each.author_id != author.id for each in named):
            raise NotFoundError
        if named:
            comments.remove(db, comment_id)


def note_as_read(school: School, viewer: Person, shown: Record) -> None:
    new = [each.id for each in shown.comments if each.person_id == viewer.id and not each.read_at]
    if new:
        with school.db.writing() as db:
            comments.mark_read(db, new, school.now())


def unread(school: School, person: Person) -> list[Comment]:
    """Oldest first. One on an exam's answer waits until that answer is shown."""
    with school.db.reading() as db:
        waiting, shown = comments.unread(db, person.id), set()
        for sitting_id in {each.sitting_id for each in waiting}:
            with suppress(NotFoundError):
                open_sitting(school, db, person, sitting_id)
                shown.add(sitting_id)
    return [each for each in waiting if each.sitting_id in shown]
