"""Keep situations: begin one, find them, copy and retire."""

from sqlalchemy import Connection

from trainer.game.rulebook import Text
from trainer.play.builder.layout import Layout
from trainer.school import NotFoundError, RefusedError, School
from trainer.store import history, situations
from trainer.store.people import Person
from trainer.store.situations import Caption, Stored
from trainer.words.language import language, later

MAX_TITLE, MAX_NOTE = 80, 1000
MAX_ROUNDS, MAX_BACKERS, MAX_REQUESTS, MAX_TICKS = 30, 8, 40, 100


def check_size(layout: Layout) -> None:
    boxes = [box for laid in layout.rounds for box in laid.boxes]
    backers = max((len(box.behind) for box in boxes), default=0)
    requests = max((len(box.plays) for box in boxes), default=0)
    for count, most, message in (
        (len(layout.rounds), MAX_ROUNDS, later("A situation takes %(n)s rounds at most.")),
        (backers, MAX_BACKERS, later("A box takes %(n)s backers at most.")),
        (requests, MAX_REQUESTS, later("A box takes %(n)s requests a round at most.")),
        (layout.ticks, MAX_TICKS, later("A situation takes %(n)s ticks at most.")),
    ):
        if count > most:
            raise RefusedError(message, n=most)


def check_caption(caption: Caption) -> None:
    for text, most, message in (
        (caption.title, MAX_TITLE, later("A title takes %(n)s characters at most.")),
        (caption.note, MAX_NOTE, later("A note takes %(n)s characters at most.")),
    ):
        if max(len(text.en), len(text.es)) > most:
            raise RefusedError(message, n=most)


def begin(
    school: School,
    author: Person,
    house: str,
    layout: Layout,
    caption: Caption,
    form_key: str | None = None,
) -> int:
    check_size(layout)
    check_caption(caption)
    house, now = school.book(house).id, school.now()
    with school.db.writing() as db:
        if form_key and (made := situations.made_by_form(db, form_key)):
            return made
        content = {"house": house, "layout": layout, "caption": caption}
        made = situations.add(db, author_id=author.id, changed_at=now, form_key=form_key, **content)
        history.record(db, now, author.id, "situation-made", situation=made)
    return made


def held(db: Connection, situation_id: int) -> Stored:
    if stored := situations.by_ids(db, [situation_id]).get(situation_id):
        return stored
    raise NotFoundError


def one(school: School, situation_id: int) -> Stored:
    with school.db.reading() as db:
        return held(db, situation_id)


def listed(school: School, retired: bool = False) -> list[Stored]:
    with school.db.reading() as db:
        return situations.listed(db, retired)


def copy(
    school: School, author: Person, situation_id: int, house: str | None, form_key: str | None
) -> int:
    stored = one(school, situation_id)
    titles = (
        stored.caption.title[code]
        and language(code).say("Copy of %(title)s", title=stored.caption.title[code])[:MAX_TITLE]
        for code in ("en", "es")
    )
    caption = Caption(Text(*titles), stored.caption.note)
    return begin(school, author, house or stored.house, stored.layout, caption, form_key)


def set_retired(school: School, person: Person, situation_id: int, retired: bool) -> None:
    with school.db.writing() as db:
        stored = held(db, situation_id)
        if stored.retired != retired:
            situations.change(db, stored, retired=retired, changed_at=school.now())
            kind = "situation-retired" if retired else "situation-restored"
            history.record(db, school.now(), person.id, kind, situation=situation_id)
