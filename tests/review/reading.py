"""Read the review's pages and exports as a supervisor would."""

import csv
import re
from decimal import Decimal
from io import StringIO

from bs4 import BeautifulSoup


def page(visitor, path):
    response = visitor.get(path)
    assert response.status_code == 200, path
    return BeautifulSoup(response.text, "html.parser")


def numbers(element):
    found = re.findall(r"\d[\d,]*(?:\.\d+)?", element.get_text(" "))
    return [Decimal(each.replace(",", "")) for each in found]


def exported(visitor, path):
    response = visitor.get(path)
    assert response.status_code == 200, path
    return list(csv.DictReader(StringIO(response.data.decode("utf-8-sig"))))


def export_of(visitor, shown, index=0):
    return exported(visitor, shown.select('a[href$="format=csv"]')[index]["href"])


def listed(visitor, path):
    """The sitting and number of every answer, over all the pages; and the count that they state."""
    found = []
    while path:
        shown = page(visitor, path)
        for link in shown.select(".answers a"):
            found.append(tuple(map(int, re.findall(r"\d+", link["href"])[:2])))
        path = (shown.select_one("[rel=next]") or {}).get("href")
    assert numbers(shown.h1) == [len(found)]
    return found
