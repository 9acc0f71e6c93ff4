import pytest
from msgspec.structs import replace

from tests.tables import DOUBLE_ELEVEN, EUROPEAN, PROGRESSIVE, Position, asked, bet, betting, card
from trainer.game import events as ev

FACE_UP = [(ev.Deal(seat), "deal.order") for seat in (2, 5, 7, ev.BANK, 2, 5, 7)]
HOLE_CARD = [(ev.Deal(ev.BANK, down=True), "deal.hole-card")]


@pytest.mark.parametrize(
    ("rules", "order"),
    [(PROGRESSIVE, FACE_UP + HOLE_CARD), (DOUBLE_ELEVEN, FACE_UP + HOLE_CARD), (EUROPEAN, FACE_UP)],
)
def test_the_deal_is_seats_from_the_left_then_bank_then_seats(rules, order):
    at = Position(rules).do(bet(7), bet(2), bet(5))
    for chore, clause in order:
        assert at.due == [(chore, clause)]
        at.do(replace(chore, card=card("9")))
    assert at.due == [(ev.Ask(2), "play.turn")]


def test_nothing_is_dealt_until_somebody_bets():
    assert Position(PROGRESSIVE).due == []
    assert Position(PROGRESSIVE).refuses(ev.Deal(ev.BANK))[0] == "deal.order"


@pytest.mark.parametrize("wrong", [ev.Deal(2), ev.Deal(3), ev.Deal(ev.BANK), ev.Deal(1, down=True)])
def test_the_first_card_goes_face_up_to_the_first_box(wrong):
    assert betting(PROGRESSIVE, 10, 10).refuses(wrong)[0] == "deal.order"


def test_players_are_asked_from_the_left():
    at = asked(EUROPEAN, "T 5", "T 6")
    assert at.refuses(ev.Play(2, "hit")) == ("play.turn", "out-of-turn")
    assert at.play("stand").chores == [ev.Ask(2)]


def test_a_player_gets_a_card_only_on_asking_for_it():
    at = asked(PROGRESSIVE, "2 3")
    assert at.refuses(ev.Deal(1))[0] == "play.turn"
    assert at.play("hit").due == [(ev.Deal(1), "play.turn")]
    assert at.play("4").chores == [ev.Ask(1)]
