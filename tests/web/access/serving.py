from tests.conftest import CAST

WHO_GETS_IN = {"GET /health": {*CAST, None}, "GET /phones": {*CAST, None}}


def prepare(visit):
    """The standing cast is enough."""
