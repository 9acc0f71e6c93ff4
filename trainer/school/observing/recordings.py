"""Start a recording, find one, and see how it stands."""

from collections import Counter

import msgspec
from msgspec import Struct
from sqlalchemy import Connection

from trainer.audit.findings import Finding, Round, Totals
from trainer.audit.rows import Row, rows_for
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.money import Limits
from trainer.game.rulebook import Rulebook
from trainer.questions.scene import Scene
from trainer.school import NotFoundError, RefusedError, School, sight
from trainer.school.audits.filing import LONGEST_TITLE
from trainer.school.observing.offers import Offers, offers
from trainer.school.observing.tape import MOST_FINDINGS_SHOWN, Recorder
from trainer.school.signoff.houses import houses_for
from trainer.store import observations
from trainer.store.observations import Mode, Observation, StoredTap
from trainer.store.people import Person
from trainer.words.language import later

MOST_OPEN, MOST_LISTED, TAPS_SHOWN = 20, 30, 12
_RECENT_CLAUSES = 3
_USUAL_FAULTS = (
    Clause.RESULT,
    Clause.BLACKJACK,
    Clause.BANK_DRAW,
    Clause.DEAL_ORDER,
    Clause.INSURANCE,
    Clause.SETTLING_ORDER,
    Clause.LIMITS,
    Clause.TURN,
)


class Plan(Struct, frozen=True):
    house: str
    mode: Mode
    dealer_id: int | None = None
    limits: Limits = Limits()
    title: str = ""
    timed: bool = True


class Sight(Struct, frozen=True):
    """The table of a full recording."""

    round: int
    scene: Scene
    offers: Offers
    findings: list[Finding]  # the latest first
    totals: Totals
    unfinished: bool
    found_in_it: bool  # in the unfinished round


class Standing(Struct, frozen=True):
    observation: Observation
    book: Rulebook
    latest: list[StoredTap]  # the latest first
    sight: Sight | None


def rows_in(tap: StoredTap) -> list[Row]:
    return msgspec.json.decode(tap.log_rows, type=list[Row])


def own(db: Connection, supervisor: Person, observation_id: int) -> Observation:
    """It is out of their sight once its dealer is."""
    for found in observations.of_supervisor(db, supervisor.id, 1, id=observation_id):
        if found.person_id:
            sight.own_trainee(db, supervisor, found.person_id)
        return found
    raise NotFoundError


def _in_sight(db: Connection, supervisor: Person) -> tuple[list[Observation], list[Person]]:
    trainees = sight.own_trainees(db, supervisor)
    dealers = {None, *(each.id for each in trainees)}
    latest = observations.of_supervisor(db, supervisor.id, MOST_LISTED + MOST_OPEN)
    return [each for each in latest if each.person_id in dealers], trainees


def lobby(school: School, supervisor: Person) -> tuple[list[Observation], list[Person]]:
    """Their recordings, and those whom they may observe."""
    with school.db.snapshot() as db:
        listed, trainees = _in_sight(db, supervisor)
    return listed[:MOST_LISTED], [each for each in trainees if each.active]


def usual_house(school: School, supervisor: Person, dealer_id: int | None) -> str:
    """The one that the dealer is judged by. With no dealer, that of the last recording."""
    with school.db.snapshot() as db:
        if dealer_id:
            dealer = sight.own_trainee(db, supervisor, dealer_id)
            return houses_for(school, db, supervisor, [dealer])[dealer_id][0]
        for last in observations.of_supervisor(db, supervisor.id, 1):
            return school.version(last.rulebook_version_id).id
    return school.book_of(supervisor).id


def start(school: School, supervisor: Person, plan: Plan, once: str) -> int:
    book, limits = school.book(plan.house), plan.limits
    if len(plan.title) > LONGEST_TITLE:
        raise RefusedError(later("Give a title of up to %(n)s characters."), n=LONGEST_TITLE)
    if limits.min and limits.max and limits.min > limits.max:
        raise RefusedError(later("The minimum cannot be above the maximum."))
    recorder, now, version_id = Recorder(book), school.now(), school.version_ids[book.id]
    rows = recorder.record(rows_for(ev.SetLimits(limits))) if plan.mode == "full" else []
    with school.db.writing() as db:
        for made in observations.of_supervisor(db, supervisor.id, 1, once=once):
            return made.id
        if plan.dealer_id:
            sight.own_trainee(db, supervisor, plan.dealer_id)
        if sum(not each.audit_id for each in _in_sight(db, supervisor)[0]) >= MOST_OPEN:
            message = later("You have %(n)s recordings in progress. End or discard one first.")
            raise RefusedError(message, n=MOST_OPEN)
        made_id = observations.add(
            db,
            supervisor_id=supervisor.id,
            person_id=plan.dealer_id,
            rulebook_version_id=version_id,
            mode=plan.mode,
            title=plan.title,
            timed=plan.timed,
            taps=0,
            started_at=now,
            touched_at=now,
            once=once,
        )
        kept = {"log_rows": msgspec.json.encode(rows), "tape": recorder.packed(), "note": ""}
        observations.add_tap(
            db, made_id, number=0, token="", kind="start", stands=True, round=0, **kept
        )
        return made_id


def look(school: School, supervisor: Person, observation_id: int) -> Standing:
    with school.db.snapshot() as db:
        return standing(school, db, own(db, supervisor, observation_id))


def standing(school: School, db: Connection, observation: Observation) -> Standing:
    book, seen = school.version(observation.rulebook_version_id), None
    if observation.mode == "full" and not observation.audit_id:
        seen = _sight(Recorder(book, observations.latest_tape(db, observation.id)))
    return Standing(observation, book, observations.standing(db, observation.id, TAPS_SHOWN), seen)


def _sight(recorder: Recorder) -> Sight:
    """A round that is over stays on the felt, while the offers are for the next."""
    number, scene = recorder.tape.round, recorder.auditor.scene()
    if recorder.round_is_over:
        recorder.next_round()
    tape, so_far = recorder.tape, recorder.auditor.findings()
    made = offers(recorder)
    tape.totals.add(Round("", findings=so_far, dealt=False))
    return Sight(
        number,
        scene,
        made,
        [*tape.earlier, *so_far][::-1][:MOST_FINDINGS_SHOWN],
        tape.totals,
        unfinished=bool(recorder.auditor.table().boxes),
        found_in_it=any(each.kind != "gap" for each in so_far),
    )


def clauses_in_order(school: School, supervisor: Person, book: Rulebook) -> list[str]:
    """Those that they noted last, those that they note most, the usual ones, and the rest."""
    with school.db.reading() as db:
        noted = observations.clauses_noted(db, supervisor.id)
    common = (clause for clause, _ in Counter(noted).most_common())
    ordered = dict.fromkeys(
        (*list(noted)[:_RECENT_CLAUSES], *common, *_USUAL_FAULTS, *book.clauses)
    )
    return [clause for clause in ordered if clause in book.clauses]
