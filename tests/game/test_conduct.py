from typing import get_args

from tests.tables import EUROPEAN, PROGRESSIVE, Position, asked, bet, but
from trainer.game import events as ev
from trainer.game.conduct import SIGNALS, Signal


def test_players_do_not_touch_the_cards_unless_the_house_lets_them():
    touch = ev.Conduct(1, "touch")
    assert asked(PROGRESSIVE, "T 5").refuses(touch) == ("conduct.touching", "hands-off")
    assert asked(but(PROGRESSIVE, touch_cards=True), "T 5").allows(touch)


def test_a_bet_by_word_of_mouth_is_refused_unless_the_house_takes_it():
    assert Position(EUROPEAN).refuses(bet(1, spoken=True)) == ("bets.placing", "spoken-bet")
    assert Position(but(EUROPEAN, spoken_bets=True)).allows(bet(1, spoken=True))


def test_a_backer_gives_no_advice():
    assert asked(EUROPEAN, "T 5").refuses(ev.Conduct(1, "advise"))[0] == "bets.backers"


def test_the_table_chiefs_ruling_is_final():
    assert asked(EUROPEAN, "T 5").refuses(ev.Conduct(1, "appeal"))[0] == "conduct.ruling"


def test_the_usual_hand_signals():
    assert set(get_args(Signal)) == set(SIGNALS)
    assert SIGNALS == {
        "tap": "hit",
        "scrape": "hit",
        "wave": "stand",
        "one-finger": "double",
        "two-fingers": "split",
    }
