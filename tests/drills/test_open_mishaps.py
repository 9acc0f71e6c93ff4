"""The irregularities whose remedy is the house's to set."""

import json
from typing import get_args

import msgspec
import pytest

from tests.play.random_houses import but
from trainer.drills import DRILLS
from trainer.drills.changes.differences import differences, former_answers
from trainer.files.rulebook_drafts import assumptions, confirmed
from trainer.files.rulebook_export import exported
from trainer.files.rulebooks import shipped
from trainer.game.irregularities import OpenMishap
from trainer.game.rulebook import Rulebook
from trainer.game.settings import listed_values
from trainer.questions.grading import can_give
from trainer.questions.question import action
from trainer.shift.reasking import key_under
from trainer.words.questions import worded

HOUSE, CALL = shipped("progressive"), (action("stop-and-call"),)
MISHAPS = get_args(OpenMishap)


def runs(book):
    drawn = (DRILLS["irregularities"].questions(book, seed, "open-mishap") for seed in range(50))
    return {run[0].story[0].code.removeprefix("mishap-"): run for run in drawn}


def test_with_no_remedy_set_only_the_call_is_graded():
    found = runs(HOUSE)
    assert found.keys() == set(MISHAPS)
    assert all([question.accepted for question in run] == [CALL] for run in found.values())


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_remedy_that_is_set_is_asked_scored_and_taught_as_a_change(mishap):
    name = f"remedy_{mishap}"
    for cure in listed_values(name)[1:]:
        book = confirmed(HOUSE, {name: cure})
        call, remedy = runs(book)[mishap]
        assert (call.accepted, remedy.accepted) == (CALL, (action("remedy", remedy=cure),))
        assert can_give(remedy.controls, remedy.accepted[0])
        assert not remedy.rests_on
        assert remedy.clause in book.clauses
        assert worded(remedy).solution.es != worded(remedy).solution.en
        assert key_under(remedy, HOUSE) is None
    (change,) = differences(HOUSE, book)
    assert former_answers(change.question) == CALL


def test_a_step_that_the_house_lacks_is_never_missed():
    bare = but(HOUSE, insurance="none", burn_cards=0, hole_card=False, seats=1)
    assert runs(bare).keys() == {"card_after_stand", "wrong_payment", "bet_changed"}
    (unburned,) = runs(HOUSE)["burn_missed"]
    assert key_under(unburned, but(HOUSE, burn_cards=0)).accepted == (action("carry-on"),)
    assert runs(shipped("american"))["burn_missed"][0].rests_on == ("burn_cards",)


def test_a_rulebook_stored_without_these_settings_still_opens():
    stored = json.loads(msgspec.json.encode(HOUSE))
    for mishap in MISHAPS:
        del stored["clauses"][f"irregular.{mishap.replace('_', '-')}"]
        for part in ("settings", "letter", "basis"):
            del stored[part][f"remedy_{mishap}"]
    book = msgspec.json.decode(json.dumps(stored), type=Rulebook)
    assert assumptions(book) == assumptions(HOUSE)
    assert exported(book) == exported(HOUSE)
    assert all(run[0].clause in book.clauses for run in runs(book).values())


def test_a_mishap_is_offered_only_remedies_that_fit_it():
    assert listed_values("remedy_shoe_runs_out") == ("reshuffle", "void-round")
    assert "dead-hand" not in listed_values("remedy_face_up_card")


def test_a_mishap_with_chips_is_not_explained_by_the_cards():
    for mishap in ("wrong_payment", "bet_changed"):
        assert worded(runs(HOUSE)[mishap][0]).why.en == "This goes against procedure."
    missed = worded(runs(HOUSE)["insurance_missed"][0])
    assert missed.why.en == "The ace called for an offer of insurance."
