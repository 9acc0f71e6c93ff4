import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import create_engine

from tests.groups.rolls import MORNINGS, logged, members, newcomers, promote
from tests.web.house_forms import soup
from tests.web.visitors import rows, words
from trainer.school import School, groups, people, sight
from trainer.school.rules import casino

MEMBERS = "/floor/groups/members"


def houses(school):
    return [
        house for (house,) in rows(school, "SELECT house FROM people WHERE id <= 2 ORDER BY id")
    ]


def test_a_supervisor_leads_the_group_that_they_make_and_a_double_click_makes_one(visit, school):
    carmen = visit("carmen")
    made = [carmen.post("/floor/groups", title=" Late  shift", house="european") for _ in "12"]
    assert [each.location for each in made] == ["/floor/groups/3"] * 2
    assert members(school, 3, "supervisor") == [3]
    assert logged(school, "supervisor-added") == [(3, 3)]
    assert "Late shift" in carmen.read("/floor/groups")
    assert "Late shift" not in visit("dora").read("/floor/groups")


@pytest.mark.parametrize(
    ("title", "house", "complaint"),
    [
        ("MORNINGS", "european", "a group of that name already"),
        ("x" * 81, "european", "80 characters"),
        ("Late", "nowhere", "a house that trainees can see"),
        ("Late", "american", "a house that trainees can see"),
    ],
)
def test_a_refused_group_keeps_its_name(visit, school, title, house, complaint):
    casino.choose(school, "progressive", None, ["american"], school.casino.revision)
    response = visit("carmen").post("/floor/groups", title=title, house=house)
    assert complaint in words(response)
    assert f'value="{title}"' in response.text
    assert len(rows(school, "SELECT * FROM groups")) == 2


def test_trainees_take_the_house_when_it_changes_and_not_when_the_name_does(visit, school):
    carmen = visit("carmen")
    carmen.post(MORNINGS, title="Mornings", house="european", version=1)
    assert houses(school) == ["european", "european"]
    visit("ana").post("/house", house="american")
    carmen.post(MORNINGS, title="Dawn", house="european", version=2)
    assert houses(school) == ["american", "european"]
    stale = carmen.post(MORNINGS, title="Noon", house="progressive", version=2)
    assert "changed meanwhile" in words(stale)
    assert rows(school, "SELECT name FROM groups WHERE id = 1") == [("Dawn",)]


def test_a_moved_trainee_takes_the_new_groups_house(visit, school):
    carmen = visit("carmen")
    carmen.post("/floor/groups", title="Late", house="european")
    carmen.post(MEMBERS, person=1, to=3, act="move", **{"from": 1})
    assert (members(school, 1), members(school, 3)) == ([2], [1])
    assert houses(school) == ["european", None]
    carmen.post(MEMBERS, person=2, to=3, act="add", **{"from": 1})
    assert (members(school, 1), members(school, 3)) == ([2], [1, 2])


def test_an_archived_group_keeps_its_record_and_takes_nobody(visit, school):
    carmen = visit("carmen")
    carmen.post(f"{MORNINGS}/archive")
    assert "is archived" in words(carmen.post(f"{MORNINGS}/trainees", name="Noe Paz"))
    assert "is archived" in words(carmen.post(MORNINGS, title="Old", house="european", version=2))
    assert carmen.get("/trainees/1").status_code == 200
    carmen.post(f"{MORNINGS}/restore")
    carmen.post(f"{MORNINGS}/trainees", name="Noe Paz")
    assert members(school, 1) == [1, 2, 7]


def test_a_trainee_is_added_once_and_a_namesake_needs_something_of_their_own(visit, school):
    carmen, address = visit("carmen"), f"{MORNINGS}/trainees"
    carmen.post(address, name="Noé Paz", language="es")
    assert "has an account already, as noe.paz" in words(carmen.post(address, name="noe paz"))
    carmen.post(address, name="Noé Paz", staff_number="77")
    carmen.post(address, name="Noé Paz", staff_number="77")
    assert newcomers(school, "username, staff_number, language, house") == [
        ("noe.paz", None, "es", "progressive"),
        ("noe.paz2", "77", None, "progressive"),
    ]
    assert logged(school, "roles") == [(3, 7), (3, 8)]


