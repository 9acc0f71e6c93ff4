from tests.assignments.giving import give

_SUPERVISORS = """
    GET /floor/assignments, GET /floor/assignments/new/drill, POST /floor/assignments/new/drill,
    GET /floor/assignments/course, POST /floor/assignments/course
"""
# 1 is the group's, and 2 is Ana's alone.
_CARMEN = """
    GET /floor/assignments?group=1, GET /floor/assignments?group=1&format=csv,
    GET /floor/assignments/1, GET /floor/assignments/1?format=csv, POST /floor/assignments/1,
    GET /floor/assignments/2, POST /floor/assignments/2,
    GET /trainees/1/assignments, POST /trainees/1/assignments, POST /trainees/1/assignments/drill,
    POST /floor/assignments/1/cancel, POST /floor/assignments/2/cancel
"""
WHO_GETS_IN = {
    "POST /today/assignments/1": {"ana", "beto"},
    "POST /today/assignments/2": {"ana"},
    **{route.strip(): {"carmen", "dora"} for route in _SUPERVISORS.split(",")},
    **{route.strip(): {"carmen"} for route in _CARMEN.split(",")},
}
FORM = {"house": "progressive", "skill": "totals"}


def prepare(visit):
    give(carmen := visit("carmen"))
    give(carmen, to="person-1", skill="cut")
