import pytest
from bs4 import BeautifulSoup

from tests.web.visitors import words


def language_of(visitor, accepted=None, path="/sign-in"):
    page = visitor.get(path, headers={"Accept-Language": accepted} if accepted else {})
    return BeautifulSoup(page.text, "html.parser").html["lang"]


@pytest.mark.parametrize(
    ("accepted", "expected"),
    [
        ("es-UY,es;q=0.9,en;q=0.8", "es"),
        ("es-419,en;q=0.5", "es"),
        ("en-GB,es;q=0.9", "en"),
        ("pt-BR,es;q=0.7,en;q=0.3", "es"),
        ("es;q=0,fr", "en"),
        ("de", "en"),
        (None, "en"),
    ],
)
def test_the_browsers_language_is_used(visit, accepted, expected):
    assert language_of(visit(), accepted) == expected


def test_a_choice_beats_the_browser_and_follows_the_person(visit):
    ana = visit("ana")
    assert ana.post("/language", language="es", next="/progress").location == "/progress"
    assert language_of(ana, "en") == "es"
    assert language_of(visit("ana"), "en") == "es"
    assert language_of(visit("beto"), "en") == "en"


def test_a_sitting_can_change_language_midway(visit):
    ana = visit("ana")
    sitting = ana.start("shuffle")
    first, second, *_ = ana.items(sitting)
    assert "The Officer hands the cards to the Floor Chief." in words(ana.answer(sitting, first))
    ana.post("/language", language="es")
    assert "El Jefe de Sala entrega los naipes al pagador." in words(ana.answer(sitting, second))
