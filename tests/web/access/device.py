from tests.conftest import CAST

WHO_GETS_IN = {"GET /device/holder": set(CAST)}


def prepare(visit):
    pass
