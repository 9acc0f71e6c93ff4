"""From one trainee's answers in one house to the fewest beliefs that explain them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

from msgspec import Struct
from msgspec.structs import replace

from trainer.drills import offered
from trainer.files.clause_wording import clause_of
from trainer.game.rulebook import Rulebook
from trainer.school.diagnosis import likelihood
from trainer.school.diagnosis.occasions import Occasion, Trail
from trainer.school.diagnosis.suspects import Suspect
from trainer.store.scored_answers import Scored

_OF_A_RULE, _OF_A_HOUSE = 12, 30  # the latest occasions, which are all that is weighed
_LEARNT_AFTER = 4  # occasions in a row
ABOUT_AS_LIKELY = 20  # times less


class Belief(Struct, frozen=True):
    book: Rulebook  # the house's
    suspect: Suspect  # what the trainee goes by instead
    occasions: tuple[Occasion, ...]  # newest first
    odds: float
    alike: tuple[Rulebook, ...] = ()  # further houses that the answers fit about as well

    @property
    def followed(self) -> list[Scored]:
        return [each.answer for each in self.occasions if each.followed]

    @property
    def clauses(self) -> list[str]:
        """Those of the house's that it goes against."""
        own = map(clause_of, self.suspect.settings)
        broken = [each for each, _ in Counter(a.clause for a in self.followed).most_common()]
        wanted = [] if self.suspect.is_a_house else [c for c in own if c in self.book.clauses]
        return list(dict.fromkeys(wanted or (c for c in broken if c in self.book.clauses)))

    @property
    def skill(self) -> str:
        """Of the drill to assign: one in which it has shown, or else one that teaches the rule."""
        shown = Counter(each.skill for each in self.followed if not each.at_the_table)
        own = {*self.clauses[:1]} if not self.suspect.is_a_house or not shown else set()
        return max(
            offered(self.book),
            key=lambda drill: (
                not own.isdisjoint(drill.clauses),
                shown[drill.skill],
                drill.skill == self.followed[0].skill,
            ),
        ).skill


class Inquiry:
    def __init__(
        self, answers: list[Scored], book: Rulebook, version_id: int, suspects: list[Suspect]
    ) -> None:
        self._book, self._suspects = book, suspects
        self._trail, self._slips = Trail(answers, book, version_id), likelihood.Slips(answers)

    def beliefs(self) -> list[Belief]:
        """Likeliest first. A mistake that one belief explains is no evidence for the next."""
        said: list[Belief] = []
        explained: set[Scored] = set()
        proven = sorted(filter(None, map(self._proven, self._suspects)), key=_rank)
        for belief in proven:
            left = [each for each in belief.occasions if each.answer not in explained]
            is_new = all(_is_apart(belief.suspect, each.suspect) for each in said)
            if is_new and likelihood.is_enough(left, self._slips) and not self._outdone(belief):
                said.append(replace(belief, alike=_houses_like(belief, proven)))
                explained.update(belief.followed)
        return said

    def leads(self) -> list[Belief]:
        """Beliefs in one rule that are likelier than chance so far, proven or not."""
        return sorted(self._leads(self._suspects, fewest_times=1), key=_rank)

    def untested(self, among: Iterable[Suspect]) -> Iterator[Suspect]:
        """Those that have had no chance to show in a drill, then those that have had only one."""
        once = []
        for suspect in among:
            chances = len(list(islice(self._trail.in_drills(suspect), 2)))
            if chances == 1:
                once.append(suspect)
            elif not chances:
                yield suspect
        yield from once

    def _leads(self, among: Iterable[Suspect], fewest_times: int) -> Iterator[Belief]:
        for suspect in among:
            if not suspect.is_a_house and self._has_shown(suspect, fewest_times):
                lead = self._weighed(suspect, self._trail.under_its_clauses)
                if lead.odds > 1:
                    yield lead

    def _proven(self, suspect: Suspect) -> Belief | None:
        """In three ever wider looks, as each can only weaken the case and most fail the first."""
        if not self._has_shown(suspect, likelihood.FEWEST_TIMES):
            return None
        for look in (self._trail.under_its_clauses, self._trail.everywhere):
            belief = self._weighed(suspect, look)
            if not likelihood.is_enough(belief.occasions, self._slips):
                return None
        return belief if not suspect.is_a_house or self._shows_all_round(belief) else None

    def _outdone(self, belief: Belief) -> bool:
        """By a rival that explains most of the same mistakes better, proven or not."""
        if belief.suspect.is_a_house:
            return False
        mistakes = set(belief.followed)
        near = (each for each in self._suspects if each.clauses & belief.suspect.clauses)
        return any(
            2 * len(mistakes.intersection(rival.followed)) > len(mistakes)
            and self._weighed(rival.suspect, self._trail.everywhere).odds > belief.odds
            for rival in self._leads(near, fewest_times=2)
        )

    def _shows_all_round(self, belief: Belief) -> bool:
        """A whole house is the simpler explanation only where one or two of its rules are not."""
        but_one = self._without_the_chief_rule(belief.occasions)
        but_two = self._without_the_chief_rule(but_one)
        return likelihood.is_enough(but_one, self._slips) and sum(e.followed for e in but_two) > 1

    def _without_the_chief_rule(self, occasions: Sequence[Occasion]) -> list[Occasion]:
        broken = [each.answer.clause for each in occasions if each.followed]
        rules = (each.clauses for each in self._suspects if not each.is_a_house)
        chief = max(rules, key=lambda clauses: sum(each in clauses for each in broken))
        return [each for each in occasions if each.answer.clause not in chief]

    def _has_shown(self, suspect: Suspect, times: int) -> bool:
        mistakes = _latest(suspect, self._trail.among_the_mistakes(suspect))
        return len(list(islice((each for each in mistakes if each.followed), times))) == times

    def _weighed(self, suspect: Suspect, look: Callable[[Suspect], Iterator[Occasion]]) -> Belief:
        latest = tuple(_latest(suspect, look(suspect)))
        return Belief(self._book, suspect, latest, likelihood.odds(latest, self._slips))


def _latest(suspect: Suspect, occasions: Iterator[Occasion]) -> Iterator[Occasion]:
    """None at all if the belief has faded."""
    newest = list(islice(occasions, _LEARNT_AFTER))
    if any(each.followed for each in newest):
        yield from islice(
            chain(newest, occasions), _OF_A_HOUSE if suspect.is_a_house else _OF_A_RULE
        )


def _rank(belief: Belief) -> tuple[bool, float, int]:
    """A house takes in its own rules. Of two that fit alike, the one with fewer changes wins."""
    return not belief.suspect.is_a_house, -belief.odds, len(belief.suspect.settings)


def _houses_like(belief: Belief, proven: list[Belief]) -> tuple[Rulebook, ...]:
    houses = (each for each in proven if each.suspect.is_a_house and each is not belief)
    close = (each.suspect.book for each in houses if each.odds * ABOUT_AS_LIKELY > belief.odds)
    return tuple(close) if belief.suspect.is_a_house else ()


def _is_apart(one: Suspect, other: Suspect) -> bool:
    """Nobody holds two values of one setting, or follows two houses."""
    return one.name != other.name and set(one.settings).isdisjoint(other.settings)
