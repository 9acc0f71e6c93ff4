"""Every field and parameter of every route, with over-long and odd values.

None may give a 500, or hand the database what PostgreSQL would refuse.
"""

import re
import sqlite3
import traceback
from collections import defaultdict
from contextlib import closing
from io import BytesIO
from urllib.parse import parse_qsl, urlsplit

import pytest
from bs4 import BeautifulSoup
from sqlalchemy import BigInteger, Engine, Integer, SmallInteger, event
from werkzeug.datastructures import ImmutableMultiDict, MultiDict

from tests.web.test_access_rules import AREAS

pytestmark = pytest.mark.sqlite_only
ODD = [
    *("", "x" * 5_000, "ﬃ" * 38, "a\0b", "-1", "²", "1e999999999", "NaN"),
    *(str(2**31), "9" * 30, "9" * 5_000, "0001-01-01", "9999-12-31", "9999-12-31T23:59"),
]
_BITS = ((BigInteger, 63), (SmallInteger, 15), (Integer, 31))


def _check_bound_values(connection, cursor, statement, parameters, context, many):
    binds = getattr(context.compiled, "binds", {})
    for row in context.compiled_parameters if binds else ():
        for name, value in row.items():
            kind = getattr(binds.get(name, binds.get(name.rpartition("_")[0])), "type", None)
            if isinstance(value, str):
                assert "\0" not in value, f"NUL in {name}"
                if context.isinsert or context.isupdate:
                    longest = getattr(kind, "length", None)
                    assert not longest or len(value) <= longest, f"{name} is over {longest}"
            elif isinstance(value, int):
                bits = next((bits for each, bits in _BITS if isinstance(kind, each)), 63)
                assert abs(value) < 2**bits, f"{name} is over {bits} bits"


@pytest.fixture
def strict_columns():
    event.listen(Engine, "before_cursor_execute", _check_bound_values)
    yield
    event.remove(Engine, "before_cursor_execute", _check_bound_values)


@pytest.fixture
def asked_for(monkeypatch):
    """The names that views look up, which no form need show."""
    names = set()
    for method in ("get", "getlist", "__getitem__", "__contains__"):
        looks_up = getattr(MultiDict, method)

        def spy(self, name, *rest, original=looks_up, **options):
            names.add(name)
            return original(self, name, *rest, **options)

        monkeypatch.setattr(ImmutableMultiDict, method, spy, raising=False)
    return names


def _filled(form):
    """As it would be sent, with something likely in each empty box that needs it."""
    fields = {}
    for each in form.select("input[name], textarea[name], select[name]"):
        kind, value = each.get("type"), each.get("value", "")
        if each.name == "select":
            offered = each.select("option[selected]") or each.select("option:not([value=''])")
            value = offered[0].get("value", offered[0].text) if offered else ""
        elif each.name == "textarea":
            value = each.text.strip()
        if kind in ("radio", "checkbox") and each["name"] in fields and "checked" not in each.attrs:
            continue
        if not value and ("required" in each.attrs or each["name"] in ("reason", "text")):
            value = {"number": "1", "date": "2030-01-08"}.get(kind, "likely.words")
        if kind != "file" and (value or kind != "checkbox"):
            fields[each["name"]] = value
    fields.pop("csrf_token", None)
    return fields


def _forms_and_links(page, address):
    """(method, address, fields) for each button and link."""
    soup = BeautifulSoup(page, "html.parser")
    for form in soup.select("form"):
        for button in form.select("button") or [form]:
            pressed = {button["name"]: button.get("value", "")} if button.get("name") else {}
            action = button.get("formaction") or form.get("action") or address
            yield form.get("method", "get").upper(), action, _filled(form) | pressed
    for link in soup.select("a[href^='/'][href*='?']"):
        yield "GET", link["href"], {}


def _requests(app, visitors, area):
    """One of each kind: its route and the names of its fields."""
    urls, found = app.url_map.bind("localhost"), {}
    for route, people in area.WHO_GETS_IN.items():
        method, address = route.split()
        for who in sorted(people, key=str)[:1]:
            offered = [(method, address, getattr(area, "FORM", {}) if method == "POST" else {})]
            if method == "GET" and (page := visitors[who].get(address)).mimetype == "text/html":
                offered += _forms_and_links(page.text, address)
            for method, target, fields in offered:
                parts = urlsplit(target)
                path, query = parts.path or urlsplit(address).path, dict(parse_qsl(parts.query))
                if not urls.test(path, method):
                    continue  # a form that only its script sends
                endpoint = urls.match(path, method)[0]
                if method == "GET":
                    query, fields = query | fields, {}
                deed = [fields.get(name, "")[:4] for name in ("do", "act", "then")]
                kind = method, endpoint, *deed, *sorted(_kinds([*query, *fields]))
                if not endpoint.startswith("entry.") or area is AREAS["training"]:
                    found.setdefault(kind, (endpoint, who, method, path, query, fields))
    return found.values()


def _kinds(names):
    """`mark-1` stands for `mark-2` as well."""
    return {re.sub(r"\d+|(?<=^was-).*", "", name): name for name in sorted(names, reverse=True)}


@pytest.mark.parametrize("area", AREAS.values(), ids=AREAS)
def test_no_value_breaks_a_route(app, visit, tmp_path, area, strict_columns, asked_for):
    area.prepare(visit)
    people = {min(each, key=str) for each in area.WHO_GETS_IN.values() if each}
    visitors = {who: visit(who) for who in people}
    faults, done, sent = defaultdict(list), set(), 0
    with closing(sqlite3.connect(tmp_path / "trainer.db")) as live:
        requests = _requests(app, visitors, area)
        live.backup(before := sqlite3.connect(":memory:"))
        live.execute("PRAGMA synchronous=OFF")

        def send(visitor, method, path, query, fields, label):
            client, (version,) = visitor.client, live.execute("PRAGMA data_version").fetchone()
            form = {"csrf_token": visitor.token, **fields} if method == "POST" else None
            cookie = client.get_cookie("trainer").value
            try:
                with client.open(path, method=method, query_string=query, data=form) as reply:
                    assert reply.status_code < 500
                    reply.get_data()
            except Exception as error:
                frames = traceback.extract_tb(error.__traceback__)
                ours = [f"{f.filename}:{f.lineno}" for f in frames if "/trainer/" in f.filename]
                faults[f"{error!r:.50} at {ours[-1:]}"].append(f"{method} {path} {label}")
            client.set_cookie("trainer", cookie)
            if live.execute("PRAGMA data_version").fetchone() != (version,):
                before.backup(live)

        for endpoint, who, method, path, query, fields in requests:
            route = visitors[who], method, path
            asked_for.clear()
            send(*route, query, fields, "as offered")
            deed = [fields.get(name, "")[:4] for name in ("do", "act")]
            for kind, name in _kinds({*query, *fields, *asked_for} - {"csrf_token"}).items():
                if (key := (endpoint, method, kind, name in fields, *deed)) in done:
                    continue
                done.add(key)
                for value in ODD:
                    odd, label = {name: value}, f"{name}={value[:20]!r}"
                    if name == "file":
                        send(*route, query, fields | {name: (BytesIO(b"x"), value)}, label)
                    elif name in fields:
                        send(*route, query, fields | odd, label)
                    else:
                        send(*route, query | odd, fields | odd, label)
                    sent += 1
    print(f"\n{len(done)} fields, {sent} requests")
    print(*(f"{fault}\n    {where[:4]}" for fault, where in faults.items()), sep="\n")
    assert len(faults) == 0
