import pytest

from tests.exams.desk import Sitter, amounts, publish


@pytest.mark.parametrize(
    ("username", "path"), [("raul", "/floor/exams/1"), ("carmen", "/floor/review/attempts")]
)
def test_those_who_have_not_sat_it_are_named_together_after_the_results(visit, username, path):
    raul = visit("raul")
    publish(raul, amounts(raul.school, 1))
    Sitter(visit("beto")).hand_in()
    sat, absent = visit(username).read(path).split("No attempts")
    assert [("Beto" in each, "Ana" in each) for each in (sat, absent)] == [
        (True, False),
        (False, True),
    ]
