"""The drills of single questions: each answer worked out again, by the rule texts."""

import re
from collections import Counter
from decimal import Decimal

import pytest

from tests.drills.drawn import questions
from tests.drills.seen import box, hand_of, is_blackjack, points
from trainer.game import events as ev
from trainer.questions.question import action

# The houses that have a text. `test_any_house` works out the keys of the others.
HOUSES = ("progressive", "european", "double-eleven")


def test_hand_totals():
    kinds = Counter()
    for question in questions("totals"):
        cards = hand_of(question).cards
        high, low = points(cards), points([card for card in cards if card[0] != "A"] + ["0"])
        low += sum(card[0] == "A" for card in cards)
        call = "bust" if high > 21 else f"{low}/{high}" if low != high else high
        assert question.accepted[0] == action("call", total=call)
        kinds.update({"soft": low != high, "long": len(cards) >= 5, "bust": high > 21})
    assert min(kinds.values()) > 30


@pytest.mark.parametrize("house", HOUSES)
def test_win_lose_or_tie(house):
    for question in questions("results", house):
        if question.scene.focus is None:
            highest = max(seat.number for seat in question.scene.seats if seat.hands)
            assert question.accepted == (action("settle-first", box=highest),)
            continue
        cards, bank = hand_of(question).cards, question.scene.bank
        if points(cards) > 21:
            due = "take"
        else:
            mine = (points(cards), is_blackjack(cards, split=len(box(question).hands) > 1))
            theirs = (points(bank) if points(bank) <= 21 else 0, is_blackjack(bank))
            due = "pay" if mine > theirs else "push" if mine == theirs else "take"
        all_of_it = action("take-part", taken=f"{hand_of(question).bets[0].stake:.2f}")
        assert question.accepted == (action(due), *[all_of_it] * (due == "take"))


@pytest.mark.parametrize("house", HOUSES)
def test_payouts(house):
    for question in questions("payouts", house):
        hand = hand_of(question)
        won = stake = hand.bets[0].stake
        if is_blackjack(hand.cards, split=len(box(question).hands) > 1):
            won = stake * 3 // 1 / 2
        assert question.accepted == (action("pay", payment=f"{won:.2f}"),)
        assert question.scene.unpriced
        assert all(hand.cards)


@pytest.mark.parametrize("house", HOUSES)
def test_insurance(house):
    own = house == "double-eleven"
    for question in questions("insurance", house):
        hand, request = hand_of(question), box(question).says
        deciding = hand.cards if own else question.scene.bank
        if question.prompt.code == "insurance-now":
            due = action("offer-insurance" if deciding[0][0] == "A" else "carry-on")
        elif request:
            half = hand.bets[0].stake / 2
            fine = request.code == "insure" and (
                request.amount == half or (not own and request.amount < half)
            )
            due = action("accept" if fine else "refuse")
        elif points(deciding[:2]) == 21:
            due = action("pay", payment=f"{hand.bets[1].stake * 2:.2f}")
        else:
            due = action("take")
        assert question.accepted == (due,)


def allowed(house, word, hand, hands):
    if hand.said == "double":
        return False
    cards, split = hand.cards, hands > 1
    total, two = points(cards), len(cards) == 2
    one_card_ace = house == "european" and split and cards[0][0] == "A"
    if total == 21 or word == "surrender":
        return False
    if word == "split":
        pair = (
            points(cards[:1]) == points(cards[1:2])
            if house != "double-eleven"
            else cards[0][0] == cards[1][0]
        )
        return (
            two and pair and hands < {"progressive": 5, "european": 99, "double-eleven": 2}[house]
        )
    if word == "double":
        soft = any(card[0] == "A" for card in cards)
        totals = {"progressive": range(22), "european": (9, 10, 11), "double-eleven": (11,)}[house]
        return two and (total in totals or (house == "european" and soft and total - 10 in totals))
    return not one_card_ace if word == "hit" else house != "progressive" or total >= 12


