WHO_GETS_IN = {"GET /floor": {"carmen", "dora"}, "GET /floor?group=1": {"carmen"}}


def prepare(visit):
    pass
