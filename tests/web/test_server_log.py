"""The log and the health check."""

import logging
import re
from itertools import count

import pytest
from sqlalchemy import text

from tests.web.visitors import words
from trainer.school import access, links
from trainer.web.serving import server_log


def let_requests_take(monkeypatch, seconds):
    monkeypatch.setattr(server_log, "perf_counter", count(0, seconds).__next__)


@pytest.fixture
def logged(tmp_path, monkeypatch):
    """The lines that an action logs. A busy machine must not add one for a slow request."""
    let_requests_take(monkeypatch, 1.9)

    def lines(action):
        with server_log.logging_to(tmp_path / "log"):
            action()
        return (tmp_path / "log").read_text(encoding="utf-8").splitlines()

    return lines


def test_ordinary_work_logs_nothing(ana, logged):
    assert logged(lambda: ana.sit("cut")) == []


def test_an_error_page_and_the_log_share_a_reference_and_no_secret(app, visit, logged, monkeypatch):
    def fail(school, token):
        with school.db.reading() as db:
            db.execute(text("SELECT :token"), {"token": [token, object]})

    monkeypatch.setattr(links, "link_holder", fail)
    monkeypatch.setitem(app.config, "PROPAGATE_EXCEPTIONS", False)
    pages = []
    first, *traceback = logged(lambda: pages.append(visit().get("/link/SESAME")))
    assert pages[0].status_code == 500
    reference = re.search(r"runs the server: (\w{8})", words(pages[0]))[1]
    assert first.endswith(f"Error {reference} [127.0.0.1 GET /link/<token>]")
    assert "Traceback" in traceback[0]
    assert "SESAME" not in "".join(traceback)


def test_the_tables_script_is_given_the_reference_too(app, ana, logged, monkeypatch):
    monkeypatch.setattr(access, "sign_ins_of", None)
    monkeypatch.setitem(app.config, "PROPAGATE_EXCEPTIONS", False)
    replies = []
    first, *_ = logged(lambda: replies.append(ana.get("/account", headers={"X-Table": "1"})))
    assert replies[0].mimetype == "text/plain"
    assert f"Error {replies[0].text.rpartition('runs the server: ')[2]} [" in first


def test_slow_and_refused_requests_name_the_person_and_the_route(ana, logged, monkeypatch):
    let_requests_take(monkeypatch, 2)
    refused, slow = logged(lambda: ana.get("/people/2?private=1"))
    visit = " [127.0.0.1 person=1 GET /people/<id:person_id>]"
    assert refused.endswith(f"Refused: 403 FORBIDDEN{visit}")
    assert slow.endswith(f"Slow request: 2.0 s{visit}")


def test_typed_text_cannot_forge_a_line(logged):
    typed = "Peña\n2030-01-07T09:00:00Z INFO forged\r\x1b[2J\u2028\x85"
    log = logging.getLogger("trainer.school.any")
    first, *rest = logged(lambda: log.info("Who: %s", typed, exc_info=ValueError(typed)))
    assert first.endswith(r"Who: Peña\n2030-01-07T09:00:00Z INFO forged\r\x1b[2J\u2028\x85")
    assert [line[:4] for line in rest] == ["  | ", "  | "]


@pytest.mark.parametrize(
    "message",
    [
        "Exception while serving /link/SESAME",
        "No route to postgresql://trainer:SESAME@db.example/trainer",
        "DETAIL:  Failing row contains (1, SESAME).",
    ],
)
def test_what_a_library_quotes_is_hidden(logged, message):
    [line] = logged(lambda: logging.getLogger("waitress").error(message))
    assert "***" in line
    assert "SESAME" not in line


def test_health_follows_the_database_and_tells_nothing_more(visit, school):
    def rename(old, new):
        with school.db.writing() as db:
            db.execute(text(f"ALTER TABLE {old} RENAME TO {new}"))

    def health():
        reply = visit().get("/health")
        assert "Set-Cookie" not in reply.headers
        return reply.status_code, reply.text

    rename("casino", "mislaid")
    assert health() == (503, "unavailable\n")
    rename("mislaid", "casino")
    assert health() == (200, "ok\n")
