import re
from datetime import UTC, datetime

import pytest
from click.testing import CliRunner

from tests.groups.rolls import logged, promote
from tests.security.ways_in import App
from tests.web.test_signing_in import NEW, is_in
from trainer import cli

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def recover(school, tmp_path, clock):
    clock.moment = datetime.now(UTC)
    env = {"TRAINER_DATA": str(tmp_path), "DATABASE_URL": None}
    return lambda *args: CliRunner().invoke(cli.main, ["recover-admin", *args], env=env)


def link_of(result):
    return re.search(r"/link/\S+", result.output)[0]


def test_a_locked_out_admin_gets_back_in_while_the_app_runs(visit, recover, school, clock):
    ines, browser = visit("ines"), visit()
    App(ines, clock)
    for _ in range(5):
        browser.sign_in("ines", "a guess")
    link = link_of(recover())
    assert not is_in(ines)
    assert "do not match" in browser.sign_in("ines").text
    browser.post(link, **NEW)
    assert "recovered by a command" in browser.read("/people/history")
    assert visit().get(link).status_code == 404
    assert logged(school, "recovered") == [(5, 5)]


def test_the_link_lasts_an_hour(visit, recover, clock):
    link = link_of(recover("INES"))
    clock.advance(minutes=65)
    assert visit().get(link).status_code == 404


def test_it_speaks_spanish(recover):
    assert "Sirve una sola vez" in recover("--lang=es").output


def test_it_acts_only_on_the_admin_who_is_meant(visit, recover, school):
    promote(visit("ines"), 4, "raul", "admin")
    for args in ((), ("ana",), ("nobody",)):
        result = recover(*args)
        assert result.exit_code == 1
        assert "Name one of the active admins: ines, raul" in result.output
    assert logged(school, "recovered") == []
    assert "https://school.example/link/" in recover("raul", "--url=https://school.example/").output
    assert is_in(visit("ines"))
