"""A question asked again under other rules is moot if its table could not come about there."""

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
from trainer.game import foreign

PEEKS = but(PROGRESSIVE, peek="ace-or-ten")
DRAWS_SOFT_17 = but(PROGRESSIVE, bank_draws_soft_17=True)


def odd(at, *request, about=foreign.on_the_table, **changes):
    """What is odd once the rules have changed. Under its own rules, nothing is."""
    assert not list(about(at.table, at.rules, *request))
    return set(about(at.table, but(at.rules, **changes), *request))


def odd_request(at, request, **changes):
    return odd(at, request, about=foreign.in_the_request, **changes)


def odd_step(at, **changes):
    return odd(at, about=foreign.in_the_next_step, **changes)


def new_shoe(rules):
    return Position(rules).do(ev.TakeSeats(frozenset({1, 2})), ev.NewShoe(rules.decks))


@pytest.mark.parametrize("event", [bet(5), ev.TakeSeats(frozenset({5}))])
def test_a_seat_that_the_house_does_not_have(event):
    assert odd(Position(EUROPEAN).do(event), seats=4) == {"seat"}
    assert odd(Position(EUROPEAN).do(event), seats=5) == set()


def test_an_empty_table_is_possible_in_any_house():
    assert odd(Position(PROGRESSIVE), seats=1, absent_player=False, cut_offer="nobody") == set()
    assert odd_step(Position(PROGRESSIVE), hole_card=False) == set()


def test_an_absent_player():
    assert odd(Position(PROGRESSIVE).do(bet(1, absent=True)), absent_player=False) == {"absent"}


def test_a_declined_cut_matters_only_until_the_cut_is_made():
    at = new_shoe(EUROPEAN).until(ev.OfferCut)
    assert odd(at, cut_offer="nobody") == set()
    assert odd(at.do(ev.OfferCut(1), ev.DeclineCut(1)), cut_offer="nobody") == {"cut"}
    assert odd(at.do(ev.OfferCut(2), ev.Cut(2, 100)), cut_offer="nobody") == set()


def test_a_surrender_or_even_money():
    at = asked(but(PROGRESSIVE, surrender="late"), "T 6").play("surrender")
    assert odd(at, surrender="no") == {"surrender"}
    at = dealt(but(PROGRESSIVE, even_money=True), "A K", bank="A 7").do(ev.Play(1, "even-money"))
    assert odd(at, even_money=False) == {"even-money"}


def test_a_bet_behind_or_on_the_jackpot():
    neither = {"behind": False, "jackpot": False}
    assert odd(betting(PROGRESSIVE, 10, 10).do(behind(1, 2, 10)), **neither) == {"behind"}
    assert odd(betting(PROGRESSIVE, 10).do(ev.BetJackpot(1, Decimal(10))), **neither) == {"jackpot"}


def test_insurance_of_the_other_kind():
    on_the_bank = dealt(PROGRESSIVE, "T 9", bank="A 7").do(ev.OfferInsurance(), insure(1, 50))
    assert odd(on_the_bank, insurance="player-ace") == {"insurance"}
    own_ace = betting(DOUBLE_ELEVEN, 100).play("A 9").do(ev.OfferInsurance(1), insure(1, 50))
    assert odd(own_ace, insurance="bank-blackjack") == {"insurance"}


@pytest.mark.parametrize(
    ("hand", "script", "changes", "possible"),
    [
        ("K Q", "split", {"split_by": "rank"}, False),
        ("8 8", "split 5", {"split_by": "rank"}, True),
        ("8 8", "split", {"most_hands": 2}, True),
        ("8 8", "split 8 split", {"most_hands": 2}, False),
        ("8 8", "split 8 split", {"most_hands": "no-limit", "resplit_aces": False}, True),
        ("A A", "split", {"resplit_aces": False}, True),
        ("A A", "split A split", {"resplit_aces": False}, False),
        ("A A", "split 5", {"split_aces_one_card": True}, True),
        ("A A", "split 5 hit 2", {"split_aces_one_card": True}, False),
        ("8 8", "split 5 hit 2", {"split_aces_one_card": True}, True),
        ("A 5", "hit 2", {"split_aces_one_card": True}, True),
    ],
)
def test_a_split(hand, script, changes, possible):
    at = asked(PROGRESSIVE, hand).play(script)
    assert odd(at, **changes) == (set() if possible else {"split"})


