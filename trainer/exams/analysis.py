"""How well each question works, from the papers on which it came up."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import correlation, fmean

from msgspec import Struct

from trainer.exams.grading import Mark, points
from trainer.exams.paper import Paper

FEWEST_TO_DISCRIMINATE = 5


class Marked(Struct, frozen=True):
    paper: Paper
    marks: Sequence[Mark]
    answers: Sequence[str | None]  # in words; None where blank


class Figures(Struct, frozen=True):
    papers: int
    blank: int
    facility: float  # the mean credit
    discrimination: float | None  # its correlation with the score on the rest of the paper
    commonest_wrong: tuple[str, int] | None
    scored: bool  # on any paper


class _Sighting(Struct, frozen=True):
    mark: Mark
    rest: float | None
    answer: str | None


def figures(papers: Iterable[Marked]) -> dict[str, Figures]:
    """By the questions' sources."""
    seen: dict[str, list[_Sighting]] = defaultdict(list)
    for each in papers:
        earned, possible = points(each.paper, each.marks)
        for entry, mark, answer in zip(each.paper, each.marks, each.answers, strict=True):
            own = entry.weight * mark.scored
            rest = (earned - own * mark.credit) / (possible - own) if possible > own else None
            seen[entry.source].append(
                _Sighting(mark, None if rest is None else float(rest), answer)
            )
    return {source: _figures(sightings) for source, sightings in seen.items()}


def _figures(sightings: list[_Sighting]) -> Figures:
    wrong = Counter(each.answer for each in sightings if each.answer and each.mark.credit < 1)
    return Figures(
        len(sightings),
        sum(not each.mark.answered for each in sightings),
        fmean(each.mark.credit for each in sightings),
        _discrimination(sightings),
        next(iter(wrong.most_common(1)), None),
        any(each.mark.scored for each in sightings),
    )


def _discrimination(sightings: list[_Sighting]) -> float | None:
    pairs = [(float(each.mark.credit), each.rest) for each in sightings if each.rest is not None]
    credits, rests = [credit for credit, _ in pairs], [rest for _, rest in pairs]
    if len(pairs) < FEWEST_TO_DISCRIMINATE or len(set(credits)) == 1 or len(set(rests)) == 1:
        return None
    return correlation(credits, rests)
