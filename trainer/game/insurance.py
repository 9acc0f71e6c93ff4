"""Insurance, on the bank's ace or on the player's own: when it is open, and for how much."""

from decimal import Decimal

from trainer.game import events as ev
from trainer.game.cards import Card
from trainer.game.clauses import Clause
from trainer.game.money import in_whole_chips
from trainer.game.rulings import Objection, Step, Steps, refuse
from trainer.game.settings import Settings
from trainer.game.table import Hand, Stage, Table


def is_on_the_players_ace(rules: Settings) -> bool:
    return rules.insurance == "player-ace"


def ace_and_its_card(table: Table, hand: Hand) -> list[Card]:
    """A split moves the card that the first ace drew to another hand."""
    return (hand.cards if hand.born_of_split else table.boxes[hand.seat].received)[:2]


def open_on_the_bank(table: Table, rules: Settings) -> bool:
    cards = table.bank.cards
    return (
        table.stage is Stage.DEAL
        and bool(cards)
        and cards[0].is_ace
        and rules.insurance == "bank-blackjack"
        and len(cards) > rules.hole_card
        and (len(cards) == 1 or bool(table.bank.face_down) or rules.hole_card)  # not yet drawn
        and all(len(box.received) >= 2 for box in table.boxes.values())
    )


def _before_second_pass(table: Table) -> bool:
    return bool(table.bank.cards) and all(len(box.received) < 2 for box in table.boxes.values())


def _lone_ace(table: Table, hand: Hand) -> bool:
    return len(hand.cards) == 1 and hand.cards[0].is_ace and not table.boxes[hand.seat].absent


def _offer(hand: Hand) -> Step:
    return Step(ev.OfferInsurance(hand.seat, hand.number), Clause.INSURANCE)


def table_offer(table: Table, rules: Settings) -> Steps:
    if table.bank.insurance_offered or not open_on_the_bank(table, rules):
        return ()
    if all(box.absent for box in table.boxes.values()):
        return ()
    return (Step(ev.OfferInsurance(), Clause.INSURANCE),)


def first_ace_offers(table: Table, rules: Settings) -> Steps:
    if rules.insurance != "player-ace" or not _before_second_pass(table):
        return ()
    for hand in table.hands():
        if _lone_ace(table, hand) and not hand.insurance_offered:
            return (_offer(hand),)
    return ()


def second_ace_offer(table: Table, rules: Settings, hand: Hand) -> Steps:
    """For a split hand whose second card is next."""
    if _is_second_ace(table, rules, hand) and not hand.insurance_offered:
        return (_offer(hand),)
    return ()


def _is_second_ace(table: Table, rules: Settings, hand: Hand) -> bool:
    awaits_its_card = hand.born_of_split == 1 and hand.said is None and _lone_ace(table, hand)
    return awaits_its_card and rules.insurance == "player-ace"


def _is_open(table: Table, rules: Settings, hand: Hand, in_turn: Hand | None) -> bool:
    if hand.split:
        return hand is in_turn and _is_second_ace(table, rules, hand)
    if rules.insurance == "player-ace":
        return _lone_ace(table, hand) and _before_second_pass(table)
    return open_on_the_bank(table, rules)


def half_of(stake: Decimal) -> Decimal:
    return stake / 2


def in_full(table: Table, rules: Settings, stake: Decimal) -> Decimal:
    """The most insurance on this stake that chips can make. Nothing, for some single chips."""
    rounding = rules.odd_amounts if rules.insurance_amount == "half" else "down"
    return in_whole_chips(half_of(stake), table.limits.chip, rounding)


def objection(
    table: Table, rules: Settings, bet: ev.Insure, in_turn: Hand | None
) -> Objection | None:
    if rules.insurance == "none":
        return refuse(Clause.INSURANCE, "not-offered")
    if bet.seat in table.boxes and table.boxes[bet.seat].absent:
        return refuse(Clause.ABSENT_PLAY, "holder-is-away")
    hand = table.hand(bet.seat, bet.hand)
    if hand is None or hand is table.bank or not _is_open(table, rules, hand, in_turn):
        return refuse(Clause.INSURANCE, "insurance-not-open")
    return _stake_objection(table, rules, bet, hand)


def is_late_on_its_ace(table: Table, rules: Settings, bet: ev.Insure) -> bool:
    """Whether all that is wrong with a bet on the player's own ace is that its card has come."""
    hand = table.hand(bet.seat, bet.hand)
    if rules.insurance != "player-ace" or not (hand and hand.cards[1:] and hand.cards[0].is_ace):
        return False
    return _stake_objection(table, rules, bet, hand) is None


def _stake_objection(table: Table, rules: Settings, bet: ev.Insure, hand: Hand) -> Objection | None:
    covered = hand.wager("hand", bet.who)
    if covered is None:
        return refuse(Clause.INSURANCE, "no-bet-on-the-box")
    if hand.wager("insurance", bet.who) or (hand.said == "even-money" and bet.who is None):
        return refuse(Clause.INSURANCE, "already-placed")
    half = half_of(covered.opening)
    if rules.insurance_amount == "up-to-half":
        if 0 < bet.amount <= half:
            return None
        return refuse(Clause.INSURANCE, "at-most", amount=in_whole_chips(half, None, "down"))
    if bet.amount == half:
        return None
    in_chips = in_full(table, rules, covered.opening)
    if bet.amount == in_chips > 0:
        return None
    return refuse(Clause.INSURANCE, "must-be-exactly", amount=in_chips)
