from tests.audits.logs import a_round, decide, log, upload
from tests.conftest import CAST

SUPERVISORS = {"carmen", "dora"}
# Carmen's audit 1 has findings 1 to 3 of Ana's, of which the first is confirmed, and 4 of Beto's.
WHO_GETS_IN = {
    "GET /floor/audits": SUPERVISORS,
    "GET /floor/audits?group=1": {"carmen"},
    "GET /floor/audits?trainee=1": {"carmen"},
    "POST /floor/audits": {"carmen"},
    "GET /floor/audits/upload": SUPERVISORS,
    "POST /floor/audits/upload": SUPERVISORS,
    "GET /floor/audits/template-es.csv": SUPERVISORS,
    "GET /floor/audits/1": {"carmen"},
    "POST /floor/audits/1": {"carmen"},
    "POST /floor/audits/1/dealers/2": {"carmen"},
    "POST /floor/audits/2/dealers/1": set(),
    "POST /floor/audits/2/remove": {"carmen"},
    "GET /floor/audits/findings/1": {"carmen"},
    "POST /floor/audits/findings/1": {"carmen"},
    "GET /trainees/1/findings": {"carmen"},
    "POST /trainees/1/findings": {"carmen"},
    "GET /progress/findings": set(CAST),
    "GET /progress/findings/1": {"ana"},
    "POST /progress/findings/1": {"ana"},
    "GET /progress/findings/2": set(),
    "POST /progress/findings/2": set(),
}
FORM = {"finding": "1:2", "decision": "confirmed", "reason": "Yes.", "text": "No.", "version": "1"}


def prepare(visit):
    carmen = visit("carmen")
    upload(carmen)
    upload(carmen, log(a_round(1)))
    decide(carmen, [1])
