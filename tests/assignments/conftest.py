import pytest

from tests.assignments.giving import set_zone


@pytest.fixture
def carmen(visit, school):
    set_zone(school, "UTC")
    return visit("carmen")
