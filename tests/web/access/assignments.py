WHO_GETS_IN = {"POST /trainees/1/assignments/drill": {"carmen"}}
FORM = {"house": "progressive", "skill": "totals"}


def prepare(visit):
    pass
