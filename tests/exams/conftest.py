import pytest

from tests.exams.desk import amounts, publish


@pytest.fixture
def exam(raul, school):
    """Two amounts and two table questions, in 30 minutes."""
    parts = [*amounts(school, 2), "drill:totals"]
    return publish(raul, parts, parts__2__count=2, pass_percent=75)
