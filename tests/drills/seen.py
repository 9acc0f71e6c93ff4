"""Each drill's answer in any house, worked out from what the trainee is shown, with no engine.

A reckoning gives the action to show, or None for a question that it leaves to another test.
"""

from fractions import Fraction
from math import ceil, floor

from trainer.game import events as ev
from trainer.questions.question import action


def low(cards):
    return sum(1 if c[0] == "A" else int(c[0]) if c[0].isdigit() else 10 for c in cards)


def points(cards):
    return low(cards) + 10 * (low(cards) <= 11 and any(card[0] == "A" for card in cards))


def is_blackjack(cards, split=False):
    return len(cards) == 2 and all(cards) and points(cards) == 21 and not split


def box(question):
    return question.scene.seats[question.scene.focus - 1]


def hand_of(question):
    return box(question).hands[(question.scene.focus_hand or 1) - 1]


def told(question):
    return [getattr(said, "code", None) for said in question.story]


def in_chips(amount, book):
    chip = Fraction(book.limits.chip)
    return (ceil if book.settings.odd_amounts == "up" else floor)(Fraction(amount) / chip) * chip


def money(amount):
    return f"{float(amount):.2f}"


def gain(question, book):
    """The player's, on the hand's stake."""
    rules, hand, bank = book.settings, hand_of(question), question.scene.bank
    stake, split = Fraction(hand.bets[0].stake), len(box(question).hands) > 1
    if low(hand.cards) > 21:
        return -stake
    if "took-the-even-money" in told(question):
        return stake
    if is_blackjack(hand.cards, split):
        odds = Fraction(rules.blackjack_pays.replace(":", "/"))
        return 0 if is_blackjack(bank) else in_chips(stake * odds, book)
    if is_blackjack(bank):
        added = stake - Fraction(hand.bets[0].opening) if hand.said == "double" else 0
        loses = question.scene.focus_hand == 1 or rules.bank_blackjack_takes_splits
        return -(stake - added) * loses - added * rules.bank_blackjack_takes_doubles
    if "gave-up" in told(question):
        return in_chips(stake / 2, book) - stake
    mine = points(hand.cards)
    went_low = rules.double_on != "any" and points(hand.cards[:2]) not in rules.double_on
    if hand.said == "double" and went_low and rules.double_ace_as_one == "stays-one":
        mine = low(hand.cards) + 10 * (hand.cards[2][0] == "A" and low(hand.cards) <= 11)
    lead = mine - (points(bank) if points(bank) <= 21 else 0)
    return stake * ((lead > 0) - (lead < 0))


def results(question, book):
    if question.scene.focus is None:
        highest = max(seat.number for seat in question.scene.seats if seat.hands)
        return action("settle-first", box=highest)
    won = gain(question, book)
    if 0 < -won < hand_of(question).bets[0].stake:
        return action("take-part", taken=money(-won))
    return action("pay" if won > 0 else "take" if won else "push")


def payouts(question, book):
    return action("pay", payment=money(gain(question, book)))


def bank(question, book):
    rules, cards = book.settings, question.scene.bank
    if "peek-found-a-blackjack" in told(question):
        return action("turn")
    if "peek-found-nothing" in told(question):
        return action("carry-on")
    if "deal-is-done" in told(question):
        under = {"no": "", "ace": "A", "ace-or-ten": "ATJQK"}[rules.peek]
        return action("peek" if cards[0][0] in under else "carry-on")
    if not all(cards):
        return action("turn")
    soft_17 = (low(cards), points(cards)) == (7, 17)
    if points(cards) > 16 and not (soft_17 and rules.bank_draws_soft_17):
        return action("bust" if points(cards) > 21 else "stand")
    hands = [hand.cards for seat in question.scene.seats for hand in seat.hands]
    in_play = any(low(hand) <= 21 and not is_blackjack(hand) for hand in hands)
    may_tie = len(cards) == 1 and points(cards) >= 10 and any(map(is_blackjack, hands))
    return action("draw" if in_play or may_tie or rules.bank_always_draws else "stand")