@pytest.mark.parametrize("house", HOUSES)
def test_what_a_player_may_do(house):
    for question in questions("requests", house):
        seat = box(question)
        fine = allowed(house, seat.says.code, hand_of(question), len(seat.hands))
        fine = fine and not seat.says.amount  # a double is for an equal stake
        assert question.accepted[0] == action("accept" if fine else "refuse")


def bet_is_allowed(house, request, scene):
    seat = scene.seats[request.seat - 1]
    dealt = any(hand.cards for each in scene.seats for hand in each.hands)
    if isinstance(request, ev.Conduct | ev.Play):
        return isinstance(request, ev.Play) and request.who is None
    if isinstance(request, ev.BetJackpot):
        return house == "progressive" and bool(seat.hands)
    if isinstance(request, ev.ChangeBet):
        return not dealt
    if isinstance(request, ev.Bet):
        present = house == "progressive" or not request.absent
        return (
            present and not (dealt or seat.hands or request.spoken) and 5 <= request.amount <= 1000
        )
    stakes = [bet.stake for bet in seat.hands[0].bets]
    if house == "progressive":
        has_a_box = request.who.isdigit() and scene.seats[int(request.who) - 1].hands
        return (
            request.consent and has_a_box and request.amount == min(stakes[0], 1000 - sum(stakes))
        )
    return (
        house == "european"
        and request.consent
        and len(stakes) < 3
        and 5 <= request.amount <= 1000 - sum(stakes)
    )


@pytest.mark.parametrize("house", HOUSES)
def test_bets_and_conduct(house):
    for question in questions("bets", house):
        fine = bet_is_allowed(house, question.story[-1], question.scene)
        assert question.accepted == (action("accept" if fine else "refuse"),)


def test_the_sevens():
    for question in questions("sevens"):
        cards = hand_of(question).cards
        if question.story:
            cards = question.story[0].values["cards"].split()
        run = re.match("7*", "".join(card[0] for card in cards[:3])).end()
        suited = len({card[1] for card in cards[:run]}) == 1
        pool = question.scene.pool
        prize = {(3, True): pool, (3, False): pool / 10, (2, True): 5000, (2, False): 1000}.get(
            (run, suited)
        )
        assert question.accepted == (
            action("pay", payment=f"{prize:.2f}") if prize else action("no-prize"),
        )


def test_hand_signals():
    meanings = {box(q).says.code: q.accepted[0].verb for q in questions("signals")}
    assert meanings == {
        "tap": "means-hit",
        "scrape": "means-hit",
        "wave": "means-stand",
        "one-finger": "means-double",
        "two-fingers": "means-split",
    }


def test_chips():
    for question in questions("chips", sittings=200):
        scene = question.scene
        worth = scene.cash or sum(chip * count for chip, count in scene.loose_chips)
        if question.story:
            chip = question.story[0].values["chip"]
            assert question.accepted == (action("cut-out", chips=int(worth / chip)),)
            assert 1 <= worth / chip < 21
            assert scene.cash or all(each != chip for each, _ in scene.loose_chips)
        else:
            assert question.accepted == (action("call-the-amount", worth=f"{Decimal(worth):.2f}"),)


def test_a_mishap_is_called_first_and_then_gets_the_houses_remedy():
    remedies = {}
    for question in questions("irregularities"):
        told = question.story[0].code
        if question.prompt.code == "which-remedy":
            remedies[told.removeprefix("mishap-")] = dict(question.accepted[0].values)["remedy"]
            assert question.rests_on
        elif told.startswith("mishap-"):
            assert question.accepted == (action("stop-and-call"),)
    assert remedies == {
        "face_up_card": "burn",
        "unseen_card": "next-card",
        "seen_card": "offer-it",
        "bank_overdraws": "burn",
        "bank_missed": "deal-last",
        "box_missed": "dead-hand",
        "box_short": "deal-last",
        "shoe_runs_out": "reshuffle",
    }
