"""Each refusal names its clause, its reason, and the figures that the dealer must be told."""

from decimal import Decimal

import pytest

from tests.tables import (
    DOUBLE_ELEVEN,
    EUROPEAN,
    PROGRESSIVE,
    Position,
    asked,
    behind,
    bet,
    betting,
    but,
    dealt,
    insure,
)
from trainer.game import events as ev
from trainer.game.procedure import allowed_by, objection
from trainer.game.rulings import Note


def why(at, event):
    found = objection(at.table, at.rules, event)
    return found.clause, found.reason.code, found.reason.values


def double_for(amount):
    return ev.Play(1, "double", amount=Decimal(amount))


def test_a_shoe_is_refused_with_the_houses_number_of_decks():
    assert why(Position(EUROPEAN), ev.NewShoe(8))[2] == {"decks": 6}


def test_a_cut_or_a_last_round_card_is_refused_with_the_deck_that_it_falls_short_of():
    at = Position(PROGRESSIVE).do(ev.TakeSeats(frozenset({1})), ev.NewShoe(6)).until(ev.OfferCut)
    assert why(at, ev.Cut(1, 40))[2] == {"depth": 40, "least": 52}
    assert why(at.do(ev.Cut(1, 52)), ev.PlaceMarker(30))[2] == {"distance": 30, "least": 52}
    assert why(at, ev.PlaceMarker(312)) == ("cut.last-round", "outside-the-shoe", {})


def test_a_bet_is_refused_with_the_limit_that_it_passes():
    at = betting(PROGRESSIVE, 100)
    assert why(at, bet(8))[2] == {"seat": 8, "seats": 7}
    assert why(at, bet(2, 4))[2] == {"minimum": 5}
    assert why(at, bet(2, 1001))[2] == {"maximum": 1000}
    assert why(at, ev.BetJackpot(1, Decimal(20)))[2] == {"amount": 10}


def test_a_bet_behind_is_refused_with_what_the_box_has_room_for():
    assert why(betting(PROGRESSIVE, 700, 10), behind(1, 2, 700))[2] == {"amount": 300}
    at = betting(EUROPEAN, 700).do(behind(1, "Ana", 5))
    assert why(at, behind(1, "Luz", 700))[2] == {"maximum": 1000}
    assert why(at, behind(1, "Ana", 5)) == ("bets.behind", "already-placed", {})
    assert why(at.do(behind(1, "Luz", 5)), behind(1, "Eva", 5))[2] == {"most": 3}


def test_an_empty_box_has_no_bet_to_change_and_no_hand_to_play():
    change = ev.ChangeBet(2, Decimal(20))
    assert why(betting(EUROPEAN, 10), change) == ("bets.seats", "no-bet-on-the-box", {})
    for seat in (2, ev.BANK):
        refusal = why(asked(EUROPEAN, "T 5"), ev.Play(seat, "hit"))
        assert refusal == ("play.turn", "no-bet-on-the-box", {})


def test_a_backed_bet_stays_as_it_is():
    change = ev.ChangeBet(1, Decimal(20))
    at = betting(PROGRESSIVE, 10, 10).do(behind(1, 2, 10))
    assert why(at, change) == ("bets.behind-amount", "box-is-backed", {})
    at = betting(DOUBLE_ELEVEN, 10, 10).blunder(behind(1, 2, 10))
    assert why(at, change) == ("bets.behind", "box-is-backed", {})


@pytest.mark.parametrize("wish", [ev.Conduct(1, "advise"), ev.Play(1, "hit", who="Ana")])
def test_a_bystander_is_refused_under_the_clause_that_the_house_has(wish):
    assert why(asked(EUROPEAN, "T 5"), wish) == ("bets.backers", "holder-decides", {})
    assert why(asked(DOUBLE_ELEVEN, "T 5"), wish) == ("bets.behind", "holder-decides", {})


def test_an_appeal_is_refused_because_the_ruling_is_final():
    assert why(asked(EUROPEAN, "T 5"), ev.Conduct(1, "appeal"))[1] == "ruling-is-final"


def test_no_chips_wait_in_a_house_with_no_absent_player():
    assert why(Position(EUROPEAN), ev.ComeBack(1)) == ("absent.play", "no-chips-waiting", {})


def test_a_play_is_refused_with_the_total_or_the_number_of_hands():
    assert why(asked(PROGRESSIVE, "6 5"), ev.Play(1, "stand"))[2] == {"total": 11, "least": 12}
    assert why(asked(EUROPEAN, "5 3"), ev.Play(1, "double"))[2] == {"total": 8}
    at = asked(DOUBLE_ELEVEN, "8 8").play("split 8")
    assert why(at, ev.Play(1, "split"))[2] == {"most": 2}


def test_a_double_for_another_amount_is_refused_with_the_stake():
    assert why(asked(EUROPEAN, "6 5"), double_for(50))[2] == {"amount": 100}
    at = asked(but(EUROPEAN, double_for_less=True), "6 5")
    assert why(at, double_for(150))[2] == {"amount": 100}


def test_insurance_is_refused_with_half_the_stake():
    assert why(dealt(EUROPEAN, "T 9", bank="A"), insure(1, 60))[2] == {"amount": 50}
    assert why(betting(DOUBLE_ELEVEN, 100).play("A 9"), insure(1, 60))[2] == {"amount": 50}
    at = dealt(but(EUROPEAN, insurance="none"), "T 9", bank="A")
    assert why(at, insure(1, 50)) == ("play.insurance", "not-offered", {})


def test_even_money_is_refused_to_a_hand_that_is_covered_already():
    at = dealt(but(EUROPEAN, even_money=True), "A K", bank="A").do(insure(1, 50))
    assert why(at, ev.Play(1, "even-money")) == ("play.even-money", "already-placed", {})


@pytest.mark.parametrize(
    ("wish", "clause"),
    [
        (ev.Cut(1, 100), "cut.depth"),
        (bet(1), "bets.limits"),
        (bet(1, absent=True), "absent.play"),
        (bet(1, spoken=True), "bets.placing"),
        (ev.ChangeBet(1, Decimal(5)), "bets.placing"),
        (behind(1, 2, 10), "bets.behind-amount"),
        (ev.BetJackpot(1, Decimal(10)), "sevens.bet"),
        (insure(1, 50), "play.insurance"),
        (ev.Conduct(1, "touch"), "conduct.touching"),
        (ev.ComeBack(1), "absent.return"),
        (ev.Play(1, "hit"), "play.turn"),
        (ev.Play(1, "stand"), "play.stand"),
        (ev.Play(1, "double"), "play.double"),
        (ev.Play(1, "split"), "play.split"),
        (ev.Play(1, "surrender"), "play.surrender"),
        (ev.Play(1, "even-money"), "play.even-money"),
    ],
)
def test_a_request_is_accepted_under_its_own_clause(wish, clause):
    assert allowed_by(wish) == clause


def test_a_note_keeps_what_follows_it_in_order():
    first, second, third = Note("a", {"n": 1}), Note("b"), Note("c")
    assert first.then(second).then(third) == Note("a", {"n": 1}, (second, third))