def may_play(rules, play, hand, hands):
    cards, two, word = hand.cards, len(hand.cards) == 2, play.word
    if hand.said == "double" or points(cards) > 21:
        return False
    if points(cards) == 21 and (is_blackjack(cards, hands > 1) or not rules.card_on_21):
        return False
    split_ace = hands > 1 and cards[0][0] == "A"
    if word == "split":
        alike = cards[0][0] == cards[1][0] or (
            rules.split_by == "value" and low(cards[:1]) == low(cards[1:2])
        )
        room = rules.most_hands == "no-limit" or hands < rules.most_hands
        return two and alike and room and (rules.resplit_aces or not split_ace)
    if word == "surrender":
        return two and hands == 1 and rules.surrender == "late"
    if split_ace and rules.split_aces_one_card:
        return False
    if word == "double":
        counts = {points(cards), *[low(cards)] * (rules.double_ace_as_one != "no")}
        on_this = rules.double_on == "any" or counts & set(rules.double_on)
        stake = hand.bets[0].stake
        amount_fits = not play.amount or (rules.double_for_less and play.amount < stake)
        return two and on_this and amount_fits and (hands == 1 or rules.double_after_split)
    return word == "hit" or rules.lowest_stand == "any" or points(cards) >= 12


def ruling(allowed):
    return action("accept" if allowed else "refuse")


def requests(question, book):
    hands = len(box(question).hands)
    return ruling(may_play(book.settings, question.story[-1], hand_of(question), hands))


def insurance(question, book):
    rules, hand, bank = book.settings, hand_of(question), question.scene.bank
    deciding = hand.cards if rules.insurance == "player-ace" else bank
    in_time = len(hand.cards) == {"player-ace": 1, "bank-blackjack": 2}.get(rules.insurance)
    is_open = in_time and deciding[0][0] == "A"
    if question.prompt.code == "insurance-now":
        return action("offer-insurance" if is_open else "carry-on")
    if question.prompt.code == "what-do-you-pay":
        return payouts(question, book)
    if question.prompt.code == "settle-the-insurance":
        assert all(deciding[:2]) or "peek-found-nothing" in told(question)
        won = action("pay", payment=money(hand.bets[1].stake * 2))
        return won if is_blackjack(deciding[:2]) else action("take")
    request, half = question.story[-1], hand.bets[0].stake / 2
    if isinstance(request, ev.Play):
        return ruling(rules.even_money and is_blackjack(hand.cards) and bank[0][0] == "A")
    if rules.insurance_amount == "half":
        return ruling(is_open and request.amount in (half, in_chips(half, book)))
    return ruling(is_open and request.amount <= half)


def may_back(book, request, scene):
    rules, least, most = book.settings, book.limits.min, book.limits.max
    stakes = [bet.stake for bet in scene.seats[request.seat - 1].hands[0].bets]
    has_a_box = request.who.isdigit() and scene.seats[int(request.who) - 1].hands
    placed = len(stakes) - (not rules.behind_counts_holder)
    if not (rules.behind and request.consent and (has_a_box or not rules.behind_own_box)):
        return False
    if rules.behind_most_bets != "no-limit" and placed >= rules.behind_most_bets:
        return False
    if rules.behind_amount == "match":
        return request.amount == min(stakes[0], most - sum(stakes))
    return least <= request.amount <= most - sum(stakes) * (rules.behind_maximum == "together")


