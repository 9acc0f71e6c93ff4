_SUPERVISORS = {"carmen", "dora"}
# Recording 1 is Carmen's, of Ana.
WHO_GETS_IN = {
    "GET /floor/audits/observe": _SUPERVISORS,
    "POST /floor/audits/observe": {"carmen"},
    "GET /floor/audits/observe/1": {"carmen"},
    "GET /floor/audits/observe/1/log": {"carmen"},
    "POST /floor/audits/observe/1/taps": {"carmen"},
    "POST /floor/audits/observe/1/end": {"carmen"},
    "POST /floor/audits/observe/1/discard": {"carmen"},
}
FORM = {"house": "progressive", "dealer": "1", "once": "1", "seen": "0"}


def prepare(visit):
    visit("carmen").post("/floor/audits/observe", **FORM)
