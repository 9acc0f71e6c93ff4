"""Who a name in a log is."""

import re
from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import Connection

from trainer.files.audited.summary import RELIEF
from trainer.questions.folding import plain
from trainer.school import sight
from trainer.school.matching import number_key
from trainer.store.audits import filing
from trainer.store.people import Person


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", plain(text))


def _keys(username: str, number: str, name: str) -> list[tuple[str, str]]:
    """A name's words go in any order, so that `PAZ, Ana` is Ana Paz."""
    spellings = plain(username), number_key(number), " ".join(sorted(_words(name)))
    return [key for key in zip(("user", "number", "name"), spellings, strict=True) if key[1]]


class Names:
    def __init__(self, people: Iterable[Person]) -> None:
        self._known: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
        self._by_word: defaultdict[str, set[int]] = defaultdict(set)
        for each in (each for each in people if not each.erased_at):
            for key in _keys(each.username, each.staff_number or "", each.name):
                self._known[key].add(each.id)
            for word in _words(each.name):
                self._by_word[word].add(each.id)

    def match(self, name: str) -> int | None:
        """Part of a name matches nobody, but leaves a doubt: `ana` may be a username, or an Ana."""
        if name.startswith(RELIEF):
            return None
        exact = {each for key in _keys(name, name, name) for each in self._known[key]}
        partly = [self._by_word[word] for word in _words(name)]
        possible = exact | (set.intersection(*partly) if partly else set())
        return possible.pop() if exact and len(possible) == 1 else None


def known_to(db: Connection, supervisor: Person) -> Names:
    """With the supervisor, who may not rule on their own dealing as if it were a stranger's."""
    return Names([*sight.own_trainees(db, supervisor), supervisor])


def forget(db: Connection, person: Person) -> None:
    """For an erasure: what names the person, though no row says that it is theirs."""
    names = Names([person])
    spellings = (person.name, person.username, person.staff_number or "")
    wanted = [words for each in spellings if (words := set(_words(each)))]
    titles = filing.titles(db).items()
    filing.blank(
        db,
        [each for each, title in titles if any(w <= set(_words(title)) for w in wanted)],
        [each for each, name in filing.unmatched_names(db).items() if names.match(name)],
    )
