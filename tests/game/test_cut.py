import pytest

from tests.tables import EUROPEAN, PROGRESSIVE, Position, bet, but
from trainer.game import events as ev


def to_cut(rules, *seated):
    at = Position(rules).do(ev.TakeSeats(frozenset(seated)), ev.NewShoe(rules.decks))
    return at.until(ev.OfferCut | ev.Authorise)


def cut_made(rules):
    return to_cut(rules, 1).do(ev.OfferCut(1), ev.Cut(1, 150))


def test_the_cut_is_offered_to_seat_1_first():
    at = to_cut(PROGRESSIVE, 1, 2, 7)
    assert at.due == [(ev.OfferCut(1), "cut.offer")]
    assert at.refuses(ev.Cut(2, 150))[0] == "cut.offer"


def test_the_cut_passes_over_seats_that_are_empty_or_decline():
    at = to_cut(PROGRESSIVE, 3, 5, 6)
    assert at.chores == [ev.OfferCut(3)]
    assert at.do(ev.OfferCut(3), ev.DeclineCut(3)).chores == [ev.OfferCut(5)]


def test_in_the_plain_ritual_any_seated_player_may_cut():
    assert to_cut(EUROPEAN, 2, 5).chores == [ev.OfferCut(2), ev.OfferCut(5)]


def test_if_nobody_cuts_the_floor_chief_does_after_management_authorises_it():
    at = to_cut(PROGRESSIVE, 4).do(ev.OfferCut(4), ev.DeclineCut(4))
    assert at.due == [(ev.Authorise("management"), "cut.by-house")]
    assert at.refuses(ev.Cut("floor-chief", 150))[0] == "cut.by-house"
    assert at.refuses(ev.Authorise("floor-chief"))[0] == "cut.by-house"
    at.do(ev.Authorise("management"))
    assert at.refuses(ev.Cut("dealer", 150))[0] == "cut.by-house"
    assert at.allows(ev.Cut("floor-chief", 150))


def test_a_house_may_let_the_dealer_cut():
    assert to_cut(but(EUROPEAN, cut_by_house="dealer")).chores == [ev.OfferCut("dealer")]


@pytest.mark.parametrize(
    ("rules", "least"), [(PROGRESSIVE, 52), (EUROPEAN, 1), (but(EUROPEAN, cut_decks=2), 104)]
)
def test_the_cut_is_at_least_as_deep_as_the_house_asks(rules, least):
    assert to_cut(rules, 1).refuses(ev.Cut(1, least - 1)) == ("cut.depth", "cut-too-shallow")
    assert to_cut(rules, 1).allows(ev.Cut(1, least))


def test_the_cut_and_the_last_round_card_lie_inside_the_shoe():
    assert to_cut(PROGRESSIVE, 1).refuses(ev.Cut(1, 312)) == ("cut.depth", "outside-the-shoe")
    assert cut_made(PROGRESSIVE).refuses(ev.PlaceMarker(312))[1] == "outside-the-shoe"


def test_the_last_round_card_goes_no_less_than_a_deck_from_the_cut_plate():
    at = cut_made(PROGRESSIVE)
    assert at.due == [(ev.PlaceMarker(None), "cut.last-round")]
    assert at.refuses(ev.PlaceMarker(51)) == ("cut.last-round", "marker-too-close")
    assert at.do(ev.PlaceMarker(52)).chores == [ev.Burn(1)]


@pytest.mark.parametrize(("in_front", "next_due"), [(4, [ev.NewShoe(6)]), (5, [])])
def test_once_the_last_round_card_is_out_the_round_ends_and_the_shoe_is_remade(in_front, next_due):
    at = cut_made(PROGRESSIVE).do(ev.PlaceMarker(312 - in_front), ev.Burn(1), bet(1))
    assert at.deal("T 9", bank="T 8").finish("stand").net() == 100
    assert at.clear().chores == next_due


def test_a_house_may_offer_the_cut_to_no_player():
    assert to_cut(but(EUROPEAN, cut_offer="nobody"), 1).chores == [ev.Authorise("management")]


def test_where_no_distance_is_set_one_card_behind_the_last_round_card_is_enough():
    assert [cut_made(EUROPEAN).allows(ev.PlaceMarker(n)) for n in (0, 1)] == [False, True]


def test_every_burned_card_brings_the_last_round_card_nearer():
    at = cut_made(EUROPEAN).do(ev.PlaceMarker(312 - 8), ev.Burn(2), ev.Burn(3), bet(1))
    at.deal("T 9", bank="T").play("stand 8")
    assert at.clear().due == [(ev.NewShoe(6), "cut.last-round")]
