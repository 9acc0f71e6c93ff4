from tests.conftest import CAST

WHO_GETS_IN = {
    "GET /changes": set(CAST),
    "POST /changes": set(CAST),
    "GET /desk/houses/changes": {"raul"},
}
FORM = {"old": "2", "new": "1"}


def prepare(visit):
    """The shipped houses are all that it needs."""
