"""Each release's database opens, whole. Never make an old fixture again to get this to pass."""

import lzma
import shutil
import sqlite3
import zlib
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import msgspec
import pytest
from msgspec.structs import astuple

from tests.web.visitors import Visitor, rows, words
from trainer.audit.findings import Finding
from trainer.audit.rows import Row
from trainer.exams.draft import Draft as ExamDraft
from trainer.exams.edition import Edition
from trainer.exams.paper import Paper
from trainer.files.rulebook_drafts import Draft as HouseDraft
from trainer.game.events import AnyEvent
from trainer.game.rulebook import Rulebook, Text
from trainer.play.builder.layout import Layout
from trainer.questions.question import Action, Question
from trainer.questions.written import Written
from trainer.school import School, people, table
from trainer.school.demo.responses import Learner
from trainer.school.observing.tape import Tape
from trainer.shift.spot.film import Film
from trainer.shift.state import Options, Shift
from trainer.store import attempts, certifications, courses, credentials, requirements, situations

pytestmark = pytest.mark.sqlite_only
RELEASES = sorted(Path(__file__).parent.glob("*.db.xz"))
STRUCTS = {
    "answers.given": Action,
    "attempts.paper": Paper,
    "certifications.needs": list[certifications.Need],
    "courses.plan": courses.Plan,
    "earlier_layouts.layout": Layout,
    "editions.content": Edition,
    "editions.draft": ExamDraft,
    "exams.draft": ExamDraft,
    "films.film": Film[Text],
    "findings.detail": Finding,
    "findings.round_rows": list[Row],
    "grades.detail": attempts.Graded,
    "hands_on_tries.title": Text,
    "houses.draft": HouseDraft,
    "items.question": Question[Text],
    "observation_taps.log_rows": list[Row],
    "observation_taps.tape": Tape,
    "requirements.terms": requirements.Requirements,
    "rulebook_versions.snapshot": Rulebook,
    "shifts.previous": Shift,
    "shifts.state": Shift,
    "sittings.options": Options,
    "situations.caption": situations.Caption,
    "situations.layout": Layout,
    "table_logs.events": list[AnyEvent],
    "table_tests.checklist": requirements.Checklist,
    "written_revisions.question": Written,
}


@pytest.fixture(params=RELEASES, ids=lambda path: path.name[:4])
def released(request, tmp_path):
    """The database as that release left it."""
    (path := tmp_path / "released.db").write_bytes(lzma.decompress(request.param.read_bytes()))
    with closing(sqlite3.connect(path)) as db:
        yield db


@pytest.fixture
def school(released, tmp_path):
    shutil.copy(tmp_path / "released.db", tmp_path / "trainer.db")
    (latest,) = released.execute("SELECT max(touched_at) FROM sittings").fetchone()
    soon = datetime.fromisoformat(latest).replace(tzinfo=UTC) + timedelta(minutes=5)
    school = School(tmp_path, lambda: soon)
    yield school
    school.db.close()


def columns_of(db):
    return db.execute(
        """SELECT t.name, c.name, c.type FROM sqlite_master AS t, pragma_table_info(t.name) AS c
        WHERE t.type = 'table' AND t.name NOT IN ('alembic_version', 'sqlite_sequence')"""
    ).fetchall()


def test_there_is_a_fixture():
    assert RELEASES


def test_every_row_and_value_is_still_there(released, school):
    """A migration that moves a value on purpose says here where it is to be found."""
    columns = columns_of(released)
    for name in {name for name, _, _ in columns}:
        listed = ", ".join(f'{name}."{column}"' for of, column, _ in columns if of == name)
        select = f'SELECT {listed} FROM "{name}"'
        then, now = Counter(released.execute(select)), Counter(rows(school, select))
        assert then, name
        # Opening adds the shipped rulebooks that have changed.
        assert then <= now if name == "rulebook_versions" else then == now, name


def lost_from(stored, decoded, at=""):
    """A decoder skips a field that it does not know, so decoding alone would not show it."""
    if isinstance(decoded, msgspec.Struct) and isinstance(stored, dict):
        known = dict(zip(decoded.__struct_encode_fields__, astuple(decoded), strict=True))
        decoded = {decoded.__struct_config__.tag_field: None, **known}
        yield from (f"{at}.{key}" for key in stored.keys() - decoded.keys())
    if isinstance(stored, dict) and isinstance(decoded, dict):
        for key in stored.keys() & decoded.keys():
            yield from lost_from(stored[key], decoded[key], f"{at}.{key}")
    elif isinstance(stored, list) and isinstance(decoded, list | tuple):
        for each in zip(stored, decoded, strict=True):
            yield from lost_from(*each, f"{at}[]")


