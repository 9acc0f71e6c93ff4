"""Fill in the pages for house rules as a browser would."""

from bs4 import BeautifulSoup

OURS = "/desk/houses/own/ours"


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


class Form:
    """The page's last form, with what it would send. Underscores stand for hyphens if need be."""

    def __init__(self, visitor, path, response=None):
        self.visitor, self.page = visitor, soup(response or visitor.get(path))
        form = self.page.select("main form")[-1]
        self.action, self.fields = form.get("action", path), {}
        for each in form.select("input, textarea, select"):
            if each.name == "select":
                value = (each.select_one("[selected]") or each.option)["value"]
            elif each.get("type") in ("radio", "checkbox") and not each.has_attr("checked"):
                continue
            else:
                value = each.text if each.name == "textarea" else each.get("value", "on")
            self.fields.setdefault(each["name"], []).append(value)

    def send(self, to=None, **typed):
        for name, value in typed.items():
            hyphened = name.replace("_", "-")
            self.fields[hyphened if f"was-{hyphened}" in self.fields else name] = value
        return self.visitor.client.post(to or self.action, data=self.fields)


def save(visitor, part="", **typed):
    """Sends one of our house's forms. With no part, publishes."""
    response = Form(visitor, OURS + part).send(**typed)
    assert response.status_code == 303, [each.text for each in soup(response).select(".error")]
    return response


def copy(visitor, house="progressive", name="Ours"):
    version = visitor.school.version_ids[house]
    return Form(visitor, f"/desk/houses/copy?version={version}").send(name=name)


def errors(response):
    assert response.status_code == 400
    return {each["id"][:-6]: each.text for each in soup(response).select(".error[id]")}
