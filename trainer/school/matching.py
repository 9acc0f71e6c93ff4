"""Tell which entries of a roster are people who have an account already."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, count

from msgspec import Struct

from trainer.files.faults import Words
from trainer.files.roster import Entry
from trainer.questions.folding import as_answer, plain
from trainer.store.people import Person, Role
from trainer.words.language import later

# Leading zeros, thousands separators and empty decimals come and go with a cell's format.
_EXCELS_DOING = re.compile(r"^0+(?=.)|(?<=\d)[., ](?=\d{3}\b)|(?<=\d)[.,]00?$")
PARTICLES = {"da", "de", "del", "di", "do", "dos", "la", "las", "los", "van", "von", "y"}


class Prospect(Struct, frozen=True):
    entry: Entry
    fault: Words | None = None
    known: Person | None = None  # by staff number or username, under the same name
    maybe: tuple[Person, ...] = ()  # whom it might be, for the importer to say
    presumed: Person | None = None  # the answer that is offered
    username: str = ""  # if it is, or could be, somebody new
    namesake_elsewhere: bool = False  # perhaps the same person, moved out of the importer's sight

    @property
    def is_doubtful(self) -> bool:
        return bool(self.maybe) or self.namesake_elsewhere


def number_key(staff_number: str | None) -> str:
    return _EXCELS_DOING.sub("", plain(staff_number or ""))


def usernames_for(name: str) -> Iterator[str]:
    """`ana.paz`, `ana.paz2`... Of two surnames, the first is the one that a person goes by."""
    words = [word for each in plain(name).split() if (word := re.sub(r"\W", "", each))]
    words = words[:1] + [word for word in words[1:] if word not in PARTICLES]
    stem = ".".join(words[:1] + words[max(1, len(words) - 2) :][:1])[:34]
    every = chain([stem], (f"{stem}{n}" for n in count(2)))
    return (each for each in every if len(each) > 1)


def _repeats(entries: Sequence[Entry]) -> dict[int, Words]:
    """By line: the entries that nothing tells from an earlier one."""
    faults: dict[int, Words] = {}
    identifiers: dict[tuple[str, str], int] = {}
    names: dict[str, Entry] = {}
    for entry in entries:
        first = names.setdefault(as_answer(entry.name), entry)
        if first is not entry and not all(e.username or e.staff_number for e in (first, entry)):
            message = later(
                "Line %(n)s has the same name. If they are two people, give each a staff number "
                "or a username; if not, delete one row."
            )
            faults[entry.line] = message, {"n": first.line}
        for key in (("username", entry.username), ("number", number_key(entry.staff_number))):
            if key[1] and identifiers.setdefault(key, entry.line) != entry.line:
                message = later("Line %(n)s has the same staff number or username.")
                faults[entry.line] = message, {"n": identifiers[key]}
    return faults


class _Matcher:
    def __init__(
        self, entries: Sequence[Entry], everyone: Sequence[Person], in_sight: Sequence[Person]
    ) -> None:
        self._by_username = {each.username: each for each in everyone}
        self._by_number = {number_key(p.staff_number): p for p in everyone if p.staff_number}
        self._in_sight = {each.id for each in in_sight}
        self._taken = {*self._by_username, *(entry.username for entry in entries)}
        claimed = {each.id for entry in entries for each in self._holders(entry)}
        self._namesakes = defaultdict(list)
        for each in everyone:
            if each.id not in claimed:
                self._namesakes[plain(each.name)].append(each)

    def _holders(self, entry: Entry) -> set[Person]:
        by_number = self._by_number.get(number_key(entry.staff_number))
        return {each for each in (by_number, self._by_username.get(entry.username)) if each}

    def _identified(self, entry: Entry, holder: Person) -> Prospect:
        numbers = {number_key(entry.staff_number), number_key(holder.staff_number)} - {""}
        if len(numbers) > 1:
            message = later("This username belongs to %(name)s, who has another staff number.")
            return Prospect(entry, (message, {"name": holder.name}))
        if plain(holder.name) != plain(entry.name):
            return Prospect(entry, maybe=(holder,))
        return Prospect(entry, known=holder)

    def prospect(self, entry: Entry, present: Collection[int]) -> Prospect:
        holders = self._holders(entry)
        if any(each.id not in self._in_sight for each in holders):
            message = later(
                "This username or staff number belongs to somebody who is not one of your "
                "trainees. Change it or, if it is the same person, ask an admin to add them."
            )
            return Prospect(entry, (message, {}))
        if len(holders) > 1:
            message = later("The username is one person's, and the staff number is another's.")
            return Prospect(entry, (message, {}))
        if holders:
            return self._identified(entry, *holders)
        namesakes = self._namesakes[plain(entry.name)]
        alike = [each for each in namesakes if not (entry.staff_number and each.staff_number)]
        maybe = tuple(each for each in alike if each.id in self._in_sight)
        here = [each for each in maybe if each.id in present and not entry.username]
        free = (each for each in usernames_for(entry.name) if each not in self._taken)
        username = entry.username or next(free)
        self._taken.add(username)
        presumed = here[0] if len(here) == 1 else None
        elsewhere = any(Role.TRAINEE in each.roles for each in alike if each not in maybe)
        return Prospect(
            entry, maybe=maybe, presumed=presumed, username=username, namesake_elsewhere=elsewhere
        )


def prospects(
    entries: Sequence[Entry],
    everyone: Sequence[Person],
    in_sight: Sequence[Person],
    present: Collection[int],
) -> list[Prospect]:
    """Nobody outside `in_sight` is matched or named. `present` are in the group already."""
    matcher, repeats = _Matcher(entries, everyone, in_sight), _repeats(entries)
    faults = (entry.fault or repeats.get(entry.line) for entry in entries)
    return [
        Prospect(entry, fault) if fault else matcher.prospect(entry, present)
        for entry, fault in zip(entries, faults, strict=True)
    ]
