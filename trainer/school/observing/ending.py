"""File a recording as an audit, give it as a log, or throw it away."""

from msgspec.structs import replace
from sqlalchemy import Connection

from trainer.audit.rows import Row
from trainer.files.log_cells import LONGEST_NAME
from trainer.game.clauses import Clause
from trainer.school import NotFoundError, RefusedError, School
from trainer.school.audits import file_rows, file_tally
from trainer.school.observing.recordings import own, rows_in, standing
from trainer.store import observations
from trainer.store.observations import Observation, StoredTap
from trainer.store.people import Person
from trainer.words.language import later

_OVERTAKEN = later("This recording has taps that the page had not shown. Check it, and try again.")


def end(
    school: School, supervisor: Person, observation_id: int, seen: int, keep_unfinished: bool
) -> int:
    """Gives the audit's id. The recording is closed first, so that no tap misses the report."""
    with school.db.writing() as db:
        observation = own(db, supervisor, observation_id)
        if observation.audit_id:
            return observation.audit_id
        if not observation.ended:
            if seen != observation.taps:
                raise RefusedError(_OVERTAKEN)
            rounds = _rounds_to_file(school, db, observation, keep_unfinished)
            observations.change(db, observation_id, rounds_filed=rounds)
            observation = replace(observation, rounds_filed=rounds)
        taps = observations.standing(db, observation_id)[::-1]
    try:
        audit_id = _file(school, supervisor, observation, taps)
    except RefusedError:
        with school.db.writing() as db:
            observations.change(db, observation_id, rounds_filed=None)
        raise
    with school.db.writing() as db:
        observations.change(db, observation_id, audit_id=audit_id)
        observations.drop_tapes(db, observation_id)
    return audit_id


def _rounds_to_file(
    school: School, db: Connection, observation: Observation, keep_unfinished: bool
) -> int:
    now = standing(school, db, observation)
    if sight := now.sight:
        kept = sight.unfinished and keep_unfinished
        if kept or sight.totals.rounds:
            # Rows after the last round, such as a new shoe's, carry the next one's number.
            return sight.totals.rounds + (kept or not sight.unfinished)
    elif now.latest[0].number:
        return max(1, now.latest[0].round)
    raise RefusedError(later("No whole round is recorded, so there is nothing to file."))


def _dealer(observation: Observation) -> str:
    return (observation.dealer or "")[:LONGEST_NAME]


def _rows(observation: Observation, taps: list[StoredTap]) -> list[Row]:
    """The same whether filed or downloaded, so that an upload of it is known again."""
    rows = (replace(row, note=tap.note) for tap in taps for row in rows_in(tap))
    last = observation.rounds_filed
    kept = [row for row in rows if last is None or int(row.round) <= last]
    changes = (n for n, row in enumerate(kept) if n and row.action == "change-dealer")
    until = next(changes, len(kept))
    return [replace(row, dealer=_dealer(observation)) for row in kept[:until]] + kept[until:]


def _file(
    school: School, supervisor: Person, observation: Observation, taps: list[StoredTap]
) -> int:
    assert observation.rounds_filed
    version_id, dealer_id = observation.rulebook_version_id, observation.person_id
    title, once = observation.title, f"observation-{observation.id}"
    day = observation.started_at.astimezone(school.zone).date()
    if observation.mode == "full":
        rows, name = _rows(observation, taps), _dealer(observation)
        return file_rows(school, supervisor, version_id, rows, dealer_id, title, once, day, name)
    rounds = observation.rounds_filed
    faults = [(max(1, tap.round), Clause(tap.clause), tap.note) for tap in taps if tap.clause]
    return file_tally(school, supervisor, version_id, rounds, faults, dealer_id, title, once, day)


def log_of(school: School, supervisor: Person, observation_id: int) -> list[Row]:
    with school.db.snapshot() as db:
        observation = own(db, supervisor, observation_id)
        if observation.mode != "full":
            raise NotFoundError
        return _rows(observation, observations.standing(db, observation_id)[::-1])


def discard(school: School, supervisor: Person, observation_id: int, seen: int) -> None:
    with school.db.writing() as db:
        observation = own(db, supervisor, observation_id)
        if observation.ended or seen != observation.taps:
            raise RefusedError(_OVERTAKEN)
        observations.remove(db, observation_id)