def test_a_supervisor_cannot_pull_in_or_hand_over_a_trainee(visit, school):
    carmen, dora = visit("carmen"), visit("dora")
    carmen.post("/trainees/1/account", name="Ana Quiroga", staff_number="41", version=1)
    assert dora.post(MEMBERS, person=1, to=2).status_code == 404
    assert dora.post(MEMBERS, person=1, act="take-out", **{"from": 1}).status_code == 404
    assert carmen.post(MEMBERS, person=1, to=2).status_code == 404
    for known in ({"username": "ANA"}, {"staff_number": "041"}, {"username": "ines"}):
        refused = dora.post("/floor/groups/2/trainees", name="Some One", **known)
        assert "not one of your trainees" in words(refused)
        assert "Quiroga" not in refused.text
    assert (members(school, 1), members(school, 2)) == ([1, 2], [])


def test_the_admin_sees_who_is_in_no_group_and_places_them(visit, school):
    ines = visit("ines")
    ines.post("/people", username="noe", name="Noe Paz", roles="trainee")
    assert logged(school, "roles") == [(5, 7)]
    assert "Trainees in no group" in ines.read("/people/groups")
    assert [b["value"] for b in soup(ines.get("/people/groups")).select("[name=person]")] == ["7"]
    ines.post("/people/groups/members", person=[7, 1], to=2, act="move", **{"from": 1})
    assert (members(school, 1), members(school, 2)) == ([2], [1, 7])
    assert "Trainees in no group" not in ines.read("/people/groups")
    assert ines.post("/people/groups/members", person=4, to=2).status_code == 404


def test_the_admin_appoints_supervisors_and_it_is_logged(visit, school):
    ines, address = visit("ines"), "/people/groups/1/supervisors"
    ines.post(address, supervisor=6, version=1)
    assert [visit(who).get("/trainees/1").status_code for who in ("carmen", "dora")] == [404, 200]
    assert logged(school, "supervisor-added") == [(5, 6)]
    assert logged(school, "supervisor-removed") == [(5, 3)]
    assert "changed meanwhile" in words(ines.post(address, supervisor=3, version=1))
    assert ines.post(address, supervisor=1, version=2).status_code == 404


def test_the_floor_of_an_admin_who_supervises_shows_only_their_own_groups(visit):
    promote(visit("ines"), 6, "dora", "supervisor", "admin")
    dora = visit("dora")
    assert "Mornings" not in dora.read("/floor/groups")
    assert "Mornings" in dora.read("/people/groups")


def test_a_full_group_takes_nobody(visit, school, monkeypatch):
    monkeypatch.setattr(groups, "MOST_TRAINEES", 2)
    assert "2 trainees at most" in words(visit("carmen").post(f"{MORNINGS}/trainees", name="Noe"))
    assert newcomers(school) == []


@pytest.mark.parametrize("default", [None, "european"])
def test_a_database_from_before_groups_has_its_trainees_and_supervisors_in_one(tmp_path, default):
    engine, config = create_engine(f"sqlite:///{tmp_path / 'trainer.db'}"), Config()
    config.set_main_option("script_location", "trainer.store:migrations")
    with engine.begin() as db:
        config.attributes["connection"] = db
        command.upgrade(config, "0006")
        for n, role in enumerate(("trainee", "trainee", "supervisor", "supervisor", "admin"), 1):
            db.exec_driver_sql(
                "INSERT INTO people (id, username, name, active, version, created_at) "
                f"VALUES ({n}, 'p{n}', 'P{n}', 1, 1, '2030-01-01 00:00:00')"
            )
            db.exec_driver_sql(f"INSERT INTO roles VALUES ({n}, '{role}')")
        db.exec_driver_sql("UPDATE casino SET default_house = ?", (default,))
        db.exec_driver_sql(
            "INSERT INTO history VALUES (1, '2030-01-01 00:00:00', 3, 'exam-extend', 1, ?)",
            ('{"minutes": 5, "reason": "Unwell"}',),
        )
    engine.dispose()
    school = School(tmp_path)
    assert rows(school, "SELECT * FROM groups") == [(1, "General", school.default_house, 0, 1)]
    assert rows(school, "SELECT details FROM history") == [('{"minutes": 5}',)]
    assert rows(school, "SELECT * FROM history_reasons") == [(1, "Unwell")]
    assert (members(school, 1), members(school, 1, "supervisor")) == ([1, 2], [3, 4])
    assert sight.find_trainee(school, people.find(school, 4), 2).name == "P2"
    school.db.close()


def test_a_number_too_big_for_the_database_changes_nothing(visit, school):
    ines, huge = visit("ines"), "9" * 30
    ines.post("/people/groups/members", act="take-out", person=huge, **{"from": 1})
    assert members(school, 1) == [1, 2]
    form = {"name": "Bob", "username": "beto", "roles": "trainee", "active": "y", "version": huge}
    assert "changed meanwhile" in words(ines.post("/people/2", **form))
    assert "changed meanwhile" in words(visit("carmen").post("/trainees/2/account", **form))
