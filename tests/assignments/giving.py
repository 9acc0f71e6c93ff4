"""Give assignments and work at them, over HTTP. The clock starts on Monday 7 January 2030."""

from tests.web.house_forms import soup
from trainer.school import assignments, people
from trainer.school.rules import casino

ANA, BETO, CARMEN = 1, 2, 3
USUAL = {
    "to": "group-1",
    "house": "",
    "skill": "totals",
    "answers": 10,
    "percent": 80,
    "minutes": 2,
    "exam": 1,
    "starts_on": "2030-01-07",
    "due_on": "2030-01-14",
}


def offer(supervisor, kind="drill", **typed):
    return supervisor.post(f"/floor/assignments/new/{kind}", **{**USUAL, **typed})


def give(supervisor, kind="drill", **typed):
    response = offer(supervisor, kind, **typed)
    assert response.status_code == 303, soup(response).select(".error")


def standings(school, person_id=ANA):
    with school.db.reading() as db:
        return assignments.standings(school, db, [people.find(school, person_id)])[person_id]


def states(school, person_id=ANA):
    return [each.state for each in standings(school, person_id)]


def answer(trainee, verdicts, skill="totals", house="progressive"):
    """`verdicts` is like "++-": right, right, wrong."""
    left = list(verdicts)
    while left:
        sitting = trainee.start(skill, house)
        for item in [each for each in trainee.items(sitting) if not each.answer][: len(left)]:
            assert trainee.answer(sitting, item, left.pop(0) == "+").status_code == 200


def set_zone(school, zone, hidden=()):
    casino.choose(school, "progressive", zone, hidden, school.casino.revision)


def form_of(response):
    """The fields of the page's first form, as a browser would send them."""
    form = soup(response).select_one("main form[method=post]")
    fields = {each["name"]: each.get("value", "") for each in form.select("input[name]")}
    for each in form.select("select"):
        fields[each["name"]] = (each.select_one("[selected]") or each.option)["value"]
    del fields["csrf_token"]
    return fields


def resend(visitor, path, **typed):
    return visitor.post(path, **{**form_of(visitor.get(path)), **typed})
