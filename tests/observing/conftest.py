import pytest

from tests.observing.observer import start


@pytest.fixture
def observer(carmen):
    return start(carmen)
