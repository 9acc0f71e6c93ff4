import pytest

from tests.backups.files import query
from tests.web.visitors import rows, words
from trainer.school import backups

PAGE = "/people/backups"
DOWNLOADS = "SELECT actor_id FROM history WHERE kind = 'backup-downloaded'"


@pytest.fixture
def ines(visit):
    return visit("ines")


@pytest.mark.sqlite_only
def test_a_download_restores_is_recorded_and_leaves_no_copy(ines, ana, school, trainer, elsewhere):
    ana.sit("cut")
    with ines.post(f"{PAGE}/download") as response:
        assert (
            "attachment; filename=dealer-trainer-2030-01-0"
            in response.headers["Content-Disposition"]
        )
        assert response.content_length == (elsewhere / "a.db").write_bytes(response.data)
    assert list(school.db.backups.folder.iterdir()) == []
    assert rows(school, DOWNLOADS) == [(5,)]
    assert "Backup downloaded" in ines.read("/people/history")
    assert trainer("restore", elsewhere / "a.db", data=elsewhere / "new").exit_code == 0
    marks = "SELECT * FROM marks"
    assert query(elsewhere / "new" / "trainer.db", marks) == rows(school, marks) != []


@pytest.mark.sqlite_only
def test_the_page_shows_the_latest_backup_and_its_place(ines, school):
    assert "no daily backup yet" in ines.read(PAGE)
    made = backups.make_if_due(school)
    page = ines.read(PAGE)
    assert "Latest daily backup: Jan 7, 2030" in page
    assert str(made.parent) in page
    assert made.name in page


def test_no_download_crosses_a_network_unencrypted(ines, school):
    refused = ines.post(f"{PAGE}/download", {"X-Forwarded-For": "192.168.1.30"})
    assert refused.status_code == 403
    assert refused.mimetype == "text/html"
    assert rows(school, DOWNLOADS) == []


@pytest.mark.sqlite_only
def test_a_second_click_does_not_wait_for_the_first(ines, school):
    with school.db.backups.busy:
        assert "is being made" in words(ines.post(f"{PAGE}/download"))


def test_the_demo_has_no_backups(ines, app, monkeypatch):
    assert ines.token  # read from a page that differs in the demo
    monkeypatch.setitem(app.config, "DEMO", True)
    assert "has no backups" in ines.read(PAGE)
    assert "has no backups" in words(ines.post(f"{PAGE}/download"))


def test_with_postgresql_the_page_says_to_use_pg_dump(ines, school, tmp_path):
    with school.db.reading() as db:
        if db.dialect.name == "sqlite":
            pytest.skip("runs with the PostgreSQL tests")
    assert "pg_dump" in ines.read(PAGE)
    assert "pg_dump" in words(ines.post(f"{PAGE}/download"))
    assert "automatic backups" not in ines.read("/people/1/erase")
    assert not backups.make_if_due(school)
    assert not (tmp_path / "backups").exists()
