"""The players' turns: whose it is, and which requests the dealer must refuse."""

from functools import cache

from trainer.game import absent, insurance
from trainer.game import events as ev
from trainer.game.cards import TWENTY_ONE, Card, Total, total
from trainer.game.clauses import Clause
from trainer.game.dealing import card_for
from trainer.game.rulings import Objection, Step, Steps, refuse
from trainer.game.settings import Settings
from trainer.game.table import Box, Hand, Table

_CLOSING_WORDS = frozenset(("stand", "double", "surrender", "even-money"))
_ONE_CARD_ACE = refuse(Clause.SPLIT_ACES, "split-ace-has-its-card")


def due(table: Table, rules: Settings) -> Steps:
    hand = in_turn(table, rules)
    if hand is None:
        return ()
    seat, number = hand.seat, hand.number
    if hand.wants_card:
        if hand.said == "double":
            return (Step(ev.Deal(seat, number, rules.double_card_down), Clause.DOUBLE),)
        return card_for(seat, number, Clause.TURN)
    if len(hand.cards) < 2:
        clause = Clause.SPLIT if hand.split else Clause.DEAL_ORDER
        offer = insurance.second_ace_offer(table, rules, hand)
        return offer or card_for(seat, number, clause)
    if table.boxes[seat].absent:
        return absent.play_due(hand, rules)
    return _ask(seat, number)


@cache
def _ask(seat: int, number: int) -> Steps:
    return (Step(ev.Ask(seat, number), Clause.TURN),)


def in_turn(table: Table, rules: Settings) -> Hand | None:
    if table.peeked and table.bank.blackjack:
        return None
    for box in table.boxes.values():
        if len(box.hands) > 1 and rules.split_order == "second-cards-first":
            for hand in box.hands:
                if len(hand.cards) < 2:
                    return hand
        for hand in box.hands:
            if hand.wants_card:
                return hand
            if hand.said not in _CLOSING_WORDS and _has_a_choice(box, hand, rules):
                return hand
    return None


def _has_a_choice(box: Box, hand: Hand, rules: Settings) -> bool:
    points = hand.total.points
    if points > TWENTY_ONE or hand.wagers[0].outcome:
        return False
    if points == TWENTY_ONE and (hand.blackjack or not (box.absent or rules.card_on_21)):
        return False
    if hand.split and _has_its_one_card(hand, rules):
        return _split_objection(box, hand, rules) is None
    return True


def _has_its_one_card(hand: Hand, rules: Settings) -> bool:
    return hand.split_ace and len(hand.cards) >= 2 and rules.split_aces_one_card


def needs_a_low_ace(pair: list[Card], rules: Settings) -> bool:
    """Whether, to double, the pair has to count its ace as 1."""
    count = total(pair)
    return count.soft and rules.double_on != "any" and count.points not in rules.double_on


def final_total(hand: Hand, rules: Settings) -> Total:
    """What the hand counts when it is settled."""
    if hand.said == "double":
        pair = hand.cards[:2]
        if needs_a_low_ace(pair, rules) and rules.double_ace_as_one == "stays-one":
            return total(hand.cards, aces_held_low=sum(card.is_ace for card in pair))
    return hand.total


def objection(table: Table, rules: Settings, play: ev.Play, asked: Hand | None) -> Objection | None:
    """`asked` is the hand that the dealer is due to ask, if there is one."""
    hand = table.hand(play.seat, play.hand)
    if hand is None or hand is table.bank:
        return refuse(Clause.TURN, "no-bet-on-the-box")
    box = table.boxes[play.seat]
    if play.who is not None:
        return refuse(Clause.BACKERS if rules.behind else Clause.BEHIND, "holder-decides")
    if box.absent:
        return refuse(Clause.ABSENT_PLAY, "holder-is-away")
    if play.word == "even-money":
        return _even_money_objection(table, rules, hand)
    if hand is not asked:
        if play.word == "split" and _has_its_one_card(hand, rules):
            return _split_objection(box, hand, rules) or refuse(Clause.TURN, "out-of-turn")
        return _why_no_choice(hand, rules)
    if play.word == "split":
        return _split_objection(box, hand, rules)
    if play.word == "surrender":
        return _surrender_objection(hand, rules)
    if _has_its_one_card(hand, rules):
        return None if play.word == "stand" else _ONE_CARD_ACE
    if play.word == "double":
        return _double_objection(hand, rules, play)
    points = hand.total.points
    if play.word == "stand" and rules.lowest_stand != "any" and points < rules.lowest_stand:
        return refuse(Clause.STAND, "too-low-to-stand", total=points, least=rules.lowest_stand)
    return None


