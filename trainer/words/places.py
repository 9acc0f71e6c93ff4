"""The names of the people and places at a table."""

from trainer.game.events import BANK
from trainer.words.language import Language, later

_NAMES = {
    "officer": later("the Officer"),
    "floor-chief": later("the Floor Chief"),
    "dealer": later("the dealer"),
    "management": later("Management"),
    "rack": later("the chip rack"),
    "discards": later("the discards"),
}


def place(lang: Language, where: int | str, hand: int = 1) -> str:
    if isinstance(where, str):
        return lang.say(_NAMES[where])
    if where == BANK:
        return lang.say("the bank")
    if hand > 1:
        return lang.say("seat %(seat)s, hand %(hand)s", seat=where, hand=hand)
    return lang.say("seat %(seat)s", seat=where)


def sentence(lang: Language, text: str) -> str:
    """Capitalise, and make the contractions that Spanish needs once a name is filled in."""
    if lang.code == "es":
        text = text.replace(" a el ", " al ").replace(" de el ", " del ")
    return text[:1].upper() + text[1:]
