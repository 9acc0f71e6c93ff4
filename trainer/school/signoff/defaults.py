"""What a house asks for until its pit boss says otherwise."""

from functools import cache

from msgspec.structs import replace
from sqlalchemy import Connection

from trainer.game.rulebook import Rulebook, Text
from trainer.school import School
from trainer.store import requirements
from trainer.store.requirements import Check, Checklist, Point, Requirements
from trainer.words.language import later
from trainer.words.questions import in_both_languages

_CHECKS = {
    "shuffle": later("Shuffle by hand"),
    "peine": later("Comb (peine)"),
    "chips": later("Chip work"),
}
# They name no rule, so they hold in any house. True where the point must be passed.
_POINTS = (
    (later("Opens the table, and checks the cards and the chip rack"), False),
    (later("Shuffles, offers the cut and loads the shoe as the house requires"), False),
    (later("Checks the bets against the limits, and closes the betting"), False),
    (later("Deals in order, and places the cards where all can read them"), False),
    (later("Calls the totals clearly and correctly"), False),
    (later("Handles doubles, splits and insurance by the rulebook"), False),
    (later("Plays the bank's hand by the rulebook"), True),
    (later("Takes and pays every bet correctly"), True),
    (later("Cuts and proves chips, and makes change in the open"), False),
    (later("Protects the game: clear hands, and eyes on the layout"), True),
    (later("Stops and calls the supervisor when something goes wrong"), False),
    (later("Keeps a steady pace, and is courteous to the players"), False),
)


def _in_both(message: str) -> Text:
    return in_both_languages(lambda lang: lang.say(message))


@cache
def shipped() -> Requirements:
    return Requirements(
        hours=40,
        felt_hours=30,
        checks=tuple(Check(key, _in_both(name), 2) for key, name in _CHECKS.items()),
        checklist=Checklist(tuple(Point(_in_both(text), must) for text, must in _POINTS), 80),
        months=12,
    )


def for_house(book: Rulebook) -> Requirements:
    """Nobody is checked on a comb that their house does not make."""
    checks = (each for each in shipped().checks if each.key != "peine" or book.settings.comb_cards)
    return replace(shipped(), checks=tuple(checks))


def requirements_of(school: School, db: Connection, house: str) -> Requirements:
    return requirements.by_house(db).get(house) or for_house(school.book(house))
