"""Situation files, and the JSON that the referee gives for them."""

import re
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from typing import cast, get_args

from trainer.files.betting_limits import read_limits
from trainer.files.faults import BadFileError, Words, words_of
from trainer.files.rulebooks import DEFAULT_HOUSE, HOUSES, read_rulebook, rulebook_in, shipped
from trainer.files.toml import Section, spelled
from trainer.game.cards import Card, parse_card
from trainer.game.events import BANK, Act, Word
from trainer.game.money import exact
from trainer.game.rulebook import Rulebook, Text
from trainer.play.referee import RoundResult, referee
from trainer.play.situation import (
    Asked,
    Backer,
    BrokenScriptError,
    ScriptedBox,
    ScriptedRitual,
    ScriptedRound,
    Situation,
)
from trainer.play.step_names import tidy
from trainer.words.language import later

MAX_NAME = 40
_KEYS = ("title", "note", "rules", "shoe", "table", "ritual", "rounds")
WORDS = [word for word in (*get_args(Word), *get_args(Act)) if word != "even-money"]


def referee_file(path: Path, *, trace_assumptions: bool) -> tuple[Situation, list[RoundResult]]:
    situation = read_situation(path)
    return situation, refereed(path, situation, trace_assumptions=trace_assumptions)


def refereed(
    path: Path, situation: Situation, *, trace_assumptions: bool = False
) -> list[RoundResult]:
    try:
        return referee(situation, trace_assumptions=trace_assumptions)
    except BrokenScriptError as broken:
        place = [round_place(broken.round_number)] if broken.round_number else []
        if broken.seat is not None:
            is_bank = broken.seat == BANK and broken.cause.code != "no-such-seat"
            place.append((later("the bank"), {}) if is_bank else _seat_place(broken.seat))
        raise BadFileError(path, tuple(place), words_of(broken.cause)) from broken


def read_situation(path: Path) -> Situation:
    file = Section.of_file(path)
    file.allow_only(_KEYS)
    return _situation(file, _rulebook(file))


def read_upload(
    name: Path, content: bytes, houses: Mapping[str, Rulebook], chosen: Rulebook | None = None
) -> Situation:
    """Played under `chosen`, or the one of `houses` that it names. No other file is opened."""
    file = Section.of_bytes(name, content)
    file.allow_only(_KEYS)
    return _situation(file, chosen or _house_named(file, houses))


def _house_named(file: Section, houses: Mapping[str, Rulebook]) -> Rulebook:
    given = file.section("rules").text("id") if _holds_its_rules(file) else _rules_name(file)
    if book := houses.get(PureWindowsPath(given).stem.lower()):
        return book
    message = later(
        "Its rules are %(value)s, and there is no such house here. "
        "Choose a house to play it under, or import that rulebook first."
    )
    raise file.fault(message, value=spelled(given))


def _holds_its_rules(file: Section) -> bool:
    return "rules" in file and isinstance(file.raw("rules"), dict)


def _rules_name(file: Section) -> str:
    return file.text("rules", DEFAULT_HOUSE).strip()


def _situation(file: Section, book: Rulebook) -> Situation:
    file.raw("shoe")
    shoe = tuple(_card(file, number, word) for number, word in enumerate(file.words("shoe"), 1))
    rounds = tuple(map(_round, file.sections("rounds", lambda number, _: round_place(number))))
    if not rounds:
        raise file.fault(later("There is no round. Add a `[[rounds]]` section."))
    limits = read_limits(file.section("table"), book.limits)
    ritual = _ritual(file.section("ritual")) if "ritual" in file else None
    return Situation(book, limits, shoe, rounds, ritual, _text(file, "title"), _text(file, "note"))


def _text(file: Section, key: str) -> Text:
    """One text for every reader, or a table with either language or both."""
    if key in file and isinstance(file.raw(key), str):
        return Text(file.text(key).strip(), file.text(key).strip())
    section = file.section(key)
    section.allow_only(Text.__struct_fields__)
    return Text(section.text("en", "").strip(), section.text("es", "").strip())


def round_place(number: int) -> Words:
    return later("round %(n)s"), {"n": number}


def _seat_place(seat: object) -> Words:
    return later("seat %(seat)s"), {"seat": seat}


def _box_place(number: int, box: Section) -> Words:
    if "seat" in box:
        return _seat_place(spelled(box.raw("seat")))
    return later("entry %(n)s of `%(key)s`"), {"n": number, "key": "boxes"}