def bets(question, book):
    rules, request, scene = book.settings, question.story[-1], question.scene
    taken = scene.seats[request.seat - 1].hands
    dealt = any(hand.cards for seat in scene.seats for hand in seat.hands)
    match request:
        case ev.Conduct(_, act):
            return ruling(act == "touch" and rules.touch_cards)
        case ev.Insure() | ev.Play(_, "even-money"):
            return insurance(question, book)
        case ev.Play():
            return ruling(request.who is None)
        case ev.BetJackpot():
            return ruling(rules.jackpot and taken)
        case ev.ChangeBet():
            return ruling(not dealt)
        case ev.BetBehind():
            return ruling(may_back(book, request, scene))
    manner = (rules.absent_player or not request.absent) and (
        rules.spoken_bets or not request.spoken
    )
    within = book.limits.min <= request.amount <= book.limits.max
    return ruling(manner and within and not (dealt or taken))


def absent(question, book):
    rules, seat, most = book.settings, box(question), book.limits.max
    cards, (bet,) = seat.hands[0].cards, seat.hands[0].bets
    if bet.outcome is None:
        soft = low(cards) < points(cards) <= 17 and rules.absent_soft_totals == "draw-to-17"
        return action("draw" if soft or points(cards) <= rules.absent_draws_to else "stand")
    if seat.says and rules.absent_return == "has-the-chips":
        return action("hand-back")
    rounds = len(seat.rounds_away) - seat.rounds_away.count("push") * (not rules.absent_tie_counts)
    chips = bet.stake + bet.winnings + seat.set_aside
    too_much = chips > most and rules.absent_over_maximum == "to-the-bank"
    if bet.outcome == "take" or rounds >= rules.absent_rounds or too_much:
        return action("to-the-bank")
    return action("ride", amount=money(min(chips, most)))


def sevens(question, book):
    rules, pool = book.settings, question.scene.pool
    cards = question.story[0].values["cards"].split() if question.story else hand_of(question).cards
    run = [card for card in cards[:3] if card[0] == "7"]
    start = "".join("7" if card[0] == "7" else "-" for card in cards[:3]).find("77")
    bust = all(low(hand.cards) > 21 for hand in box(question).hands)
    if start not in (0, rules.sevens_start == "anywhere") or (bust and not rules.sevens_on_bust):
        return action("no-prize")
    suited = len({card[1] for card in run}) == 1
    prize = rules.two_suited_sevens_prize if suited else rules.two_sevens_prize
    if len(run) == 3:
        percent = rules.three_suited_sevens_percent if suited else rules.three_sevens_percent
        prize = in_chips(pool * percent / 100, book)
    return action("pay", payment=money(prize))


def chips(question, book):
    scene = question.scene
    worth = scene.cash or sum(chip * count for chip, count in scene.loose_chips)
    if not question.story:
        return action("call-the-amount", worth=money(worth))
    wanted = question.story[0].values["chip"]
    assert all(chip != wanted and count <= 20 for chip, count in scene.loose_chips)
    return action("cut-out", chips=int(worth / wanted))


def burn_and_deal(question, book):
    rules, seats, bank = book.settings, question.scene.seats, question.scene.bank
    if speaker := next((seat for seat in seats if seat.says), None):
        down = speaker.says.code == "double" and rules.double_card_down
        return action("deal", face="down" if down else "up", to=speaker.number)
    if "boxes-have-played" in told(question):
        return action("deal", face="up", to=0)
    occasions = {"shoe": [], "shoe-and-dealer": ["new-dealer"], "round": ["new-dealer", "mid-shoe"]}
    if rules.burn_cards and set(told(question)) & {"fresh-shoe", *occasions[rules.burn_when]}:
        return action("burn", count=rules.burn_cards, into="discards")
    held = {seat.number: len(seat.hands[0].cards) for seat in seats if seat.hands} | {0: len(bank)}
    to = min(held, key=held.get)
    if held[to] == 2 or (to, held[to], rules.hole_card) == (0, 1, False):
        return action("end-the-deal")
    return action("deal", face="down" if (to, held[to]) == (0, 1) else "up", to=to)


RECKONINGS = {
    "ace-table": bank,
    "burn-and-deal": burn_and_deal,
    **{
        each.__name__: each
        for each in (results, payouts, bank, requests, insurance, bets, absent, sevens, chips)
    },
}
