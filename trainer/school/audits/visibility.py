"""What of the audits a supervisor may see, and rule on."""

from datetime import date

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from trainer.school import NotFoundError, sight
from trainer.store.audits import figures, filing
from trainer.store.audits.listing import Listed
from trainer.store.audits.scope import Scope
from trainer.store.people import Person, Role


class Filters(Struct, frozen=True, kw_only=True):
    audit: int | None = None
    group: int | None = None
    dealer: int | None = None
    named_as: int | None = None
    first: date | None = None
    last: date | None = None
    shown: str = "standing"  # this and the clause narrow the list, and not the figures
    clause: str | None = None


class Sight:
    """All of the audits that they filed, and their own trainees' part of any other."""

    def __init__(self, db: Connection, viewer: Person) -> None:
        if Role.SUPERVISOR not in viewer.roles:
            raise NotFoundError
        self._db, self.viewer = db, viewer
        self.trainees = {each.id: each for each in sight.own_trainees(db, viewer)}
        self.whole = Scope(list(self.trainees), viewer.id)

    def scope(self, filters: Filters) -> Scope:
        scope = self.whole
        if filters.group:
            scope = Scope([e.id for e in sight.own_trainees(self._db, self.viewer, filters.group)])
        if filters.dealer:
            if filters.dealer not in self.trainees:
                raise NotFoundError
            scope = Scope([filters.dealer])
        return replace(
            scope,
            audit_ids=[filters.audit] if filters.audit else None,
            named_as=filters.named_as,
            first=filters.first,
            last=filters.last,
            with_practice=bool(filters.audit),  # it is summed with no real dealing
        )

    def sees(self, audit_id: int) -> bool:
        return bool(figures.audit_ids(self._db, replace(self.whole, audit_ids=[audit_id])))

    def audit(self, audit_id: int) -> filing.Audit:
        if not self.sees(audit_id):
            raise NotFoundError
        return filing.by_ids(self._db, [audit_id])[0]

    def is_in_charge(self, of: Listed) -> bool:
        """Of a trainee's finding, and so never their own; or of one that is nobody's yet."""
        return of.person_id in self.trainees if of.person_id else of.uploader_id == self.viewer.id

    def may_rule(self, on: Listed) -> bool:
        trainee = self.trainees.get(on.person_id or 0)
        of_a_record = on.kind == "mistake" and on.source != "practice"
        return of_a_record and self.is_in_charge(on) and not (trainee and trainee.erased_at)
