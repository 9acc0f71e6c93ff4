"""Every figure, under every filter, against a plain recount of the stored answers."""

import secrets
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from random import Random
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlencode, urlsplit
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import text

from tests.conftest import Clock
from tests.exams.desk import Sitter, publish
from tests.responses import right_response, wrong_response
from tests.review.reading import export_of, listed, numbers, page
from tests.web.visitors import Visitor
from trainer.school import School, coach, people, practice
from trainer.store import answers, groups, houses
from trainer.store.people import Role
from trainer.store.sittings import Mode
from trainer.words.labels import SKILLS

ZONE = ZoneInfo("America/Santiago")
NAMES = {1: "Ana", 2: "Beto", 7: "Eva"}
# Carmen has groups 1 and 3. Fede (8) is Dora's, and Raúl (4) is staff: neither may show.
MEMBERS = {None: {1, 2, 7}, 1: {1, 2}, 3: {2, 7}}
FIRST_DAY = date(2030, 3, 30)  # Chile's clocks go back on 7 April
FILTERS = [
    {},
    {"group": 1},
    {"house": "european"},
    {"from": date(2030, 4, 6)},
    {"to": date(2030, 4, 6)},
    {"group": 3, "house": "progressive", "from": date(2030, 4, 1), "to": date(2030, 4, 8)},
    {"results": "exam"},
    {"results": "exam", "group": 3, "house": "progressive", "to": date(2030, 4, 6)},
]


def _answer(school, clock, rng, person, sitting):
    with school.db.reading() as db:
        items = answers.items_of(db, sitting, 1, 14)
    for item in items:
        clock.advance(seconds=rng.choice((1, 2, 3, 7, 95)))
        wrong = rng.random() < 0.35 and wrong_response(item.question)
        reply = practice.Reply(item.number, wrong or right_response(item.question), "en")
        practice.answer(school, person, sitting, reply)


def _signed_in(app, username):
    visitor = Visitor(app)
    visitor.sign_in(username)
    return visitor