def _why_no_choice(hand: Hand, rules: Settings) -> Objection:
    if hand.said == "double":
        return refuse(Clause.DOUBLE, "doubled-hand-has-its-card")
    if hand.total.bust:
        return refuse(Clause.BUST, "hand-is-bust")
    if _has_its_one_card(hand, rules):
        return _ONE_CARD_ACE
    if hand.total.points == TWENTY_ONE and (hand.blackjack or not rules.card_on_21):
        return refuse(Clause.TWENTY_ONE, "hand-has-21")
    return refuse(Clause.TURN, "out-of-turn")


def doubles_on(pair: list[Card], rules: Settings) -> bool:
    if rules.double_on == "any" or total(pair).points in rules.double_on:
        return True
    low = total(pair, aces_held_low=2).points
    return low in rules.double_on and rules.double_ace_as_one != "no"


def _double_objection(hand: Hand, rules: Settings, play: ev.Play) -> Objection | None:
    if not rules.double_on:
        return refuse(Clause.DOUBLE, "not-offered")
    if len(hand.cards) != 2:
        return refuse(Clause.DOUBLE, "only-on-two-cards")
    if hand.split and not rules.double_after_split:
        return refuse(Clause.DOUBLE, "not-after-a-split")
    if not doubles_on(hand.cards, rules):
        return refuse(Clause.DOUBLE, "no-double-on-this-total", total=hand.total.points)
    stake = hand.wagers[0].opening
    if play.amount is None or play.amount == stake:
        return None
    if not rules.double_for_less:
        return refuse(Clause.DOUBLE, "must-be-exactly", amount=stake)
    return None if 0 < play.amount < stake else refuse(Clause.DOUBLE, "at-most", amount=stake)


def _split_objection(box: Box, hand: Hand, rules: Settings) -> Objection | None:
    if len(hand.cards) != 2:
        return refuse(Clause.SPLIT, "only-on-two-cards")
    first, second = hand.cards
    if first.value != second.value or (first.rank != second.rank and rules.split_by == "rank"):
        return refuse(Clause.SPLIT, "not-a-pair")
    if rules.most_hands != "no-limit" and len(box.hands) >= rules.most_hands:
        return refuse(Clause.SPLIT, "too-many-hands", most=rules.most_hands)
    if hand.split_ace and not rules.resplit_aces:
        return refuse(Clause.SPLIT_ACES, "aces-split-once")
    return None


def _surrender_objection(hand: Hand, rules: Settings) -> Objection | None:
    if rules.surrender == "no":
        return refuse(Clause.SURRENDER, "not-offered")
    if hand.split:
        return refuse(Clause.SURRENDER, "not-after-a-split")
    return None if len(hand.cards) == 2 else refuse(Clause.SURRENDER, "only-on-two-cards")


def _even_money_objection(table: Table, rules: Settings, hand: Hand) -> Objection | None:
    if not rules.even_money:
        return refuse(Clause.EVEN_MONEY, "not-offered")
    if not hand.blackjack or not insurance.open_on_the_bank(table, rules):
        return refuse(Clause.EVEN_MONEY, "even-money-not-open")
    if hand.said or hand.wager("insurance"):
        return refuse(Clause.EVEN_MONEY, "already-placed")
    return None
