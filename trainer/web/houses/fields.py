"""The rest of a rulebook in a form: its name, its table, its pace and a clause's wording."""

import re
from decimal import Decimal

from msgspec.structs import replace

from trainer.drills import offered
from trainer.files.betting_limits import suited_to, table_faults
from trainer.files.clause_wording import LONGEST_CLAUSE, wording_faults
from trainer.files.rulebooks import LONGEST_NAME, LONGEST_SUMMARY, SLOWEST_PACE
from trainer.files.toml import MAX_AMOUNT
from trainer.game.rulebook import Rulebook, Text
from trainer.web.houses.entries import Entries
from trainer.web.visitor import lang
from trainer.words.amounts import read_amount
from trainer.words.language import later

NO_TEXT = Text("", "")
_CODES = Text.__struct_fields__


def read_new_name(entries: Entries) -> Text:
    """One name for both languages."""
    name = entries.text("name", "", LONGEST_NAME)
    if not name and entries.is_submitted:
        entries.refuse("name", later("The house needs a name."))
    return Text(name, name)


def read_names(entries: Entries, book: Rulebook) -> Rulebook:
    """A language that is left empty takes the other's words."""

    def both(key: str, saved: Text, longest: int) -> Text:
        en, es = (entries.text(f"{key}-{code}", saved[code], longest) for code in _CODES)
        return Text(en or es, es or en)

    name = both("name", book.name, LONGEST_NAME)
    if name == NO_TEXT:
        entries.refuse("name-en", later("The house needs a name."))
    return replace(book, name=name, summary=both("summary", book.summary, LONGEST_SUMMARY))


def _chip(word: str) -> Decimal | None:
    """`050` and `000` are the ends of other amounts."""
    chip = None if re.match(r"0\d", word) else read_amount(word)
    return chip if chip and chip <= MAX_AMOUNT else None


def _listed(word: str) -> list[Decimal]:
    """The chips of `1,5,25`. Out of order, as in `1,2,50,5`, some comma is within an amount."""
    parts = word.split(",")
    chips = [chip for part in parts if (chip := _chip(part))]
    is_a_list = len(chips) == len(parts) > 1 and sorted(set(chips)) in (chips, chips[::-1])
    return chips if is_a_list else []


def _read_chips(entries: Entries, saved: tuple[Decimal, ...]) -> tuple[Decimal, ...]:
    """A comma may end a chip or lie within one. If it could do either, the person is asked."""
    chips: set[Decimal] = set()
    for word in entries.read("chips", " ".join(map(lang().show, saved))).replace(";", " ").split():
        word = word.strip(",")
        one, several = _chip(word), _listed(word)
        if one and several and one not in saved:
            message = later(
                "“%(typed)s” could be one chip or several. Type %(one)s for one, or %(several)s."
            )
            apart = word.replace(",", " ")
            entries.refuse(
                "chips", message, typed=word, one=f"{one:.2f}".removesuffix(".00"), several=apart
            )
        elif one or several:
            chips.update([one] if one else several)
        elif word:
            message = later("“%(typed)s” is not a chip. Put spaces between values: 1 5 25 100.")
            entries.refuse("chips", message, typed=word[:20])
    return tuple(sorted(chips))


def read_table(entries: Entries, book: Rulebook) -> Rulebook:
    keys = ["min", "max", *(["jackpot_stake"] if book.settings.jackpot else [])]
    typed = {key: entries.amount(f"limit-{key}", getattr(book.limits, key)) for key in keys}
    chips = _read_chips(entries, book.chips)
    limits = replace(suited_to(chips, book.limits) if chips else book.limits, **typed)
    for key, (message, values) in table_faults(limits, chips):
        entries.refuse(f"limit-{key}" if key in keys else "chips", message, **values)
    return replace(book, limits=limits, chips=chips)


def read_pace(entries: Entries, book: Rulebook) -> Rulebook:
    pace, known = dict(book.pace), {str(n): n for n in range(1, SLOWEST_PACE + 1)}
    for skill in ("other", *(drill.skill for drill in offered(book))):
        typed = entries.read(f"pace-{skill}", str(pace.get(skill, "")))
        if typed in known:
            pace[skill] = known[typed]
        elif typed or skill == "other":
            entries.refuse(f"pace-{skill}", later("Type 1 to %(most)s seconds."), most=SLOWEST_PACE)
        else:
            pace.pop(skill, None)
    return replace(book, pace=pace)


def read_wording(entries: Entries, book: Rulebook, clause: str) -> Text:
    saved = book.reworded.get(clause) or book.clauses[clause].whole
    text = Text(*(entries.text(f"text-{code}", saved[code], LONGEST_CLAUSE) for code in _CODES))
    for code in _CODES:
        for message, values in wording_faults(text[code]):
            entries.refuse(f"text-{code}", message, **values)
    return text
