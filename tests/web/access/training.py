from tests.conftest import CAST

EVERYONE = set(CAST)
# Ana is person 1, and has answered sitting 1; sitting 2 is her practice table.
WHO_GETS_IN = {
    "GET /": EVERYONE,
    "GET /account": EVERYONE,
    "POST /account": EVERYONE,
    "POST /account/sign-ins/1/end": EVERYONE,
    "GET /desk": {"raul"},
    "GET /drills": EVERYONE,
    "POST /house": EVERYONE,
    "POST /drills/progressive/cut": EVERYONE,
    "GET /handbook": EVERYONE,
    "GET /handbook/progressive": EVERYONE,
    "GET /handbook/progressive/ace-table": EVERYONE,
    "GET /progress": EVERYONE,
    "GET /today": EVERYONE,
    "POST /today/sprint": EVERYONE,
    "GET /table": EVERYONE,
    "POST /table": EVERYONE,
    "GET /table/2": {"ana"},
    "POST /table/2/answers/1": {"ana"},
    "POST /table/2/undo/1": {"ana"},
    "POST /table/2/close": {"ana"},
    "GET /sittings/1": {"ana"},
    "POST /sittings/1/answers/1": {"ana"},
    "GET /sittings/1/record": {"ana", "carmen"},
    "GET /sittings/1/record/1": {"ana", "carmen"},
    "GET /trainees/1": {"carmen"},
    "GET /people": {"ines"},
    "POST /people": {"ines"},
    "GET /people/1": {"ines"},
    "POST /people/1": {"ines"},
    "POST /people/1/link": {"ines"},
    "POST /people/1/sign-out": {"ines"},
}
FORM = {"house": "european"}


def prepare(visit):
    ana = visit("ana")
    ana.answer(1, ana.items(ana.start("cut"))[0])
    ana.post("/table", mode="audition", players=1, phases="deal")
