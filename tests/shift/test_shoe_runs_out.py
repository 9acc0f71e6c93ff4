"""With the last-round card far back, a full table can empty the shoe in mid-round."""

from collections import Counter
from random import Random

import pytest

from tests.audit.tables import findings_of
from tests.dealers import as_action, faultless, shoe
from tests.play.random_houses import but
from tests.tables import PROGRESSIVE, asked
from trainer.files.rulebooks import shipped
from trainer.game import events as ev
from trainer.game.cards import DECK
from trainer.game.effects import apply
from trainer.game.irregularities import running_out
from trainer.game.table import Shoe, Table
from trainer.questions.scene import scene_of
from trainer.shift.as_question import posed
from trainer.shift.marking import mark
from trainer.words.questions import worded


def shoes_that_run_out(book):
    """Each as its events, and the table at the step after it ran out."""
    for seed in range(8):
        shift, rng = shoe(book, seed, players=7, automatic=["bets", "play"]), Random(seed)
        events, just_after = list(shift.log), None
        while not shift.over:
            marked = mark(shift, book, as_action(faultless(shift, book, rng)))
            assert marked.correct
            shift = marked.shift
            events += shift.log
            assert max(Counter(shift.table.cards()).values(), default=0) <= book.settings.decks
            if any(isinstance(each, ev.ShoeRunsOut) for each in shift.log):
                just_after = shift
        if just_after:
            yield events, just_after


@pytest.mark.parametrize("house", ["european", "american"])
@pytest.mark.parametrize(
    ("remedy", "told"), [("reshuffle", "shuffled and cut"), ("void-round", "voids the round")]
)
def test_the_houses_remedy_is_told_followed_and_logged(house, remedy, told):
    book = but(shipped(house), decks=1, remedy_shoe_runs_out=remedy)
    found = list(shoes_that_run_out(book))
    assert len(found) > 1
    for events, shift in found:
        question = worded(posed(shift, book))
        assert any(told in said.en and said.es != said.en for said in question.story)
        after = events[events.index(ev.ShoeRunsOut(remedy == "void-round")) :]
        assert any(isinstance(each, ev.Deal) for each in after) == (remedy == "reshuffle")
        assert any(isinstance(each, ev.Settle) for each in after) == (remedy == "reshuffle")
        assert after.count(ev.Clear()) == 1, "it is the shoe's last round"
        assert findings_of(events, book) == []


def test_a_round_that_has_taken_every_card_cannot_be_finished():
    table, rules = Table(shoe=Shoe(1)), but(shipped("european"), decks=1).settings
    for card in DECK:
        assert running_out(table, rules, 1) is None
        apply(table, ev.Deal(ev.BANK, card=card))
    assert running_out(table, rules, 1) == ev.ShoeRunsOut(void=True)


def test_a_void_rounds_bets_are_not_drawn_as_ties():
    at = asked(PROGRESSIVE, "T 9").do(ev.ShoeRunsOut(void=True))
    [bet] = scene_of(at.table, 1).seats[0].hands[0].bets
    assert (bet.stake, bet.outcome) == (100, None)