def _history(app, school, clock, rng):
    for name in ("eva", "fede"):
        people.add(school, name, name.title(), {Role.TRAINEE})
    with school.changing_houses() as db:
        houses.change_casino(db, zone=ZONE.key)
        groups.join(db, groups.add(db, "Evenings", "european"), Role.SUPERVISOR, [3])
        groups.join(db, 3, Role.TRAINEE, MEMBERS[3])
        groups.join(db, 2, Role.TRAINEE, [8])
    for day in range(12):
        # Sittings run across the casino's midnight.
        midnight = datetime.combine(FIRST_DAY + timedelta(day), datetime.min.time(), ZONE)
        clock.moment = midnight.astimezone(UTC) - timedelta(minutes=5)
        for person_id in rng.sample([1, 1, 2, 2, 7, 7, 8, 4], 3):
            person, house = people.find(school, person_id), rng.choice(("progressive", "european"))
            skill = rng.choice(("payouts", "results", "insurance", "cut"))
            _answer(school, clock, rng, person, practice.start(school, person, house, skill))
        if day == 5:
            publish(_signed_in(app, "raul"), ["drill:payouts"], parts__0__count=6, attempts=3)
        if day in (5, 10):
            for name in ("ana", "beto"):
                sitter = Sitter(_signed_in(app, name), number=day // 5)
                sitter.tap_all(wrong=rng.sample(range(1, 7), 2))
                if (name, day) != ("beto", 10):
                    sitter.hand_in()
    ana = people.find(school, 1)
    for mode in (Mode.MISTAKES, Mode.SPRINT):
        _answer(school, clock, rng, ana, coach.start(school, ana, mode))


@pytest.fixture(scope="module")
def history(shared_app, copy_of_the_cast, tmp_path_factory):
    folder, clock, rng = tmp_path_factory.mktemp("history"), Clock(), Random(5)
    with copy_of_the_cast(folder) as url:
        school = shared_app.extensions["school"] = School(folder, clock, url)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(secrets, "randbits", rng.getrandbits)
            _history(shared_app, school, clock, rng)
        yield school
        school.db.close()


@pytest.fixture
def school(history):
    return history


@pytest.fixture
def carmen(visit):
    return visit("carmen")


@pytest.fixture(scope="module")
def stored(history):
    with history.db.reading() as db:
        running = set(db.scalars(text("SELECT questions_id FROM attempts WHERE ended_at IS NULL")))
        joined = "SELECT marks.*, sitting_id, number FROM marks JOIN answers a ON a.id = answer_id"
        rows = db.execute(text(joined))
        found = [SimpleNamespace(**row._mapping) for row in rows]
    for row in found:
        row.day = datetime.fromisoformat(f"{row.answered_at}Z").astimezone(ZONE).date()
        row.running = row.sitting_id in running
    return found


def picked(stored, asked, assumed=False):
    modes = (
        ("exam",) if "results" in asked else ("drill", "today", "sprint", "practice", "audition")
    )
    return [
        row
        for row in stored
        if row.person_id in MEMBERS[asked.get("group")]
        and row.mode in modes
        and not row.running
        and row.assumed == assumed
        and row.house == asked.get("house", row.house)
        and asked.get("from", date.min) <= row.day <= asked.get("to", date.max)
    ]


def having(rows, **values):
    return [r for r in rows if all(v is None or getattr(r, k) == v for k, v in values.items())]


def tally(rows):
    right = sum(row.correct for row in rows)
    pace = sum(min(row.duration_ms, 60_000) for row in rows) / len(rows) / 1000
    return right * 100 // len(rows), right, len(rows), pace


def shown_tally(rows):
    *counts, pace = tally(rows)
    return [*counts, Decimal(f"{pace:.1f}")]


def assert_exported_tally(line, rows):
    percent, right, count, pace = tally(rows)
    columns = "Percent right", "Right answers", "Answers"
    assert [int(line[name]) for name in columns] == [percent, right, count]
    assert float(line["Mean seconds"]) == pytest.approx(pace, abs=0.00501)


def assert_opens(visitor, link, rows):
    assert sorted(listed(visitor, link["href"])) == sorted((r.sitting_id, r.number) for r in rows)


def costly(rows):
    return [r for r in rows if r.cost_cents > 0], [r for r in rows if r.cost_cents < 0]


def total(rows):
    return Decimal(sum(abs(row.cost_cents) for row in rows)) / 100


def assert_costs(visitor, cells, rows):
    for cell, part in zip(cells, costly(rows), strict=True):
        assert numbers(cell) == ([total(part), len(part)] if part else [])
        if part:
            assert_opens(visitor, cell.a, part)


def assert_mistakes(visitor, table, wrong, key, column):
    counts = []
    for line in table.select("tbody tr"):
        count, *costs = line.select("td")
        named = dict(parse_qsl(urlsplit(count.a["href"]).query))[key]
        rows = [row for row in wrong if str(getattr(row, column)) == named]
        assert numbers(count) == [len(rows)]
        assert_opens(visitor, count.a, rows)
        assert_costs(visitor, costs, rows)
        counts.append(len(rows))
        if line.th.small:
            assert numbers(line.th.small) == [len({row.person_id for row in rows})]
    return counts


def assert_trend(visitor, shown, rows, lines):
    days = sorted({row.day for row in rows})
    table, charts = shown.select(".periods tbody tr")[::-1], shown.select(".chart")
    lines = [line for line in lines if line["Answers"] != "0"]
    points = [chart.select("a") for chart in charts]
    for day, row, line, accuracy, pace in zip(days, table, lines, *points, strict=True):
        theirs = having(rows, day=day)
        assert [n for cell in row.select("td") for n in numbers(cell)] == shown_tally(theirs)
        assert numbers(accuracy)[-1] == tally(theirs)[0]
        assert numbers(pace)[-1] == round(tally(theirs)[3])
        assert accuracy["href"] == pace["href"] == row.a["href"]
        assert_opens(visitor, row.a, theirs)
        assert line["First day"] == line["Last day"] == str(day)
        assert_exported_tally(line, theirs)


def test_the_history_has_everything_that_a_report_must_tell_apart(stored):
    assert {row.mode for row in stored} == {"drill", "sprint", "mistakes", "exam"}
    assert {row.person_id for row in stored} == {1, 2, 4, 7, 8}
    assert any(row.running for row in stored)
    assert any(row.duration_ms > 60_000 for row in stored)
    assert any(str(row.day) != row.answered_at[:10] for row in stored)
    assert picked(stored, {}, assumed=True)
    assert all(costly(picked(stored, {})))
    assert len({len(picked(stored, asked)) for asked in FILTERS} - {0}) == len(FILTERS)


@pytest.mark.parametrize("asked", FILTERS, ids=urlencode)
def test_the_heat_map(carmen, stored, asked):
    shown, rows = page(carmen, f"/floor/review?{urlencode(asked)}"), picked(stored, asked)
    by_name = {name: skill for skill, name in SKILLS.items()}
    skills = [by_name.get(heading.text) for heading in shown.select("thead th")[1:]]
    assert {row.skill for row in rows} <= set(skills)
    everyone = [None, *sorted(MEMBERS[asked.get("group")])]
    for person, line in zip(everyone, shown.select("tbody tr"), strict=True):
        assert NAMES.get(person, "Everyone") in line.th.text
        for skill, cell in zip(skills, line.select("td"), strict=True):
            theirs = having(rows, person_id=person, skill=skill)
            assert bool(cell.a) == bool(theirs)
            if theirs:
                assert numbers(cell.b) + numbers(cell.small) == [tally(theirs)[0], len(theirs)]
                assert ("?" in cell.b.text) == (len(theirs) < 10)
                assert_opens(carmen, cell.a, theirs)
    lines = {(x["Trainee"], x["Skill"]): x for x in export_of(carmen, shown) if x["Skill"]}
    for person, skill in {(row.person_id, row.skill) for row in rows}:
        line = lines.pop((NAMES[person], SKILLS[skill]))
        assert_exported_tally(line, having(rows, person_id=person, skill=skill))
    assert not lines


@pytest.mark.parametrize("asked", FILTERS, ids=urlencode)
def test_the_trends(carmen, stored, asked):
    shown = page(carmen, f"/floor/review/trends?{urlencode(asked)}")
    assert_trend(carmen, shown, picked(stored, asked), export_of(carmen, shown))


@pytest.mark.parametrize("asked", FILTERS, ids=urlencode)
def test_the_clauses_and_the_costs(carmen, stored, asked):
    shown = page(carmen, f"/floor/review/mistakes?{urlencode(asked)}")
    wrong = having(picked(stored, asked), correct=False)
    assert_costs(carmen, shown.select(".figures dd"), wrong)
    tables = zip(shown.select("table"), ("clause", "trainee"), ("clause", "person_id"), strict=True)
    for index, (table, key, column) in enumerate(tables):
        counts = assert_mistakes(carmen, table, wrong, key, column)
        assert sum(counts) == len(wrong)
        assert key == "trainee" or counts == sorted(counts, reverse=True)
        parts = [having(wrong, **{column: each}) for each in {getattr(r, column) for r in wrong}]
        assert Counter(
            (int(x["Mistakes"]), Decimal(x["Cost to the house"]), Decimal(x["Cost to players"]))
            for x in export_of(carmen, shown, index)
        ) == Counter((len(part), *map(total, costly(part))) for part in parts)


@pytest.mark.parametrize("asked", FILTERS, ids=urlencode)
def test_the_exported_answers(carmen, stored, asked):
    lines = export_of(carmen, page(carmen, f"/floor/review/answers?{urlencode(asked)}"))
    assert Counter(
        (
            *(x["Trainee"], x["When"][:10], x["Skill"], x["Right"] == "TRUE"),
            Decimal(x["Seconds"]) * 1000,
            (Decimal(x["Cost to the house"]) - Decimal(x["Cost to players"])) * 100,
        )
        for x in lines
    ) == Counter(
        (NAMES[r.person_id], str(r.day), SKILLS[r.skill], r.correct, r.duration_ms, r.cost_cents)
        for r in picked(stored, asked)
    )


@pytest.mark.parametrize("asked", FILTERS, ids=urlencode)
def test_one_trainees_page(carmen, stored, asked):
    person = min(MEMBERS[asked.get("group")])
    shown = page(carmen, f"/trainees/{person}?{urlencode(asked)}")
    rows, unscored = (having(picked(stored, asked, a), person_id=person) for a in (False, True))
    overall, costs = shown.select(".figures")
    assert numbers(overall) == shown_tally(rows)
    assert_opens(carmen, overall.a, rows)
    lines = {line.th.contents[0]: line for line in shown.select_one(".grid").select("tbody tr")}
    for skill in {row.skill for row in rows + unscored}:
        line, theirs = lines.pop(SKILLS[skill]), having(rows, skill=skill)
        accuracy, pace, *timed = line.select("td")
        if theirs:
            assert numbers(accuracy) + numbers(pace) == shown_tally(theirs)
            assert_opens(carmen, accuracy.a, theirs)
        if sprinted := having(theirs, mode="sprint"):
            assert numbers(timed[0].a) == shown_tally(sprinted)[3:]
            assert_opens(carmen, timed[0].a, sprinted)
        if assumed := having(unscored, skill=skill):
            assert numbers(line.th.a) == shown_tally(assumed)[1:3]
            assert_opens(carmen, line.th.a, assumed)
    assert not any(line.a for line in lines.values())
    wrong = having(rows, correct=False)
    assert_costs(carmen, costs.select("dd"), wrong)
    assert assert_mistakes(carmen, shown.select_one(".breaches"), wrong, "clause", "clause")
    assert_trend(carmen, shown, rows, export_of(carmen, shown, -1))


@pytest.mark.parametrize("asked", FILTERS, ids=urlencode)
def test_the_attempts(carmen, history, asked):
    shown = page(carmen, f"/floor/review/attempts?{urlencode(asked)}")  # closes the overdue one
    with history.db.reading() as db:
        made = db.execute(text("SELECT * FROM attempts ORDER BY person_id, id")).all()
    day = {a: datetime.fromisoformat(f"{a.started_at}Z").astimezone(ZONE).date() for a in made}
    made = [
        each
        for each in made
        if each.person_id in MEMBERS[asked.get("group")]
        and asked.get("house") != "european"
        and asked.get("from", date.min) <= day[each] <= asked.get("to", date.max)
    ]
    scores = [[Decimal(a.hundredths) / 100] if a.ended_at else [] for a in made]
    assert [(a["href"], numbers(a)) for a in shown.select(".attempts a")] == [
        (f"/attempts/{a.id}/result", score) for a, score in zip(made, scores, strict=True)
    ]
    assert [
        (x["Trainee"], [Decimal(x["Score in percent"])] if x["Ended"] else [])
        for x in export_of(carmen, shown)
        if x["Attempt"]
    ] == [(NAMES[a.person_id], score) for a, score in zip(made, scores, strict=True)]


@pytest.mark.parametrize("query", ["", "results=exam", "only=assumed"])
def test_every_listed_answer_replays(carmen, query):
    places = listed(carmen, f"/floor/review/answers?{query}")
    assert places
    for sitting, number in places:
        assert "verdict" in carmen.get(f"/sittings/{sitting}/record/{number}").text
