OWN = "/desk/houses/own/ours"
_FORMS = [
    "/desk/houses",
    "/desk/houses/copy",
    "/desk/houses/import",
    "/desk/houses/set-up",
    "/desk/houses/set-up/european",
    OWN,
    f"{OWN}/table",
    f"{OWN}/pace",
    f"{OWN}/rules/play",
    f"{OWN}/wording/deal.burn",
    f"{OWN}/checklist",
    f"{OWN}/checklist/decks",
]
# The house is published as version 5, after the four that ship.
WHO_GETS_IN = {
    route: {"raul"}
    for route in (
        *(f"{method} {path}" for path in _FORMS for method in ("GET", "POST")),
        "GET /desk/houses/compare",
        "GET /desk/houses/versions/1.toml",
        f"GET {OWN}/published/5",
        f"GET {OWN}/wording",
        f"POST {OWN}/discard",
    )
}


def prepare(visit):
    visit("raul").post("/desk/houses/set-up/european", name="Ours", revision=1)