@pytest.mark.parametrize(
    ("hand", "script", "changes", "possible"),
    [
        ("6 4", "double", {"double_on": (11,)}, False),
        ("6 5", "double 9", {"double_on": (11,)}, True),
        ("6 5", "double", {"double_after_split": False}, True),
        ("6 6", "split 5 double", {"double_after_split": False}, False),
        ("6 6", "split 5 double", {"double_on": (11,)}, True),
    ],
)
def test_a_double(hand, script, changes, possible):
    at = asked(PROGRESSIVE, hand).play(script)
    assert odd(at, **changes) == (set() if possible else {"double"})


def test_a_double_for_less_or_with_its_card_face_down():
    for_less = ev.Play(1, "double", amount=Decimal(40))
    at = asked(but(PROGRESSIVE, double_for_less=True), "6 5").do(for_less)
    assert odd(at, double_for_less=False) == {"double"}
    assert odd(asked(DOUBLE_ELEVEN, "6 5").play("double 9"), double_card_down=False) == {"double"}


@pytest.mark.parametrize(("bank", "drawn"), [("A 6", "2"), ("A 2", "4 2")])
def test_a_bank_that_drew_on_soft_17(bank, drawn):
    at = asked(DRAWS_SOFT_17, "T 8", bank=bank).play(f"stand {drawn}")
    assert odd(at, bank_draws_soft_17=False) == {"bank-drew"}


def test_a_bank_that_stood_on_soft_17_with_a_hand_still_in_play():
    at = asked(PROGRESSIVE, "T 8", bank="A 6").play("stand").until(ev.Stop)
    assert odd(at, bank_draws_soft_17=True) == set()
    assert odd(at.until(ev.Settle), bank_draws_soft_17=True) == {"bank-stood"}
    at = asked(PROGRESSIVE, "T 8", bank="A 6").finish("hit K")
    assert odd(at, bank_draws_soft_17=True) == set()


def test_a_bank_that_stood_on_16_is_a_slip_in_every_house_and_foreign_to_none():
    at = asked(PROGRESSIVE, "T 8", bank="T 6").play("stand").until(ev.Deal)
    assert odd(at.blunder(ev.Stop(ev.BANK)), bank_draws_soft_17=True) == set()


def test_a_peek_matters_where_it_found_a_blackjack_or_decided_insurance():
    assert odd(asked(PEEKS, "T 8", bank="K 7"), peek="no") == set()
    at = dealt(PEEKS, "T 8", bank="A 7").do(ev.OfferInsurance(), insure(1, 50), ev.Peek())
    assert odd(at, peek="no") == {"peeked"}
    at = dealt(PEEKS, "T 8", bank="K A").do(ev.Peek())
    assert odd(at, peek="ace") == {"peeked"}
    assert odd(at.until(ev.Settle), peek="ace") == set()


def test_a_box_that_drew_against_a_blackjack_that_a_peek_would_have_found():
    assert odd(asked(PROGRESSIVE, "6 5", bank="K A"), peek="ace-or-ten") == set()
    assert odd(asked(PROGRESSIVE, "6 5", bank="K 7").play("hit 2"), peek="ace-or-ten") == set()
    at = asked(PROGRESSIVE, "6 5", bank="K A").play("hit 2")
    assert odd(at, peek="ace-or-ten") == {"not-peeked"}


def test_a_request_from_a_seat_that_the_house_does_not_have():
    assert odd_request(Position(EUROPEAN), bet(5), seats=4) == {"seat"}
    assert odd_request(Position(EUROPEAN), bet(5, 1), seats=5) == set()


