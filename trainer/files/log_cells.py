"""The cells of a log's row, as people write them."""

import re
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

from trainer.audit.rows import BETS, BY_STAFF, COUNTED, Row, lacking
from trainer.files import log_words as words
from trainer.files.tables.cells import Number, amount_in
from trainer.files.toml import spelled
from trainer.game import events as ev
from trainer.game.cards import Card, parse_card
from trainer.words.language import later

LONGEST_NAME, LONGEST_NOTE, MOST_SEATS, LARGEST_COUNT = 60, 500, 99, 999
_ACTIONS, _WAGERS, _STAFF, _BANK = map(
    words.by_spelling, (words.ACTIONS, words.WAGERS, words.STAFF, words.BANK)
)
_SUITS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs", " \ufe0f")
_WHOLE = re.compile(r"0*([0-9]{1,9})(?:[.,]0{1,2})?")
_TIME = re.compile(
    r"""
    (?: (?P<date> \d{1,4} [-/.] \d{1,2} [-/.] \d{1,4} ) (?: [\st,]+ | $ ) )?
    (?: (?P<hour>\d{1,2}) (?: [:.h]? (?P<minute>\d\d) (?: [:.m] (?P<second>\d\d) (?:[.,]\d+)? )? )?
        \s* (?: (?P<half>[ap]) \.? \s* m \.? | h r? s? \.? )? \s* (?: z | utc | [+-]\d\d:?\d\d )? )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NEEDED = {
    "seat": later("`%(action)s` needs a seat, or `bank`."),
    "box": later("`%(action)s` needs a seat's number."),
    "amount": later("`%(action)s` needs an amount."),
    "card": later("`%(action)s` needs a card."),
    "who": later("`%(action)s` needs somebody in `who`."),
}


class BadCellError(Exception):
    def __init__(self, message: str, cell: str = "", **values: object) -> None:
        self.message, self.values = message, {"value": spelled(cell), **values}


def name_in(cell: str) -> str:
    """A round, table, dealer or backer. A spreadsheet may have turned 3 into 3.0."""
    if len(cell) > LONGEST_NAME:
        raise BadCellError(later("%(value)s is over %(n)s characters long."), cell, n=LONGEST_NAME)
    number = _WHOLE.fullmatch(cell)
    return number[1] if number else " ".join(cell.split())


def time_in(cell: str) -> str:
    """A date stays as it is written: nothing here needs to know its day from its month."""
    if isinstance(cell, Number) and 0 < (day := Decimal(cell)) < 1:
        minutes, second = divmod(int(day * 86_400 + Decimal("0.5")), 60)
        cell = f"{minutes // 60}:{minutes % 60:02}:{second:02}"
    if match := len(cell) <= LONGEST_NAME and _TIME.fullmatch(cell):
        if not match["hour"]:
            return ""
        hour, minute, second = (int(match[part] or 0) for part in ("hour", "minute", "second"))
        if match["half"] and hour <= 12:
            hour = hour % 12 + 12 * (match["half"].lower() == "p")
        if hour <= 24 and minute < 60 and second < 60:
            return f"{match['date'] or ''} {hour % 24:02}:{minute:02}:{second:02}".lstrip()
    raise BadCellError(later("%(value)s is not a time. Write it as 21:30 or 21:30:05."), cell)


def _action(cell: str) -> str:
    if action := _ACTIONS.get(words.spelling(cell)):
        return action
    if not cell:
        raise BadCellError(later("The row has no action."))
    known = [each for name, others in words.ACTIONS.items() for each in (name, *others)]
    for near in get_close_matches(cell[:40].lower(), known, 1, 0.7):
        raise BadCellError(later("%(value)s is not an action. Is it `%(near)s`?"), cell, near=near)
    raise BadCellError(later("%(value)s is not an action."), cell)


def _numbered(cell: str, message: str) -> int:
    number = _WHOLE.fullmatch(cell)
    if not (number and 0 < int(number[1]) <= MOST_SEATS):
        raise BadCellError(message, cell)
    return int(number[1])


def _seat(cell: str) -> int:
    if words.spelling(cell) in _BANK:
        return ev.BANK
    return _numbered(cell, later("%(value)s is not a seat. Write its number, or `bank`."))


def _card(cell: str) -> Card:
    if card := parse_card(cell.translate(_SUITS)):
        return card
    message = later(
        "%(value)s is not a card. Write a rank (A, 2 to 10, J, Q, K) and, if it is known, a suit "
        "(c, d, h, s)."
    )
    raise BadCellError(message, cell)


def _amount(cell: str, action: str) -> Decimal:
    amount = amount_in(cell)
    if amount is None:
        message = later("%(value)s is not an amount. Write it as 1500 or 37.50, with no sign.")
        raise BadCellError(message, cell)
    if action in COUNTED and (amount % 1 or amount > LARGEST_COUNT):
        message = later("%(value)s is not a whole number up to %(n)s.")
        raise BadCellError(message, cell, n=LARGEST_COUNT)
    if not amount and action in (*BETS, "absent"):
        raise BadCellError(later("A bet must be more than nothing."))
    return amount


def _one_of(cell: str, known: dict[str, str]) -> Any:
    if word := known.get(words.spelling(cell)):
        return word
    message = later("%(value)s is none of these: %(words)s.")
    raise BadCellError(message, cell, words=", ".join(dict.fromkeys(known.values())))


def step_in(action: str, seat: str, hand: str, who: str, wager: str, card: str, amount: str) -> Row:
    """All of a row but its round, table, dealer, time and note."""
    action = _action(action)
    row = Row(
        action,
        _seat(seat) if seat else None,
        _numbered(hand, later("%(value)s is not a hand's number.")) if hand else 1,
        (_one_of(who, _STAFF) if action in BY_STAFF else name_in(who)) if who else None,
        _one_of(wager, _WAGERS) if wager else "hand",
        _card(card) if card else None,
        _amount(amount, action) if amount else None,
    )
    if missing := lacking(row):
        raise BadCellError(_NEEDED[missing], action=action)
    return row