def test_a_field_that_a_release_dropped_would_be_seen():
    stored = [{"en": "Hit", "es": "Carta", "pt": "Carta"}]
    assert list(lost_from(stored, msgspec.convert(stored, list[Text]))) == ["[].pt"]


def test_every_blob_decodes_with_all_its_fields(released, school):
    blobs = {f"{name}.{column}" for name, column, kind in columns_of(released) if kind == "BLOB"}
    assert blobs <= STRUCTS.keys()
    for place, struct in STRUCTS.items():
        name, column = place.split(".")
        codec = msgspec.msgpack if struct is Tape else msgspec.json
        values = [each for (each,) in rows(school, f"SELECT {column} FROM {name}") if each]
        assert values, place
        for value in values:
            value = zlib.decompress(value) if value[:1] == b"x" else value
            decoded = codec.decode(value, type=struct)
            assert list(lost_from(codec.decode(value), decoded)) == [], place


OWN = "SELECT username, {} FROM {} AS it JOIN people ON people.id = it.person_id"
BY = "SELECT '{}', {} FROM {} AS it"
IN_THE_GROUP = """ WHERE it.person_id IN (SELECT person_id FROM memberships WHERE group_id IN
    (SELECT group_id FROM memberships JOIN people ON people.id = person_id
    WHERE username = 'supervisor'))"""
PRACTICE = " WHERE it.mode NOT IN ('exam', 'quiz') AND it.answered = it.length"
PAGES = {
    "/trainees/{}": BY.format("supervisor", "person_id", "roles")
    + IN_THE_GROUP
    + " AND role = 'trainee'",
    "/sittings/{}/record": OWN.format("it.id", "sittings") + PRACTICE,
    "/sittings/{}/record/{}": OWN.format("it.id, number", "sittings")
    + " JOIN answers ON sitting_id = it.id JOIN marks ON answer_id = answers.id"
    + PRACTICE,
    "/table/{}/log": OWN.format("it.id", "sittings") + PRACTICE + " AND activity = 'table'",
    "/spot/{}": OWN.format("it.id", "sittings") + " WHERE it.mode = 'spot'",
    "/attempts/{}/result": BY.format("supervisor", "id", "attempts") + IN_THE_GROUP,
    "/floor/exams/{}": BY.format("supervisor", "exam_id", "editions"),
    "/desk/exams/{}": BY.format("pit-boss", "id", "exams"),
    "/desk/exams/{}/versions/{}": BY.format("pit-boss", "exam_id, number", "editions"),
    "/desk/questions/{}": BY.format("pit-boss", "id", "written_questions"),
    "/desk/situations/{}": BY.format("pit-boss", "id", "situations"),
    "/desk/houses/own/{}": BY.format("pit-boss", "id", "houses"),
    "/floor/audits/{}": BY.format("supervisor", "id", "audits"),
    "/floor/audits/findings/{}": BY.format("supervisor", "id", "findings"),
    "/floor/audits/observe/{}": BY.format("supervisor", "id", "observations"),
    "/table-tests/{}": BY.format("supervisor", "id", "table_tests") + IN_THE_GROUP,
    "/certificates/{}": OWN.format("it.id", "certifications"),
    "/trainees/{}/sign-off/record": BY.format("supervisor", "person_id", "certifications")
    + IN_THE_GROUP,
    "/floor/assignments/course": "SELECT 'supervisor'",
    "/people/history": "SELECT 'admin'",
}


def test_its_records_replays_exams_audits_and_certificates_open(released, school, visit):
    with school.db.writing() as db:
        credentials.require_app(db, False)  # so that a password lets staff in
    visitors = {}
    for address, listing in PAGES.items():
        found = released.execute(listing).fetchall()
        assert found, address
        for username, *ids in found:
            if username not in visitors:
                visitors[username] = visit(username)
            assert visitors[username].get(address.format(*ids)).status_code == 200, (address, ids)
    named = OWN.format("it.id, name", "certifications")
    for username, number, name in released.execute(named):
        assert name in words(visitors[username].get(f"/certificates/{number}"))


def test_a_table_that_was_left_in_play_goes_on(released, school, app):
    left = OWN.format("it.id, people.id", "sittings") + " JOIN shifts ON sitting_id = it.id"
    username, sitting_id, person_id = released.execute(left).fetchone()
    item = table.turn(school, people.find(school, person_id), sitting_id).asking
    trainee = Visitor(app)
    trainee.sign_in(username)
    response = Learner(0).respond(item.question, Random(1))
    trainee.post(f"/table/{sitting_id}/answers/{item.number}", {"X-Table": "1"}, **response)
    answered = f"SELECT answered FROM sittings WHERE id = {sitting_id}"
    assert rows(school, answered) == [(released.execute(answered).fetchone()[0] + 1,)]
