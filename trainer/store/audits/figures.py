"""Audits in figures. Advice and dismissed findings are counted apart, and have no money."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from typing import Any, TypeVarTuple

from msgspec import Struct
from msgspec.structs import astuple
from sqlalchemy import ColumnElement, Connection, Select, case, func, select

from trainer.store.audits import audits, findings, shares
from trainer.store.audits.scope import SHARES, Scope
from trainer.store.schema import people

_F, _S = findings.c, shares.c
_STANDS = _F.state != "dismissed"
_DEALER = _S.person_id, case((_S.person_id.is_(None), _S.name), else_="")
DealerKey = tuple[int | None, str]


def amount(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


class Figures(Struct):
    rounds: int = 0
    timed_rounds: int = 0
    seconds: int = 0
    advice: int = 0
    gaps: int = 0
    open: int = 0
    confirmed: int = 0
    dismissed: int = 0
    replied: int = 0
    over_cents: int = 0
    under_cents: int = 0

    @property
    def standing(self) -> int:
        return self.open + self.confirmed

    @property
    def per_hundred(self) -> Decimal | None:
        if not self.rounds:
            return None
        return (Decimal(100 * self.standing) / self.rounds).quantize(Decimal("0.1"), ROUND_HALF_UP)

    @property
    def rounds_an_hour(self) -> int | None:
        return round(3600 * self.timed_rounds / self.seconds) if self.seconds else None

    @property
    def overpaid(self) -> Decimal:
        return amount(self.over_cents)

    @property
    def underpaid(self) -> Decimal:
        return amount(self.under_cents)


def together(parts: Iterable[Figures]) -> Figures:
    return Figures(*map(sum, zip(*map(astuple, parts), strict=True)))


_Row = TypeVarTuple("_Row")
_Sums = dict[str, ColumnElement[Any]]
_OF_SHARES: _Sums = {
    name: func.sum(_S[name]) for name in ("rounds", "timed_rounds", "seconds", "advice", "gaps")
}
_OF_FINDINGS: _Sums = {
    **{s: func.count().filter(_F.state == s) for s in ("open", "confirmed", "dismissed")},
    "replied": func.count().filter(_F.replied),
    "over_cents": func.sum(_F.cost_cents).filter(_STANDS, _F.cost_cents > 0),
    "under_cents": -func.sum(_F.cost_cents).filter(_STANDS, _F.cost_cents < 0),
}
_MISTAKES = SHARES.join(findings, (_F.share_id == _S.id) & (_F.kind == "mistake"))


def _grouped(query: Select[*_Row], *key: ColumnElement[Any]) -> Select[*_Row]:
    """In the key's order, so that ties come out the same every time."""
    return query.group_by(*key).order_by(*(each.nulls_first() for each in key))


def _summed(
    db: Connection, scope: Scope, *key: ColumnElement[Any], with_rounds: bool = True
) -> dict[tuple[Any, ...], Figures]:
    found: defaultdict[tuple[Any, ...], Figures] = defaultdict(Figures)
    of_shares = [(SHARES, _OF_SHARES)] if with_rounds else []
    for source, sums in [(_MISTAKES, _OF_FINDINGS), *of_shares]:
        summed = select(*key, *sums.values()).select_from(source).where(*scope.conditions)
        for row in db.execute(_grouped(summed, *key)):
            figures = found[row[: len(key)]]
            for name, value in zip(sums, row[len(key) :], strict=True):
                setattr(figures, name, int(value or 0))
    return found


def by_dealer(db: Connection, scope: Scope) -> dict[DealerKey, Figures]:
    """By a person's id or, where there is none, the name in the log."""
    return _summed(db, scope, *_DEALER)


def by_audit(db: Connection, scope: Scope) -> dict[int, Figures]:
    return {key[0]: each for key, each in _summed(db, scope, _S.audit_id).items()}


def by_clause(db: Connection, scope: Scope) -> dict[str, Figures]:
    found = _summed(db, scope, _F.clause, with_rounds=False)
    return {key[0]: each for key, each in found.items() if each.standing}


class Dealer(Struct, frozen=True):
    person_id: int | None
    name: str
    share_id: int  # any one of theirs


def dealers(db: Connection, scope: Scope) -> dict[DealerKey, Dealer]:
    named = select(*_DEALER, func.min(people.c.name), func.min(_S.id))
    named = named.select_from(SHARES.outerjoin(people, people.c.id == _S.person_id))
    rows = db.execute(_grouped(named.where(*scope.conditions), *_DEALER))
    return {(who, logged): Dealer(who, name or logged, one) for who, logged, name, one in rows}


class Seat(Struct, frozen=True):
    dealer: Dealer
    table: str
    number: int
    rounds: int
    audits: int
    overpaid: Decimal


def overpaid_again(db: Connection, scope: Scope, known: dict[DealerKey, Dealer]) -> list[Seat]:
    """Seats that one dealer overpaid in two rounds or more. The costliest first."""
    in_a_round = *_DEALER, _F.table_name, _F.seat, _S.audit_id, _F.round
    paid = select(*in_a_round, func.sum(_F.cost_cents)).select_from(_MISTAKES)
    paid = paid.where(*scope.conditions, _STANDS, _F.cost_cents > 0, _F.seat > 0)
    *place, audit_id, _, cents = paid.group_by(*in_a_round).subquery().c
    summed = select(*place, func.count(), func.count(audit_id.distinct()), func.sum(cents))
    rows = db.execute(_grouped(summed, *place).having(func.count() > 1))
    seats = (
        Seat(known[who, name], table, seat, rounds, in_audits, amount(int(total)))
        for who, name, table, seat, rounds, in_audits, total in map(tuple, rows)
    )
    return sorted(seats, key=lambda seat: -seat.overpaid)


def audit_ids(db: Connection, scope: Scope) -> list[int]:
    """The latest first."""
    seen = select(audits.c.id, audits.c.day).select_from(SHARES).where(*scope.conditions)
    return list(db.scalars(seen.distinct().order_by(audits.c.day.desc(), audits.c.id.desc())))


class Share(Struct, frozen=True):
    id: int
    person_id: int | None
    name: str
    rounds: int
    version: int


def shares_in(db: Connection, scope: Scope) -> list[Share]:
    listed = select(*_S[Share.__struct_fields__]).select_from(SHARES).where(*scope.conditions)
    return [Share(*row) for row in db.execute(listed.order_by(_S.id))]
