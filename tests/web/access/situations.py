from tests.situations import STANDS, situation
from tests.web.building import upload

RAUL = {"raul"}
# Raul has imported situation 1, and answered a question of sitting 1.
WHO_GETS_IN = {
    "GET /desk/situations": RAUL,
    "POST /desk/situations": RAUL,
    "POST /desk/situations/import": RAUL,
    "GET /desk/situations/from?sitting=1&number=1": RAUL,
    "POST /desk/situations/from?sitting=1&number=1": RAUL,
    "GET /desk/situations/1": RAUL,
    "POST /desk/situations/1": RAUL,
    "GET /desk/situations/1/export": RAUL,
    "POST /desk/situations/1/copy": RAUL,
    "POST /desk/situations/1/retire": RAUL,
    "POST /desk/situations/1/restore": RAUL,
    "GET /situations": {"raul", "carmen", "dora"},
    "GET /situations/1": {"raul", "carmen", "dora"},
}
FORM = {"house": "european"}


def prepare(visit):
    raul = visit("raul")
    upload(raul, situation(STANDS))
    raul.answer(1, raul.items(raul.start("payouts"))[0])
