"""What each wager is owed, and the order in which wagers are settled."""

from decimal import Decimal

from msgspec.structs import replace

from trainer.game import bank, dealing, insurance, plays, sevens
from trainer.game import events as ev
from trainer.game.cards import TWENTY_ONE, Total
from trainer.game.clauses import Clause
from trainer.game.money import ZERO, at_odds, in_whole_chips
from trainer.game.rulings import Step, Steps
from trainer.game.settings import Settings
from trainer.game.table import Box, Hand, Stage, Table, Wager

_Verdict = tuple[ev.Outcome, Decimal | None, Clause]
_SETTLE = Stage.SETTLE  # slow to look up on its enum


def owed(table: Table, rules: Settings, hand: Hand, wager: Wager) -> Step | None:
    """How the wager is to be settled; None while it is undecided, or for a losing jackpot bet."""
    if wager.kind == "hand":
        verdict = _on_the_hand(table, rules, hand, wager)
    elif wager.kind == "insurance":
        verdict = _on_insurance(table, rules, hand, wager)
    else:
        verdict = _on_the_jackpot(table, rules, table.boxes[hand.seat])
    if verdict is None:
        return None
    outcome, amount, clause = verdict
    return Step(ev.Settle(hand.seat, outcome, amount, hand.number, wager.who, wager.kind), clause)


def due_on(table: Table, rules: Settings, hand: Hand) -> Steps:
    """Every wager on the hand that is decided and still open."""
    steps: Steps = ()
    for wager in hand.wagers:
        if wager.outcome is None and (step := owed(table, rules, hand, wager)):
            steps += (step,)
    return steps


def may_be_settled(table: Table, rules: Settings) -> Steps:
    """Wagers that no card can change any more. No text says that they must wait their turn."""
    if table.stage <= Stage.DEAL and (not table.boxes or dealing.due(table, rules)):
        return ()
    at_the_end = replace(table, stage=Stage.SETTLE)
    steps: Steps = ()
    for hand in table.hands():
        sure = hand.total.bust or (hand.blackjack and not bank.may_have_blackjack(table))
        decided = hand.unsettled("hand") if sure else []
        if table.bank.is_shown:
            decided += hand.unsettled("insurance")
        steps += tuple(filter(None, (owed(at_the_end, rules, hand, wager) for wager in decided)))
    return steps


def if_it_wins(table: Table, rules: Settings, hand: Hand, wager: Wager) -> Step | None:
    """What an undecided hand would be paid."""
    bust = Hand(ev.BANK, total=Total(TWENTY_ONE + 1, soft=False))
    return owed(replace(table, stage=Stage.SETTLE, bank=bust), rules, hand, wager)


def may_take_a_part(table: Table, rules: Settings) -> bool:
    """Whether a hand can lose only some of its stake: by the house's rules, or after a slip."""
    if rules.surrender != "no" or not rules.bank_blackjack_takes_doubles:
        return True
    if not rules.bank_blackjack_takes_splits and (
        rules.double_after_split or any(h.split and h.said == "double" for h in table.hands())
    ):
        return True  # what was added to double is lost, and what was added to split is not
    return any(hand.said == "surrender" for hand in table.hands())


def due_at_the_end(table: Table, rules: Settings) -> Steps:
    steps: Steps = ()
    for box in reversed(table.boxes.values()):
        for hand in reversed(box.hands):
            if hand.face_down:
                steps += (Step(ev.Reveal(hand.seat, hand.number), Clause.DOUBLE),)
            else:
                steps += due_on(table, rules, hand)
        if steps and rules.settling_order == "highest-seat-first":
            break
    return steps


def _on_the_hand(table: Table, rules: Settings, hand: Hand, wager: Wager) -> _Verdict | None:
    if hand.face_down:
        return None
    if hand.total.bust:
        return "take", wager.stake, Clause.BUST
    if hand.said == "even-money" and wager.who is None:  # it is insurance, so it binds no backer
        return "pay", wager.stake, Clause.EVEN_MONEY
    if hand.said == "surrender" and not bank.may_have_blackjack(table):
        kept = in_whole_chips(wager.stake / 2, table.limits.chip, rules.odd_amounts)
        return "take" if kept < wager.stake else "push", wager.stake - kept, Clause.SURRENDER
    if table.stage is not _SETTLE:
        return None
    return _against_the_bank(table, rules, hand, wager)


def _against_the_bank(table: Table, rules: Settings, hand: Hand, wager: Wager) -> _Verdict:
    """It also plays the values in `misconceptions`, which no house has."""
    points, against = plays.final_total(hand, rules).points, table.bank.total.points
    split_21: str | None = None
    if hand.split and points == TWENTY_ONE and len(hand.cards) == 2:
        split_21 = rules.split_ace_21 if hand.split_ace else rules.split_ten_21
    if hand.blackjack or split_21 == "blackjack":
        return _on_a_blackjack(table, rules, wager)
    if table.bank.blackjack:
        return _against_a_blackjack(rules, hand, wager, points)
    clause = Clause.SPLIT_21 if split_21 else Clause.RESULT
    outcome: ev.Outcome = "pay" if against > TWENTY_ONE or points > against else "take"
    if points == against:
        outcome = rules.ties
    if outcome == "pay" and split_21 == "blackjack-odds":
        return _on_a_blackjack(table, rules, wager)
    return outcome, ZERO if outcome == "push" else wager.stake, clause


def _on_a_blackjack(table: Table, rules: Settings, wager: Wager) -> _Verdict:
    ties_it = table.bank.total.points == TWENTY_ONE and rules.blackjack_beats_21 != "yes"
    if table.bank.blackjack or ties_it:
        return "push", ZERO, Clause.BLACKJACK
    winnings = at_odds(wager.stake, rules.blackjack_pays)
    if winnings != wager.stake:  # a stake can always be matched, chip for chip
        winnings = in_whole_chips(winnings, table.limits.chip, rules.odd_amounts)
    return "pay", winnings, Clause.BLACKJACK


def _against_a_blackjack(rules: Settings, hand: Hand, wager: Wager, points: int) -> _Verdict:
    if points == TWENTY_ONE and hand.cards[2:] and rules.blackjack_beats_21 != "yes":
        return "push", ZERO, Clause.BANK_BLACKJACK
    lost = ZERO
    if not hand.born_of_split or rules.bank_blackjack_takes_splits:
        lost += wager.opening
    if wager.added and rules.bank_blackjack_takes_doubles:
        lost += wager.added
    return "take" if lost else "push", lost, Clause.BANK_BLACKJACK


def _on_insurance(table: Table, rules: Settings, hand: Hand, wager: Wager) -> _Verdict | None:
    if insurance.is_on_the_players_ace(rules):
        cards = insurance.ace_and_its_card(table, hand)
        if len(cards) < 2 or 1 in hand.face_down:
            return None
        wins = cards[1].is_ten
    elif table.stage is _SETTLE or (table.peeked and not table.bank.blackjack):
        wins = table.bank.blackjack
    else:
        return None
    if wins:
        return "pay", at_odds(wager.stake, rules.insurance_pays), Clause.INSURANCE
    return "take", wager.stake, Clause.INSURANCE


def _on_the_jackpot(table: Table, rules: Settings, box: Box) -> _Verdict | None:
    if table.stage is _SETTLE and rules.jackpot and (run := sevens.winning_run(box, rules)):
        return "pay", sevens.prize(table, rules, run), Clause.SEVENS
    return None
