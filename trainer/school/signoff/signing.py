"""Signing a trainee off, and taking a signature back."""

from calendar import monthrange
from datetime import date, timedelta

from msgspec import Struct
from sqlalchemy import Connection

from trainer.school import NotFoundError, RefusedError, School, sight
from trainer.school.signoff import assessment
from trainer.school.signoff.assessment import Readiness
from trainer.school.signoff.defaults import requirements_of
from trainer.school.signoff.houses import houses_for
from trainer.store import certifications, history
from trainer.store.people import Person
from trainer.words.language import later


class Offer(Struct, frozen=True):
    """What a signature made now would be."""

    number: int
    terms: str
    last_day: date


class Signature(Struct, frozen=True):
    house: str
    number: int  # that the certification would have had when the form was shown
    terms: str  # `terms_of` at that moment
    declared: bool
    reason: str


def last_day(signed: date, months: int) -> date:
    """The day before the same date so many months on, or the end of a month too short for it."""
    year, month = divmod(signed.year * 12 + signed.month - 1 + months, 12)
    days = min(signed.day - 1, monthrange(year, month + 1)[1])
    return date(year, month + 1, 1) + timedelta(days - 1)


def next_number(found: Readiness) -> int:
    return found.latest.certification.number + 1 if found.latest else 1


def terms_of(school: School, found: Readiness) -> str:
    """What a signature would cover, so that nobody signs for what they were not shown."""
    unmet = (f"{each.kind}:{each.key}" for each in found.unmet)
    return " ".join((str(school.version_ids[found.house]), *unmet))


def offer(school: School, db: Connection, found: Readiness) -> Offer:
    until = last_day(school.local_now().date(), requirements_of(school, db, found.house).months)
    return Offer(next_number(found), terms_of(school, found), until)


def houses_open_to(school: School, db: Connection, viewer: Person, trainee: Person) -> list[str]:
    """Those of their groups, then any other in which they have been certified."""
    certified = (each.house for each in certifications.of_people(db, [trainee.id]))
    of_groups = houses_for(school, db, viewer, [trainee])[trainee.id]
    return list(dict.fromkeys((*of_groups, *certified)))


def candidate(school: School, db: Connection, viewer: Person, person_id: int, house: str) -> Person:
    trainee = sight.own_trainee(db, viewer, person_id)
    if house not in houses_open_to(school, db, viewer, trainee):
        raise RefusedError(later("They are no longer in a group of that house."))
    if not trainee.active:
        raise RefusedError(later("Make this person active first."))
    return trainee


def sign(school: School, signer: Person, person_id: int, signature: Signature) -> int:
    house = signature.house
    with school.db.writing() as db:
        trainee = candidate(school, db, signer, person_id, house)
        found = assessment.readiness(school, db, [(trainee, house)])[person_id]
        last = found.certification
        if last and (last.number, last.signer_id) == (signature.number, signer.id):
            return last.id
        offered = offer(school, db, found)
        _check(found, offered, signature)
        test, now = found.table_test, school.local_now()
        made = certifications.add(
            db,
            found.needs,
            person_id=person_id,
            house=house,
            number=signature.number,
            book_version_id=school.version_ids[house],
            signer_id=signer.id,
            signed_at=now,
            last_day=offered.last_day,
            table_test_id=int(test.key) if test.met else None,
            override_reason=signature.reason if found.unmet else "",
        )
        kind = "signed-override" if found.unmet else "signed"
        history.record(db, now, signer.id, kind, person_id, certification=made, house=house)
        return made


def _check(found: Readiness, offered: Offer, signature: Signature) -> None:
    if (signature.number, signature.terms) != (offered.number, offered.terms):
        raise RefusedError(later("Their record changed meanwhile. Look it over, and sign again."))
    if found.unmet and not signature.reason:
        raise RefusedError(later("A requirement is not met. Give the reason for the override."))
    if not signature.declared:
        raise RefusedError(later("Tick the declaration to sign."))


def revoke(school: School, supervisor: Person, certification_id: int, reason: str) -> None:
    with school.db.writing() as db:
        found = certifications.by_ids(db, [certification_id]).get(certification_id)
        if found is None:
            raise NotFoundError
        sight.own_trainee(db, supervisor, found.person_id)
        if not reason:
            raise RefusedError(later("Give the reason. It is kept in the record."))
        if certifications.revoke(db, found.id, supervisor.id, school.now(), reason):
            facts = {"certification": found.id, "house": found.house}
            history.record(db, school.now(), supervisor.id, "revoked", found.person_id, **facts)
