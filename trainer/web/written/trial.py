"""The editor's preview: the question as a trainee meets it, marked on request."""

import secrets
from fractions import Fraction
from random import Random
from typing import NamedTuple

from werkzeug.datastructures import MultiDict

from trainer.questions.grading import UnreadableAmountError
from trainer.questions.written import Given, Written, credit, dealt, read_given
from trainer.store.written import digest
from trainer.words.amounts import read_amount


class Trial(NamedTuple):
    question: Written
    deal: str  # posted back, so that an answer is marked against the order that was on the page
    given: Given = ()
    earned: Fraction | None = None
    unreadable: bool = False


def trial_of(question: Written, posted: MultiDict[str, str]) -> Trial:
    """An answer to what the question was before an edit is not marked."""
    deal, own = posted.get("deal", ""), digest(question)[:16]
    by_key = posted.get("do") == "enter" and any(posted.getlist("trial"))
    answered = (by_key or posted.get("do") == "check") and deal.startswith(own)
    deal = deal if answered else f"{own}{secrets.randbits(32)}"
    trial = Trial(dealt(question, Random(deal)), deal)
    if not answered:
        return trial
    try:
        given = read_given(trial.question, posted.getlist("trial"), read_amount)
    except UnreadableAmountError:
        return trial._replace(given=tuple(posted.getlist("trial")), unreadable=True)
    return trial._replace(given=given, earned=credit(trial.question, given))
