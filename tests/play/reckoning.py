"""What each player should have won, worked out from the finished cards without the engine."""

from collections import Counter
from fractions import Fraction
from math import ceil, floor

from trainer.game import events as ev

CHIP = Fraction(1, 2)
POINTS = dict(zip("A23456789TJQK", (*range(1, 11), 10, 10, 10), strict=True))


def low(cards):
    return sum(POINTS[card.rank] for card in cards)


def best(cards, free_aces=None):
    has_ace = any(card.rank == "A" for card in (cards if free_aces is None else free_aces))
    return low(cards) + 10 * (has_ace and low(cards) <= 11)


def is_natural(cards):
    return len(cards) == 2 and best(cards) == 21


def in_chips(amount, rules):
    return (ceil if rules.odd_amounts == "up" else floor)(amount / CHIP) * CHIP


def counts(hand, rules):
    needed_a_low_ace = rules.double_on != "any" and best(hand.cards[:2]) not in rules.double_on
    if hand.said == "double" and needed_a_low_ace and rules.double_ace_as_one == "stays-one":
        return best(hand.cards, free_aces=hand.cards[2:])
    return best(hand.cards)


def on_a_hand(rules, bank, box, hand, wager):
    first, added = Fraction(wager.opening), Fraction(wager.added)
    if low(hand.cards) > 21:
        return -first - added
    if hand.said == "even-money" and wager.who is None:
        return first
    if is_natural(hand.cards) and len(box.hands) == 1:
        odds = Fraction(rules.blackjack_pays.replace(":", "/"))
        return 0 if is_natural(bank) else in_chips(first * odds, rules)
    if is_natural(bank):
        loses_first = hand is box.hands[0] or rules.bank_blackjack_takes_splits
        return -first * loses_first - added * rules.bank_blackjack_takes_doubles
    if hand.said == "surrender":
        return in_chips(first / 2, rules) - first
    assert best(bank) >= 17, "the bank stopped short with a hand in play"
    lead = counts(hand, rules) - (0 if best(bank) > 21 else best(bank))
    return (first + added) * ((lead > 0) - (lead < 0))


def sevens_prize(rules, box, received, pool):
    """The prize, and the part of it that comes off the meter."""
    pattern = "".join("7" if card.rank == "7" else "-" for card in received[:3])
    start = pattern.find("77")
    unpaid_bust = not rules.sevens_on_bust and all(low(hand.cards) > 21 for hand in box.hands)
    if start < 0 or (start and rules.sevens_start == "first-card") or unpaid_bust:
        return 0, 0
    suited = len({card.suit for card in received[:3] if card.rank == "7"}) == 1
    if pattern != "777":
        return Fraction(rules.two_suited_sevens_prize if suited else rules.two_sevens_prize), 0
    percent = rules.three_suited_sevens_percent if suited else rules.three_sevens_percent
    share = min(pool, in_chips(pool * Fraction(percent) / 100, rules))
    return share, share


def dealt_to(seat, events):
    return [event.card for event in events if isinstance(event, ev.Deal) and event.seat == seat]


def gains(rules, table, events, pool):
    """By (seat, who). `events` are those of the round that were accepted."""
    bank, pool, won = dealt_to(ev.BANK, events), Fraction(pool), Counter()
    for seat, box in sorted(table.boxes.items(), reverse=True):
        for hand in box.hands:
            for wager in hand.wagers:
                if wager.kind == "hand":
                    won[seat, wager.who] += on_a_hand(rules, bank, box, hand, wager)
        for position, event in enumerate(events):
            if isinstance(event, ev.Insure) and event.seat == seat:
                if rules.insurance == "player-ace":
                    wins = _next_card(event, events[position:]).rank in "TJQK"
                else:
                    wins = is_natural(bank)
                won[seat, event.who] += Fraction(event.amount) * (2 if wins else -1)
            elif isinstance(event, ev.BetJackpot) and event.seat == seat:
                prize, off_the_meter = sevens_prize(rules, box, dealt_to(seat, events), pool)
                won[seat, None] += prize - Fraction(event.amount)
                pool -= off_the_meter
    return won


def _next_card(insured, later_events):
    deals = (event for event in later_events if isinstance(event, ev.Deal))
    return next(
        deal.card for deal in deals if (deal.seat, deal.hand) == (insured.seat, insured.hand)
    )
