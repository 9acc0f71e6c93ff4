from tests.exams.desk import Sitter, amounts, publish

# Ana is sitting attempt 1, with the book open.
_DESK = """
    GET /desk/exams, POST /desk/exams, POST /desk/exams/changes, GET /desk/exams/keys,
    GET /desk/exams/1, POST /desk/exams/1, POST /desk/exams/1/copy, GET /desk/exams/1/paper,
    GET /desk/exams/1/versions/1, GET /desk/exams/1/versions/1/regrade,
    POST /desk/exams/1/versions/1/regrade, GET /desk/inbox, POST /desk/inbox/1
"""
_SITTING = """
    GET /attempts/1, GET /attempts/1/review, GET /attempts/1/clock, POST /attempts/1/written/1,
    GET /attempts/1/questions, POST /attempts/1/questions/answers/1, POST /attempts/1/rounds/undo/1,
    POST /attempts/1/reports, POST /attempts/1/hand-in
"""
WHO_GETS_IN = {
    **{route.strip(): {"raul"} for route in _DESK.split(",")},
    **{route.strip(): {"ana"} for route in _SITTING.split(",")},
    "GET /attempts/1/result": {"ana", "carmen", "raul"},
    "POST /attempts/1/late": {"carmen"},
    "GET /floor/exams": {"carmen", "dora", "raul"},
    "GET /floor/exams/1?group=1": {"carmen"},
    "GET /floor/exams/1": {"carmen", "dora", "raul"},
    "POST /floor/exams/1": {"carmen", "dora"},
    "GET /exams/1": {"ana", "beto"},
    "POST /exams/1/attempts/1": {"ana", "beto"},
    "POST /desk/exams/1/withdraw": {"raul"},
    "POST /desk/exams/1/release": {"raul"},
}
FORM = {"stamp": 1}


def prepare(visit):
    raul = visit("raul")
    publish(raul, [*amounts(raul.school, 1), "drill:totals", "audition:"], open_book="y")
    Sitter(visit("ana"))
