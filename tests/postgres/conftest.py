import pytest

from tests.postgres.server import shared_server


@pytest.fixture
def server():
    return shared_server()


@pytest.fixture
def empty(server):
    """The name of a newly made database."""
    with server.database() as name:
        yield name


@pytest.fixture
def empty_url(server, empty):
    return server.url(empty)
