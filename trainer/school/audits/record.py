"""A dealer's own findings: those that a supervisor has confirmed, and their replies."""

from msgspec import Struct
from sqlalchemy import Connection

from trainer.school import NotFoundError, RefusedError, School
from trainer.school.audits.deciding import Opened
from trainer.school.audits.reporting import A_PAGE, with_decisions
from trainer.school.paging import Page, page_of
from trainer.store.audits import figures, listing
from trainer.store.audits.listing import Listed, Remark
from trainer.store.audits.scope import Scope
from trainer.store.people import Person
from trainer.words.language import later

LONGEST_REPLY, MOST_REPLIES = 1000, 20


class Own(Struct, frozen=True):
    rounds: int
    confirmed: int
    page: Page
    findings: list[Listed]


def own(school: School, dealer: Person, page: int) -> Own:
    """One that was confirmed and then dismissed is still listed, so that they learn of it."""
    scope = Scope([dealer.id])
    with school.db.snapshot() as db:
        overall = figures.together(figures.by_dealer(db, scope).values())
        shown = page_of(listing.count(db, scope, "told"), A_PAGE, page)
        found = listing.among(db, scope, listing.ids(db, scope, "told", rows=shown.rows))
    return Own(overall.rounds, overall.confirmed, shown, found)


def confirmed(db: Connection, person_id: int) -> list[tuple[Listed, Remark | None]]:
    """For the training record. The caller has checked that the viewer may see it."""
    scope = Scope([person_id])
    return list(with_decisions(db, scope, listing.ids(db, scope, "confirmed")))


def unread(school: School, dealer: Person) -> int:
    with school.db.reading() as db:
        return listing.count(db, Scope([dealer.id]), "unread")


def _theirs(db: Connection, dealer: Person, finding_id: int) -> Listed:
    for each in listing.among(db, Scope([dealer.id]), [finding_id]):
        if each.told:
            return each
    raise NotFoundError


def open_own(school: School, dealer: Person, finding_id: int) -> Opened:
    with school.db.snapshot() as db:
        found = _theirs(db, dealer, finding_id)
        remarks = list(listing.remarks_on(db, [finding_id]))
        opened = Opened(found, listing.rows_of(db, finding_id), remarks)
    if found.unread:
        with school.db.writing() as db:
            if _theirs(db, dealer, finding_id).version == found.version:
                listing.change(db, finding_id, unread=False)
    return opened


def reply(school: School, dealer: Person, finding_id: int, text: str) -> None:
    with school.db.writing() as db:
        found = _theirs(db, dealer, finding_id)
        said = list(listing.remarks_on(db, [finding_id]))
        if (said[-1].kind, said[-1].text) == ("reply", text):
            return
        if not 0 < len(text) <= LONGEST_REPLY:
            raise RefusedError(later("Write a reply of up to %(n)s characters."), n=LONGEST_REPLY)
        if sum(each.kind == "reply" for each in said) >= MOST_REPLIES:
            raise RefusedError(later("A finding takes up to %(n)s replies."), n=MOST_REPLIES)
        listing.add_remark(db, found, author_id=dealer.id, kind="reply", text=text, at=school.now())
        listing.change(db, finding_id, replied=True, version=found.version + 1)
