from tests.conftest import CAST

# Sitting 1 is Ana's "Spot the error", and sitting 2 her practice table.
WHO_GETS_IN = {
    "POST /spot/start/progressive": set(CAST),
    "GET /spot/1": {"ana"},
    "POST /spot/1/answers/1": {"ana"},
    "GET /table/2/log": {"ana", "carmen"},
}
FORM = {"verb": "no-mistake"}


def prepare(visit):
    ana = visit("ana")
    ana.post("/spot/start/progressive")
    ana.post("/table", mode="practice", players=1, phases="deal")
