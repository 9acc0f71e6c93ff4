"""Moments are stored in UTC, whatever zone the database's server keeps."""

from datetime import UTC, datetime

from tests.assignments.giving import ANA, answer
from trainer.store import activity


def test_an_answer_counts_in_the_hour_that_the_servers_zone_skips(
    school, visit, clock, monkeypatch
):
    monkeypatch.setenv("PGTZ", "Europe/Madrid")
    school.db.close()  # so that it connects afresh
    since = clock.moment = datetime(2030, 3, 31, 2, 30, tzinfo=UTC)
    clock.advance(minutes=40)
    answer(visit("ana"), "+")
    with school.db.reading() as db:
        assert db.exec_driver_sql("SHOW TimeZone").scalar() == "Europe/Madrid"
        assert len(activity.drill_answers(db, [ANA], "progressive", "totals", since)) == 1
