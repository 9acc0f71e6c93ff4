"""Logs written by hand: `bet 1 25; deal 1 Kd; deal bank 9`, with a line for each round."""

from decimal import Decimal

from tests.audit.tables import findings_in
from tests.play.random_houses import but, confirmed
from trainer.audit.rows import BY_STAFF, COUNTED, LIMITS, Row
from trainer.files.rulebooks import shipped
from trainer.game.cards import parse_card

WITH_A_CARD = ("deal", "deal-down", "reveal", "burn")
WITH_NO_SEAT = (*LIMITS, "pool", "burn", *(set(COUNTED) - {"cut"}))


def _row(text, **facts):
    action, *words = text.split()
    if words and action not in WITH_NO_SEAT and (words[0][0].isdigit() or words[0] == "bank"):
        seat, _, hand = words.pop(0).replace("bank", "0").partition("/")
        facts |= {"seat": int(seat), "hand": int(hand or 1)}
    for word in words:
        if word in ("insurance", "jackpot"):
            facts["wager"] = word
        elif word.startswith("@") or (action in BY_STAFF and word[0].isalpha()):
            facts["who"] = word.lstrip("@")
        elif action in WITH_A_CARD:
            facts["card"] = parse_card(word)
        else:
            facts["amount"] = Decimal(word)
    return Row(action, **facts)


def log(*rounds):
    rows = []
    for number, text in enumerate(rounds, 1):
        for each in filter(str.strip, text.split(";")):
            rows.append(_row(each, round=str(number), line=len(rows) + 2))
    return rows


def house(name="progressive", **changes):
    return but(shipped(name), **changes)


def found(*rounds, book=None):
    """Each finding as `code clause`, then its cost and the assumptions under it, if any."""
    return [
        " ".join(
            filter(
                None,
                (f.code, f.clause, f.cost and f"{f.cost:.2f}".removesuffix(".00"), *f.rests_on),
            )
        )
        for f in findings_in(log(*rounds), book or house())
    ]


def sure(name="progressive", **changes):
    return confirmed(house(name, **changes))
