"""A regrade that was stored without its answers' marks."""

import pytest

from tests.exams.desk import Sitter, add_situation, publish
from tests.exams.test_regrading import by_skill, regrade
from tests.web.house_forms import copy, save
from trainer.store import answers


@pytest.mark.parametrize("again", ["rules", "keys"])
def test_regrading_again_brings_the_figures_into_line(raul, ana, school, monkeypatch, again):
    copy(raul)
    save(raul)
    publish(raul, [add_situation(school, house="ours")], "ours")
    sitter = Sitter(ana)
    sitter.tap_all()
    sitter.hand_in()
    save(raul, "/rules/pay", blackjack_pays="6:5")
    save(raul)
    with monkeypatch.context() as patch:
        patch.setattr(answers, "mark_again", lambda *_: None)
        regrade(raul, "rules")
    assert (sitter.attempt.hundredths, by_skill(school)) == (0, (1, 1, 0, 0))
    regrade(raul, again)
    assert (sitter.attempt.hundredths, by_skill(school)) == (0, (1, 0, 0, 750))
