import pytest
from bs4 import BeautifulSoup
from sqlalchemy.exc import OperationalError

from tests.security.ways_in import App
from tests.web.test_signing_in import NEW
from tests.web.visitors import PASSWORD
from trainer.school import access
from trainer.school.exams import inbox
from trainer.store import people
from trainer.store.people import Role
from trainer.web.visitor import STAFF


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


def roles(page):
    return [link.text for link in page.select(".areas a")]


def current(page):
    return [link.text for link in page.select("header [aria-current], main > .tabs [aria-current]")]


@pytest.mark.parametrize("username", ["ana", "carmen", "raul", "ines"])
def test_each_role_has_five_words_and_each_leads_to_a_page_that_marks_it(visit, username):
    visitor = visit(username)
    sections = soup(visitor.get("/", follow_redirects=True)).select(".sections a")
    assert len(sections) == 5
    for section in sections:
        opened = visitor.get(section["href"], follow_redirects=True)
        assert opened.status_code == 200
        assert soup(opened).select_one(".sections [aria-current]").text == section.text
        for tab in soup(opened).select("main > .tabs a"):
            assert current(soup(visitor.get(tab["href"])))[-2:] == [section.text, tab.text]


def test_a_trainee_is_offered_no_other_role(visit):
    assert roles(soup(visit("ana").get("/today"))) == []


def test_staff_change_to_practising_and_back(visit):
    page = soup(visit("carmen").get("/drills"))
    assert roles(page) == ["Supervisor", "Practise"]
    assert current(page) == ["Practise", "Drills"]


@pytest.mark.parametrize(
    ("username", "marked"),
    [("carmen", ["Supervisor", "Assign", "Situations"]), ("raul", ["Pit boss", "Situations"])],
)
def test_a_page_that_two_roles_share_lies_in_the_visitors_own(visit, username, marked):
    assert current(soup(visit(username).get("/situations"))) == marked


def test_waiting_reports_are_counted_once_for_the_section_and_its_tab(visit, monkeypatch):
    raul, counts = visit("raul"), [2]
    monkeypatch.setattr(inbox, "waiting_for", lambda *_: counts.pop())
    assert current(soup(raul.get("/desk/inbox"))) == ["Pit boss", "Exams (2)", "Inbox (2)"]


@pytest.mark.parametrize(
    ("username", "path", "tab"),
    [
        ("carmen", "/trainees/1", "Scores"),
        ("carmen", "/trainees/1/sign-off", "Sign-off"),
        ("ana", "/progress/why", "Habits"),
    ],
)
def test_of_a_pages_own_tabs_the_closest_is_current(visit, username, path, tab):
    marked = soup(visit(username).get(path)).select(".tabs [aria-current]")
    assert [link.text for link in marked] == [tab]


@pytest.fixture
def of_all_trades(visit, school):
    with school.db.writing() as db:
        people.set_roles(db, people.id_of(db, "carmen"), STAFF)
    return visit("carmen")


def area_at(visitor, path):
    return soup(visitor.get(path, follow_redirects=True)).select_one(".areas summary").text


@pytest.mark.parametrize(
    ("start", "area", "shared"),
    [
        ("/desk/exams", "Pit boss", "/floor/exams /situations /handbook/european"),
        ("/floor", "Supervisor", "/floor/exams /situations /handbook/european"),
        ("/people", "Admin", ""),
        ("/drills", "Practise", "/handbook/european"),
    ],
)
def test_a_page_of_no_area_or_of_several_stays_in_the_one_that_they_were_in(
    of_all_trades, start, area, shared
):
    for path in (start, *shared.split(), "/account", "/phones", "/nowhere", "/"):
        assert (path, area_at(of_all_trades, path)) == (path, area)


def test_a_page_of_other_areas_leaves_the_one_that_they_were_in(of_all_trades):
    assert area_at(of_all_trades, "/people") == "Admin"
    assert area_at(of_all_trades, "/floor/exams") == "Supervisor"
    assert area_at(of_all_trades, "/desk/exams") == "Pit boss"


def test_an_area_ends_with_its_role_and_with_the_sign_in(of_all_trades, school):
    of_all_trades.get("/people")
    with school.db.writing() as db:
        people.set_roles(db, people.id_of(db, "carmen"), {Role.SUPERVISOR, Role.PIT_BOSS})
    assert area_at(of_all_trades, "/") == "Supervisor"
    of_all_trades.get("/desk/exams")
    of_all_trades.come_back()
    assert area_at(of_all_trades, "/account") == "Supervisor"


def test_the_area_outlasts_a_new_password_and_a_new_app(of_all_trades, clock):
    of_all_trades.get("/people")
    App(of_all_trades, clock)
    assert area_at(of_all_trades, "/account") == "Admin"
    assert of_all_trades.post("/account", current=PASSWORD, **NEW).status_code == 303
    assert area_at(of_all_trades, "/account") == "Admin"


@pytest.mark.parametrize(
    ("path", "desk"),
    [
        ("/situations", "/desk/situations"),
        ("/floor/exams", "/desk/exams"),
        ("/floor/assignments/new/exam", "/desk/exams"),
    ],
)
def test_a_page_that_waits_for_a_pit_boss_leads_one_to_the_desk(visit, of_all_trades, path, desk):
    link = f".empty a[href='{desk}']"
    assert soup(of_all_trades.get(path)).select(link)
    assert not soup(visit("dora").get(path)).select(link)


def test_the_cookie_is_sent_again_only_when_the_area_changes(of_all_trades):
    of_all_trades.get("/floor")
    paths = ("/floor/exams", "/desk/exams", "/floor/exams", "/desk/questions")
    sent = ["Set-Cookie" in of_all_trades.get(path).headers for path in paths]
    assert sent == [False, True, False, False]


def test_the_error_page_has_its_menu_without_the_database(of_all_trades, school, monkeypatch):
    def refuse():
        raise OperationalError("SELECT", (), Exception("disk I/O error"))

    def identified_and_then_broken(*args):
        visit = identify(*args)
        monkeypatch.setattr(school.db, "reading", refuse)
        return visit

    identify = access.identify
    monkeypatch.setattr(access, "identify", identified_and_then_broken)
    failed = of_all_trades.get("/desk/questions")
    assert (failed.status_code, "The database is busy" in failed.text) == (503, True)
    assert current(soup(failed)) == ["Pit boss", "Questions"]
