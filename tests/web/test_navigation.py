import pytest
from bs4 import BeautifulSoup
from sqlalchemy.exc import OperationalError

from trainer.school.exams import inbox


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


def test_a_pit_boss_is_served_while_the_inbox_cannot_be_counted(visit, monkeypatch):
    def refuse(*_):
        raise OperationalError("SELECT", (), Exception("database is locked"))

    raul = visit("raul")
    monkeypatch.setattr(inbox, "waiting_for", refuse)
    assert raul.get("/desk/questions").status_code == 200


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
