"""Small logs with known mistakes, and ways to send them."""

import csv
from io import BytesIO, StringIO
from pathlib import Path

from bs4 import BeautifulSoup

from tests.web.visitors import rows

SAMPLES = Path(__file__).parents[1] / "cases" / "logs"
HEADER = "round,action,seat,card,amount,dealer,time,table,note"


def a_round(number, dealer="ana", paid=20, seat=1, time="", table="", note=""):
    """Under the European rules, 19 beats 18 and 20 is due."""
    steps = ("bet,{},,20", "deal,{},T,", "deal,bank,8,", "deal,{},9,", "stand,{},,", "deal,bank,K,")
    lines = [f"{number},{step.format(seat)},{dealer},{time},{table}," for step in steps]
    return [*lines, f"{number},pay,{seat},,{paid},{dealer},{time},{table},{note}"]


def log(*rounds):
    return "\n".join([HEADER, *(line for each in rounds for line in each)]).encode()


# Ana overpays seat 1 twice, by 5 and 10, and underpays once by 2.50. Beto overpays by 20.
TWO_DEALERS = log(
    a_round(1, paid=25, time="21:00"),
    a_round(2, time="21:01"),
    a_round(3, paid=30, time="21:02"),
    a_round(4, paid="17.50", seat=2, time="21:03"),
    a_round(5, "Beto", time="21:04"),
    a_round(6, "Beto", paid=40, time="21:06"),
)


def upload(visitor, content=TWO_DEALERS, name="log.csv", house="european", **fields):
    return visitor.post(
        "/floor/audits/upload", file=(BytesIO(content), name), house=house, **fields
    )


def decide(visitor, ids, decision="confirmed", reason="Seen on the tape.", at="/floor/audits"):
    versions = dict(rows(visitor.school, "SELECT id, version FROM findings"))
    seen = [f"{each}:{versions[each]}" for each in ids]
    return visitor.post(at, finding=seen, decision=decision, reason=reason)


def texts(visitor, path, selector):
    response = visitor.get(path)
    assert response.status_code == 200
    found = BeautifulSoup(response.text, "html.parser").select(selector)
    return [" ".join(each.get_text(" ").split()) for each in found]


def totals(visitor, path="/floor/audits"):
    return dict(zip(*(texts(visitor, path, f"#totals {tag}") for tag in ("dt", "dd")), strict=True))


def exported(visitor, path):
    return list(csv.DictReader(StringIO(visitor.get(path).data.decode("utf-8-sig"))))
