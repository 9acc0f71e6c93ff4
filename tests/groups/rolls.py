"""Groups, rosters and slips, over HTTP."""

from io import BytesIO

from tests.web.house_forms import soup
from tests.web.visitors import rows

MORNINGS = "/floor/groups/1"


def members(school, group_id, role="trainee"):
    sql = f"SELECT person_id FROM memberships WHERE group_id = {group_id} AND role = '{role}'"
    return sorted(person_id for (person_id,) in rows(school, sql))


def newcomers(school, columns="name, username"):
    return rows(school, f"SELECT {columns} FROM people WHERE id > 6 ORDER BY id")


def logged(school, kind):
    return rows(school, f"SELECT actor_id, subject_id FROM history WHERE kind = '{kind}'")


def preview(visitor, content, group=MORNINGS):
    content = content.encode() if isinstance(content, str) else content
    return visitor.post(f"{group}/roster", file=(BytesIO(content), "class.csv"))


def confirm(visitor, shown, group=MORNINGS, **answers):
    """Sends the preview's form as a browser would."""
    form = soup(shown).select_one("form:has([name=digest])")
    fields = {each["name"]: each["value"] for each in form.select("input")}
    fields |= {each.parent["name"]: each["value"] for each in form.select("option[selected]")}
    chosen = {name.replace("_", "-"): value for name, value in answers.items()}
    return visitor.client.post(f"{group}/roster", data=fields | chosen)


def import_roster(visitor, content, group=MORNINGS, **answers):
    assert confirm(visitor, preview(visitor, content, group), group, **answers).status_code == 303
    return visitor.read(group)


def codes(sheet):
    return {each.b.text: each.code.text for each in soup(sheet).select(".slip")}


def promote(admin, person_id, username, *roles):
    form = {"username": username, "name": username.title(), "active": "y", "version": 1}
    saved = admin.post(f"/people/{person_id}", roles=list(roles), **form)
    assert saved.status_code == 303 or "They are on the staff now" in saved.text
