from tests.conftest import CAST

WHO_GETS_IN = {
    "GET /trainees/1/diagnosis": {"carmen"},
    "GET /trainees/1/diagnosis?format=csv": {"carmen"},
    "GET /trainees/1/diagnosis/brief": {"carmen"},
    "GET /progress/why": set(CAST),
}


def prepare(visit):
    """The cast is all that it needs."""
