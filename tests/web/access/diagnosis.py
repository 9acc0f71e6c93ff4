from tests.conftest import CAST

WHO_GETS_IN = {
    "GET /trainees/1/overview": {"carmen"},
    "GET /trainees/1/overview?format=csv": {"carmen"},
    "GET /trainees/1/overview?group=2": set(),
    "GET /trainees/1/overview/brief": {"carmen"},
    "GET /progress/why": set(CAST),
}


def prepare(visit):
    """The cast is all that it needs."""
