from tests.signoff.floor import ANA, hold_test, record_class, sign

_HERS = """
    GET /floor/sign-off?group=1, POST /floor/sign-off?group=1&day=2030-01-07,
    GET /floor/sign-off/readiness?group=1,
    GET /floor/sign-off/certifications?group=1, GET /floor/history?person=1,
    GET /trainees/1/sign-off, POST /trainees/1/sign-off?house=progressive,
    GET /trainees/1/sign-off/record, GET /trainees/1/sign-off/record?format=xlsx,
    POST /trainees/1/sign-off/checks/1/strike, POST /trainees/1/sign-off/table-tests,
    POST /table-tests/1, POST /certificates/1
"""
_ANY_SUPERVISOR = """
    GET /floor/sign-off, GET /floor/sign-off/readiness, GET /floor/sign-off/certifications,
    GET /floor/history
"""
WHO_GETS_IN = {
    **{route.strip(): {"carmen"} for route in _HERS.split(",")},
    **{route.strip(): {"carmen", "dora"} for route in _ANY_SUPERVISOR.split(",")},
    "GET /table-tests/1": {"ana", "carmen"},
    "GET /certificates/1": {"ana", "carmen"},
    "GET /progress/readiness": {"ana", "beto", "carmen", "dora", "raul", "ines"},
    "GET /desk/sign-off": {"raul"},
    "POST /desk/sign-off": {"raul"},
    "GET /people/history": {"ines"},
}
FORM = {"once": "a"}


def prepare(visit):
    carmen = visit("carmen")
    record_class(carmen, {f"try-{ANA}-chips": "pass"})
    hold_test(carmen)
    sign(carmen, reason="Short of staff")
