"""The observer's page, without its scripts."""

import json
from io import BytesIO
from itertools import count
from pathlib import Path

from bs4 import BeautifulSoup

from trainer.files.logs import read_log

LOBBY = "/floor/audits/observe"
_TOKENS = count()


def start(visitor, house="progressive", **fields):
    form = {"house": house, "dealer": "1", "timed": "on", "once": str(next(_TOKENS)), **fields}
    response = visitor.post(LOBBY, **form)
    assert response.status_code == 303, response.text
    return Observer(visitor, response.location)


class Observer:
    def __init__(self, visitor, url):
        self.visitor, self.url = visitor, url
        page = BeautifulSoup(visitor.get(url).text, "html.parser")
        self.shown = json.loads(page.main["data-shown"])

    def made(self, kind="rows", ahead=0, **fields):
        number = self.shown["count"] + 1 + ahead
        return {"number": number, "token": str(next(_TOKENS)), "kind": kind, **fields}

    def send(self, *taps):
        response = self.visitor.post(f"{self.url}/taps", {"X-Table": "1"}, taps=json.dumps(taps))
        assert response.status_code == 200, response.text
        self.shown = response.json["shown"]
        return response.json

    def tap(self, kind="rows", **fields):
        reply = self.send(self.made(kind, **fields))
        assert reply["taken"] == 1, reply["stop"]

    def row(self, action, seat="", **cells):
        self.tap(rows=[{"action": action, "seat": str(seat), **cells}])

    def bets(self, *seats, amount="50"):
        self.tap(
            "opening", rows=[{"action": "bet", "seat": str(s), "amount": amount} for s in seats]
        )

    def cards(self, cards):
        for card in cards.split():
            *before, last = self.shown["cards"][0]["rows"]
            self.tap(rows=[*before, {**last, "card": card}])

    def part(self, name):
        return BeautifulSoup(self.shown["parts"][name], "html.parser")

    def text(self, name):
        return " ".join(self.part(name).get_text(" ").split())

    def press(self, words):
        buttons = self.part("offers").select("button[data-label]")
        button = next(each for each in buttons if words in " ".join(each.text.split()))
        self.tap(button.get("data-kind", "rows"), rows=json.loads(button.get("data-rows", "[]")))

    def undo(self):
        self.tap("undo", undoes=self.shown["latest"][-1]["token"])

    def up_to_the_payment(self):
        """Seat 1 has 20 against the bank's 18."""
        self.cards("K 9 Q")
        self.press("Face down")
        self.press("Stands")
        self.cards("9")

    def log(self):
        content = self.visitor.get(f"{self.url}/log").data
        return list(read_log(Path("log.csv"), BytesIO(content)))

    def end(self, **fields):
        return self.visitor.post(f"{self.url}/end", **{"seen": self.shown["count"], **fields})
