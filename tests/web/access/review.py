from tests.conftest import CAST

SUPERVISORS = {"carmen", "dora"}
PAGES = [f"/floor/review{page}" for page in ("", "/trends", "/mistakes", "/attempts", "/answers")]
# Ana is person 1, in Carmen's group 1. Carmen has left comment 1 on her first answer.
WHO_GETS_IN = {
    **{f"GET {page}": SUPERVISORS for page in PAGES},
    **{f"GET {page}?group=1": {"carmen"} for page in PAGES},
    **{f"GET {page}?group=1&format=csv": {"carmen"} for page in PAGES},
    "GET /floor/review/answers?trainee=1": {"carmen"},
    "GET /floor/review/answers?trainee=1&group=2": set(),
    "GET /floor/review/answers?trainee=1&format=csv": {"carmen"},
    "GET /trainees/1?results=exam&format=csv": {"carmen"},
    "GET /sittings/1/record?format=csv": {"ana", "carmen"},
    "GET /progress/answers": set(CAST),
    "GET /progress/answers?results=exam": set(),
    "GET /progress?results=exam": set(),
    "POST /sittings/1/record/1": {"carmen"},
    "POST /sittings/1/record/1/comments/1/remove": {"carmen"},
}
FORM = {"text": "Count again.", "once": "2"}


def prepare(visit):
    ana = visit("ana")
    ana.answer(1, ana.items(ana.start("cut"))[0])
    visit("carmen").post("/sittings/1/record/1", text="Well done.", once="1")
