"""Read an answer to a written question, and say what it earns."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction

from trainer.game.money import ZERO, exact
from trainer.game.rulebook import Text
from trainer.questions.folding import as_answer
from trainer.questions.grading import ForeignResponseError, UnreadableAmountError
from trainer.questions.question import numbers
from trainer.questions.written.model import MAX_TYPED, TYPED, Given, Option, Written

ReadAmount = Callable[[str], Decimal | None]


def read_given(written: Written, posted: Sequence[str], read_amount: ReadAmount) -> Given:
    if not any(value.strip() for value in posted):
        return ()
    if written.kind in TYPED:
        return (_typed(written, posted, read_amount),)
    count = len(written.asked)
    places = numbers(1, len(written.matches) or count)
    if written.kind in ("ordering", "matching"):
        if len(posted) != count or not set(posted) <= {"", *places}:
            raise ForeignResponseError(written.kind)
        return tuple(posted)
    if not set(posted) <= set(places) or (written.kind != "multiple" and len(posted) > 1):
        raise ForeignResponseError(written.kind)
    return tuple(place for place in places if place in posted)


def _typed(written: Written, posted: Sequence[str], read_amount: ReadAmount) -> str:
    if len(posted) > 1 or len(posted[0]) > MAX_TYPED:
        raise ForeignResponseError(written.kind)
    if written.kind == "short":
        return " ".join(posted[0].split())
    amount = read_amount(posted[0])
    if amount is None:
        raise UnreadableAmountError(posted[0])
    return exact(amount)


def spellings(option: Option) -> set[str]:
    """A short answer is accepted in either language, whichever the page was in."""
    return {as_answer(option.text.en), as_answer(option.text.es)}


def _accepts(written: Written, option: Option, typed: str) -> bool:
    if written.kind == "amount":
        return abs(Decimal(typed) - option.amount) <= option.margin
    return as_answer(typed) in spellings(option)


def chosen(written: Written, given: Given) -> list[Option]:
    """The choices ticked, in the author's order, or the best answer that fits what was typed."""
    if not given or written.kind in ("ordering", "matching"):
        return []
    if written.kind in TYPED:
        fitting = (each for each in written.options if _accepts(written, each, given[0]))
        return sorted(fitting, key=lambda each: -each.worth)[:1]
    shown = written.shown
    ticked = [shown[int(place) - 1] for place in given]
    return [each for each in written.options if each in ticked]


def placed(written: Written, given: Given) -> list[tuple[Option, int | None]]:
    """Each step or pair in the author's order, with the number that was put beside it."""
    beside = dict(zip(written.shown, given, strict=False))
    return [(each, int(beside[each]) if beside.get(each) else None) for each in written.asked]


def paired(written: Written, given: Given) -> list[tuple[Option, Text | None]]:
    matches = written.shown_matches
    return [(each, matches[n - 1] if n else None) for each, n in placed(written, given)]


def share(written: Written, option: Option) -> Fraction:
    """What a tick adds in a multiple choice. The wrong ones together always cancel the right."""
    if option.worth > 0:
        whole = sum((each.worth for each in written.options if each.worth > 0), ZERO)
        return Fraction(option.worth) / Fraction(whole)
    wrong = sum(each.worth <= 0 for each in written.options)
    return min(Fraction(option.worth) / 100, Fraction(-1, wrong))


def credit(written: Written, given: Given) -> Fraction:
    if written.kind == "ordering":
        places = [place for _, place in placed(written, given)]
        return Fraction(places == list(range(1, len(places) + 1)))
    if written.kind == "matching":
        pairs = paired(written, given)
        return Fraction(sum(each.match == match for each, match in pairs), len(pairs))
    earned = (
        share(written, each) if written.kind == "multiple" else Fraction(each.worth) / 100
        for each in chosen(written, given)
    )
    return max(sum(earned, Fraction(0)), Fraction(0))
