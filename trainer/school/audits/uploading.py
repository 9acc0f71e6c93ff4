"""Upload a log, say who its dealers are, and remove one that was filed by mistake."""

from pathlib import Path
from threading import BoundedSemaphore
from typing import IO

from sqlalchemy import Connection

from trainer.files.audited.apart import summarise_apart
from trainer.school import NotFoundError, RefusedError, School
from trainer.school.audits.filing import Heading, add, check
from trainer.school.audits.names import known_to
from trainer.school.audits.visibility import Filters, Sight
from trainer.store import history
from trainer.store.audits import figures, filing, listing
from trainer.store.audits.scope import Scope
from trainer.store.people import Person
from trainer.words.language import later

# Each keeps one of the server's four threads waiting, and the class needs the others.
_AT_WORK = BoundedSemaphore(2)


def upload(
    school: School,
    supervisor: Person,
    heading: Heading,
    path: Path,
    source: IO[bytes],
    dealer_id: int | None,
) -> tuple[int, bool]:
    """The audit's id, and whether it is new."""
    with school.db.reading() as db:
        check(db, supervisor, dealer_id, heading.title)
    if heading.day > school.local_now().date():
        raise RefusedError(later("That day has not come yet."))
    if not _AT_WORK.acquire(blocking=False):
        raise RefusedError(later("Two other logs are being checked. Try again in a minute."))
    try:
        summary = summarise_apart(path, source, school.version(heading.rulebook_version_id))
    finally:
        _AT_WORK.release()
    assert summary.digest
    with school.db.writing() as db:
        if earlier := filing.first_with(db, "digest", summary.digest):
            _claim(school, db, supervisor, earlier, dealer_id)
            return earlier.id, False
        if dealer_id and "" not in summary.shares and not summary.practice:
            names = known_to(db, supervisor)
            if any(names.match(name) != dealer_id for name in summary.shares):
                message = later("This log names its own dealers. Choose “As the log says”.")
                raise RefusedError(message)
        return add(school, db, supervisor, heading, summary, dealer_id, summary.digest), True


def _claim(
    school: School, db: Connection, supervisor: Person, audit: filing.Audit, dealer_id: int | None
) -> None:
    """Whoever filed it first could not match the names of another supervisor's trainees."""
    names = known_to(db, supervisor)
    for share in figures.shares_in(db, Scope([], audit.uploader_id, [audit.id])):
        person_id = names.match(share.name) if share.name else dealer_id
        unclaimed = not share.person_id and audit.source != "practice"
        if person_id and unclaimed and audit.uploader_id != supervisor.id:
            _set_dealer(school, db, supervisor, audit.id, share, person_id)
    if not Sight(db, supervisor).sees(audit.id):
        message = later("%(name)s has filed this log already, so it was not counted again.")
        raise RefusedError(message, name=audit.uploader)


def _set_dealer(
    school: School,
    db: Connection,
    supervisor: Person,
    audit_id: int,
    share: figures.Share,
    person_id: int | None,
) -> None:
    filing.set_dealer(db, share.id, person_id)
    for kind, subject_id in (("audit-unmatched", share.person_id), ("audit-matched", person_id)):
        if subject_id:
            history.record(db, school.now(), supervisor.id, kind, subject_id, audit=audit_id)


def _own_shares(db: Connection, sight: Sight, audit_id: int) -> dict[int, figures.Share]:
    if sight.audit(audit_id).uploader_id != sight.viewer.id:
        raise NotFoundError
    return {each.id: each for each in figures.shares_in(db, sight.scope(Filters(audit=audit_id)))}


def name_dealer(
    school: School,
    supervisor: Person,
    audit_id: int,
    share_id: int,
    version: int,
    person_id: int | None,
) -> None:
    """None makes the share nobody's."""
    with school.db.writing() as db:
        sight = Sight(db, supervisor)
        if (share := _own_shares(db, sight, audit_id).get(share_id)) is None:
            raise NotFoundError
        if share.person_id == person_id:
            return
        check(db, supervisor, person_id, "")
        if sight.audit(audit_id).source == "practice":
            raise RefusedError(later("Rounds of the practice table join nobody's record."))
        if share.version != version:
            raise RefusedError(later("Somebody has just said who this is. Look again."))
        if share.person_id and share.person_id not in sight.trainees:
            raise RefusedError(later("This dealer is not one of your trainees."))
        if share.person_id and listing.confirmed_in(db, share.id):
            message = later("Some of these findings are on their record. Dismiss those first.")
            raise RefusedError(message)
        _set_dealer(school, db, supervisor, audit_id, share, person_id)


def remove(school: School, supervisor: Person, audit_id: int) -> None:
    with school.db.writing() as db:
        shares = _own_shares(db, Sight(db, supervisor), audit_id)
        if any(each.person_id == supervisor.id for each in shares.values()):
            raise RefusedError(later("You dealt some of these rounds, so you cannot remove them."))
        if filing.is_on_a_record(db, audit_id):
            message = later("A finding of this audit has been on a dealer's record, so it stays.")
            raise RefusedError(message)
        filing.remove(db, audit_id)
        history.record(db, school.now(), supervisor.id, "audit-removed", audit=audit_id)


def dealers_on_offer(school: School, supervisor: Person) -> list[Person]:
    with school.db.reading() as db:
        return [each for each in Sight(db, supervisor).trainees.values() if not each.erased_at]
