_OF_A_GROUP = """
    GET /1, POST /1, GET /1/trainees, POST /1/trainees, GET /1/roster, POST /1/roster,
    POST /1/slips, POST /1/archive, POST /1/restore, POST /members
"""
_OF_ALL = ("GET ", "POST ", "GET /template.csv")
_OF_A_PERSON = ("POST /slip", "POST /cancel-slips", "POST /export", "GET /erase", "POST /erase")


def _under(address, routes, people):
    parted = (route.strip().partition(" ") for route in routes)
    return {f"{method} {address}{path}": people for method, _, path in parted}


WHO_GETS_IN = {
    **_under("/floor/groups", _OF_ALL, {"carmen", "dora"}),
    **_under("/floor/groups", _OF_A_GROUP.split(","), {"carmen"}),
    **_under(
        "/people/groups", (*_OF_ALL, *_OF_A_GROUP.split(","), "POST /1/supervisors"), {"ines"}
    ),
    **_under("/trainees/1/account", ("GET", "POST", *_OF_A_PERSON, "POST /deactivate"), {"carmen"}),
    **_under("/people/1", _OF_A_PERSON, {"ines"}),
}
FORM = {"person": 1, "to": 1}


def prepare(visit):
    """The standing cast is enough."""