def _backer_place(number: int, _: Section) -> Words:
    return later("entry %(n)s of `%(key)s`"), {"n": number, "key": "behind"}


def _rulebook(file: Section) -> Rulebook:
    if _holds_its_rules(file):
        return rulebook_in(file.section("rules"))
    name = _rules_name(file)
    if name.lower() in HOUSES:
        return shipped(name.lower())
    path = file.path.parent / name
    if len(name) < 256 and path.is_file():
        return read_rulebook(path)
    message = later(
        "`%(key)s` is %(value)s, which is neither a house (%(houses)s) "
        "nor a rulebook file, counting from this file's folder."
    )
    raise file.unfit(message, "rules", houses=", ".join(HOUSES))


def _card(file: Section, number: int, word: str) -> Card:
    card = parse_card(word)
    if card is None or not card.suit:
        message = later(
            "Card %(n)s of `shoe` is %(value)s. "
            "Write a rank (A, 2 to 10, J, Q, K) and a suit (c, d, h, s), as in Ah or 10d."
        )
        raise file.fault(message, n=number, value=spelled(word))
    return card


def _ritual(section: Section) -> ScriptedRitual:
    section.allow_only(ScriptedRitual.__struct_fields__)
    declining = frozenset(section.wholes("decline", []))
    return ScriptedRitual(tuple(section.wholes("cuts")), section.whole("marker"), declining)


def _round(section: Section) -> ScriptedRound:
    section.allow_only(ScriptedRound.__struct_fields__)
    boxes = tuple(map(_box, section.sections("boxes", _box_place)))
    complaint = later("`%(key)s` must be a list of texts in quotes, not %(value)s.")
    ask = tuple(dict.fromkeys(map(tidy, section.get("ask", list[str], complaint, []))))
    return ScriptedRound(boxes, section.optional_amount("pool"), section.flag("new_dealer"), ask)


def _box(section: Section) -> ScriptedBox:
    section.allow_only(ScriptedBox.__struct_fields__)
    return ScriptedBox(
        seat=section.whole("seat"),
        bet=section.amount("bet"),
        plays=tuple(_asked(section, word) for word in section.words("plays")),
        insurance=section.optional_amount("insurance"),
        split_insurance=section.optional_amount("split_insurance"),
        even_money=section.flag("even_money"),
        jackpot=section.flag("jackpot"),
        behind=tuple(map(_backer, section.sections("behind", _backer_place))),
        absent=section.flag("absent"),
        spoken=section.flag("spoken"),
        late_bet=section.optional_amount("late_bet"),
    )


def _asked(section: Section, text: str) -> Asked:
    word, colon, amount = text.lower().partition(":")
    if word == "double" and colon:
        return Asked("double", section.as_amount("plays", amount))
    if colon or word not in WORDS:
        message = later("`plays` has the word %(value)s. The words are: %(known)s.")
        raise section.fault(message, value=spelled(text), known=", ".join(WORDS))
    return Asked(cast(Word | Act, word))


def backer_named(given: str) -> str | None:
    who = given.strip()
    is_no_seat = re.fullmatch(r"0+|-\d+", who)
    if not 0 < len(who) <= MAX_NAME or not who.isprintable() or is_no_seat:
        return None
    return str(int(who)) if who.isdecimal() else who


def _backer(section: Section) -> Backer:
    section.allow_only(Backer.__struct_fields__)
    given = section.raw("who")
    who = backer_named(str(given)) if type(given) in (int, str) else None
    if who is None:
        message = later("`%(key)s` must be a seat number or a name of up to %(n)s letters.")
        raise section.unfit(message, "who", n=MAX_NAME)
    insurance = section.optional_amount("insurance")
    return Backer(who, section.amount("bet"), insurance, section.flag("consent", default=True))


def as_json(rounds: list[RoundResult]) -> list[dict[str, object]]:
    return [
        {
            "bank": [str(card) for card in result.bank],
            "boxes": [
                {
                    "seat": box.seat,
                    "hands": [[str(card) for card in hand] for hand in box.hands],
                    "net": exact(box.net),
                    "behind": {who: exact(net) for who, net in box.behind.items()},
                    "refused": box.refused,
                    "forfeited": exact(box.forfeited),
                }
                for box in result.boxes.values()
            ],
        }
        for result in rounds
    ]
