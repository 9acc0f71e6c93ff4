from trainer.school import people, written

WHO_GETS_IN = dict.fromkeys(
    (
        "GET /desk/questions",
        "POST /desk/questions",
        "GET /desk/questions/export",
        "GET /desk/questions/import",
        "POST /desk/questions/import",
        "GET /desk/questions/template.csv",
        "GET /desk/questions/new",
        "POST /desk/questions/new",
        "GET /desk/questions/1",
        "POST /desk/questions/1",
        "POST /desk/questions/1/retire",
    ),
    frozenset({"raul"}),
)


def prepare(visit):
    school = visit().school
    written.import_gift(school, people.find(school, 4), "Tips are pooled. {T}")
