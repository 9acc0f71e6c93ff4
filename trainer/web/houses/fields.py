"""The rest of a rulebook in a form: its name, its table, its pace and a clause's wording."""

from msgspec.structs import replace

from trainer.drills import offered
from trainer.files.betting_limits import suited_to, table_faults
from trainer.files.clause_wording import LONGEST_CLAUSE, wording_faults
from trainer.files.rulebooks import LONGEST_NAME, LONGEST_SUMMARY, SLOWEST_PACE
from trainer.game.rulebook import Rulebook, Text
from trainer.web.houses.entries import Entries
from trainer.web.houses.typed_chips import read_chips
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


def read_table(entries: Entries, book: Rulebook) -> Rulebook:
    keys = ["min", "max", *(["jackpot_stake"] if book.settings.jackpot else [])]
    typed = {key: entries.amount(f"limit-{key}", getattr(book.limits, key)) for key in keys}
    chips = read_chips(entries, book.chips)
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
