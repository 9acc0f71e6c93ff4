"""The simulated casino has something to show on every page."""

import shutil
from datetime import timedelta

import pytest

from tests.serving import built_demo
from tests.web.visitors import rows
from trainer.school import School, coach, diagnosis, people, sight
from trainer.school.demo.cast import TRAINEES
from trainer.store import answers


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    shutil.copy(built_demo(), folder)
    school = School(folder)
    yield school, {each.username: each for each in people.everyone(school)}
    school.db.close()


def test_thirty_trainees_are_shared_between_two_supervisors(demo):
    school, cast = demo
    with school.db.reading() as db:
        first, second = (sight.own_trainees(db, cast[s]) for s in ("supervisor", "supervisor2"))
    assert (len(first), len(second), len({*first, *second})) == (23, 7, 30)
    assert [each.name for each in first if not each.active] == ["Rodrigo Laborde"]
    assert rows(school, "SELECT count(DISTINCT person_id) FROM sittings") == [(29,)]


def test_the_history_is_weeks_long_and_none_of_it_is_to_come(demo):
    school, _ = demo
    with school.db.reading() as db:
        first = answers.items_of(db, 1, 1, 1)[0].answer.answered_at
    assert school.now() - first > timedelta(weeks=3)
    assert rows(school, "SELECT count(*) FROM marks WHERE answered_at > datetime()") == [(0,)]


def test_those_with_a_planted_belief_are_diagnosed_with_it_and_nobody_else_is(demo):
    school, cast = demo
    for number, trainee in enumerate(TRAINEES, start=1):
        said = diagnosis.findings(school, cast[f"trainee{number}"]).beliefs
        planted = [tuple(trainee.believes)] if trainee.believes else []
        assert [each.suspect.settings for each in said] == planted, trainee.name


def test_the_strongest_has_mastered_most_skills(demo):
    school, cast = demo
    standings = coach.standings(school, cast["trainee2"], school.book("progressive"))
    assert sum(each.mastery == "mastered" for each in standings) >= 12


@pytest.mark.sqlite_only
def test_once_built_it_syncs_to_disk_again(school):
    with school.db.unsynced():
        assert rows(school, "PRAGMA synchronous") == [(0,)]
    assert rows(school, "PRAGMA synchronous") == [(2,)]
    with school.db.writing() as db:
        assert db.exec_driver_sql("PRAGMA synchronous").scalar() == 2