def test_a_request_that_another_rule_simply_refuses_is_still_a_fair_question():
    assert odd_request(asked(PROGRESSIVE, "5 3"), ev.Play(1, "double"), double_on=(11,)) == set()
    at = new_shoe(EUROPEAN).until(ev.OfferCut)
    assert odd_request(at, ev.Cut(1, 10), cut_decks=1, seats=1) == set()


def test_a_request_whose_turn_would_not_have_come():
    at = new_shoe(EUROPEAN).until(ev.OfferCut)
    assert odd_request(at, ev.Cut(2, 100), cut_offer="seat-order") == {"out-of-turn"}
    at = asked(EUROPEAN, "T 5", bank="9")
    assert odd_request(at, ev.Play(1, "hit"), hole_card=True) == {"out-of-turn"}


def test_a_request_on_a_split_hand_before_the_other_has_its_second_card():
    order, hit = {"split_order": "second-cards-first"}, ev.Play(1, "hit")
    at = asked(EUROPEAN, "A A").play("split 5")
    assert odd_request(at, hit, **order) == {"out-of-turn"}
    assert odd_request(at.play("6"), hit, **order) == set()


@pytest.mark.parametrize("wish", [insure(1, 50), ev.Play(1, "even-money")])
def test_insurance_that_would_have_to_wait_for_a_hole_card(wish):
    rules = but(EUROPEAN, even_money=True)
    at = dealt(rules, "A K", bank="A")
    assert odd_request(at, wish, hole_card=True) == {"no-hole-card"}
    assert odd_request(dealt(rules, "A K", bank="9"), wish, hole_card=True) == set()
    assert odd_request(at, wish, hole_card=True, insurance="player-ace") == set()


def test_a_burn_that_would_be_half_done():
    at = Position(PROGRESSIVE).do(ev.NewShoe(6, ready=True), bet(1))
    assert odd_step(at, burn_cards=5) == set()
    assert odd_step(at.do(ev.Burn(1)), burn_cards=5) == {"burn"}


def test_the_banks_turn_with_or_without_a_hole_card():
    assert odd_step(asked(PROGRESSIVE, "T 8").play("stand"), hole_card=False) == {"hole-card"}
    assert odd_step(asked(EUROPEAN, "T 8").play("stand"), hole_card=True) == {"no-hole-card"}
    assert odd_step(asked(EUROPEAN, "T 8").play("hit K"), hole_card=True) == set()
    at = asked(EUROPEAN, "T 8").play("hit K").until(ev.Stop)
    assert odd_step(at, hole_card=True) == {"no-hole-card"}
    assert odd_step(asked(EUROPEAN, "T 8").play("stand 2"), hole_card=True) == set()


def test_cards_in_the_floor_chiefs_hands():
    at = new_shoe(PROGRESSIVE).do(ev.HandOver("officer", "floor-chief"))
    assert odd_step(at, handover=False) == {"shuffle"}
    assert odd_step(at.do(ev.HandOver("floor-chief", "dealer")), handover=False) == set()


@pytest.mark.parametrize(
    ("changes", "possible"),
    [
        ({"fan_decks": 3}, False),
        ({"fan_decks": 0}, False),
        ({"shuffles": 3}, False),
        ({"shuffles": 5}, False),
        ({"shuffles": "any"}, True),
    ],
)
def test_decks_that_were_fanned_and_shuffled_in_another_way(changes, possible):
    at = new_shoe(PROGRESSIVE).until(ev.Fan).do(ev.Fan(2, True), ev.Shuffle(4), ev.Fan(2, True))
    assert odd_step(at, **changes) == (set() if possible else {"shuffle"})
    assert odd_step(at.until(ev.OfferCut), **changes) == set()


def test_a_shuffle_of_the_whole_shoe_and_an_odd_last_deck():
    at = new_shoe(EUROPEAN).until(ev.Shuffle).do(ev.Shuffle(1))
    assert odd_step(at, fan_decks=2) == {"shuffle"}
    assert odd_step(at, shuffles=4) == set()
    assert odd_step(new_shoe(but(PROGRESSIVE, decks=5)).until(ev.Comb), comb_cards=0) == set()
