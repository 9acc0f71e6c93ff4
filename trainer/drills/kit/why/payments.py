"""Why a wager is paid, taken or left, and the sum that gives the amount."""

from collections.abc import Iterator
from decimal import Decimal

from msgspec.structs import replace

from trainer.drills.kit.why.cards import counted, spelled
from trainer.game import events as ev
from trainer.game import insurance, sevens
from trainer.game.clauses import Clause
from trainer.game.money import Limits
from trainer.game.plays import final_total
from trainer.game.rulings import Note
from trainer.game.settings import Settings
from trainer.game.settling import owed
from trainer.game.table import Box, Hand, Stage, Table, Wager


def why_owed(table: Table, rules: Settings, settle: ev.Settle) -> Note:
    hand, wager = table.hand(settle.seat, settle.hand), table.wager_of(settle)
    assert hand
    assert wager
    if wager.kind == "jackpot":
        why = _received(table.boxes[settle.seat])
    elif wager.kind == "insurance":
        why = _what_was_insured(table, rules, hand, wager, settle)
    else:
        why = _how_the_hand_ended(table, rules, hand, wager, settle)
    return why.then(*_arithmetic(table, rules, hand, wager, settle))


def why_no_prize(box: Box, rules: Settings) -> Note:
    """Found by asking which more generous house would pay."""
    even_on_a_bust = replace(rules, sevens_on_bust=True)
    if sevens.winning_run(box, even_on_a_bust):
        code = "no-prize-on-a-bust"
    elif sevens.winning_run(box, replace(even_on_a_bust, sevens_start="anywhere")):
        code = "run-starts-late"
    else:
        code = "no-run-of-sevens"
    return _received(box).then(Note(code))


def _received(box: Box) -> Note:
    cards = spelled(sevens.cards_that_count(box))
    return Note("cards-received", {"seat": box.seat, "cards": cards})


def _what_was_insured(
    table: Table, rules: Settings, hand: Hand, wager: Wager, settle: ev.Settle
) -> Note:
    if insurance.is_on_the_players_ace(rules):
        whose, cards = "ace", insurance.ace_and_its_card(table, hand)
    elif table.peeked and table.bank.face_down and settle.outcome != "pay":
        return Note("insurance-loses-on-the-peek", {"stake": wager.stake})
    else:
        whose, cards = "bank", table.bank.cards[:2]
    facts = {"stake": wager.stake, "cards": spelled(cards)}
    return Note(f"insurance-on-the-{whose}-{'wins' if settle.outcome == 'pay' else 'loses'}", facts)


def _how_the_hand_ended(
    table: Table, rules: Settings, hand: Hand, wager: Wager, settle: ev.Settle
) -> Note:
    bank, stake = table.bank, dict[str, object](stake=wager.stake)
    if hand.said == "even-money" and not wager.who:
        return Note("took-even-money", stake)
    if hand.said == "surrender" and not bank.blackjack:
        return Note("surrendered", stake)
    if hand.blackjack and table.stage is not Stage.SETTLE:
        return Note("blackjack-on", stake)
    if hand.total.bust or table.stage is not Stage.SETTLE:
        return counted(hand.cards)
    shown, count = _shown(hand), final_total(hand, rules)
    if count != hand.total:
        shown = Note("a-low-ace", {"total": count.points})
    why = Note("against", {"hand": shown, "bank": _shown(bank)})
    if bank.blackjack and wager.added:
        code = "added-to-both" if hand.born_of_split else "added-to-double"
        return why.then(Note(code, {**stake, "added": wager.added}))
    if bank.blackjack and hand.born_of_split:
        return why.then(Note("added-to-split", stake))
    return why if settle.outcome == "push" else why.then(Note("the-stake", stake))


def _shown(hand: Hand) -> Note:
    if hand.blackjack:
        return Note("a-blackjack")
    code = "a-bust" if hand.total.bust else "a-split-total" if hand.split else "a-total"
    return Note(code, {"total": hand.total.points})


def _arithmetic(
    table: Table, rules: Settings, hand: Hand, wager: Wager, settle: ev.Settle
) -> Iterator[Note]:
    """From what the engine would settle if chips could make any amount."""
    stage = Stage.SETTLE if settle.outcome == "pay" else table.stage  # it may be paid early
    step = owed(replace(table, limits=Limits(), stage=stage), rules, hand, wager)
    if not (step and isinstance(step.chore, ev.Settle) and (amount := step.chore.amount)):
        return
    odds = {Clause.BLACKJACK: rules.blackjack_pays, Clause.INSURANCE: rules.insurance_pays}
    if step.clause is Clause.SEVENS:
        yield from _prize(table, rules, table.boxes[hand.seat], amount)
    elif step.clause is Clause.SURRENDER:
        yield Note("loses-half", {"amount": amount})
    elif step.clause in odds and settle.outcome == "pay":
        yield _at_odds(wager.stake, odds[step.clause], amount)
    if amount != settle.amount:
        yield Note("rounded", {"amount": settle.amount, "chip": table.limits.chip})


def _at_odds(stake: Decimal, odds: str, amount: Decimal) -> Note:
    wins, against = odds.split(":")
    facts = {"odds": odds, "stake": stake, "wins": wins, "against": against, "amount": amount}
    return Note("at-whole-odds" if against == "1" else "at-odds", facts)


def _prize(table: Table, rules: Settings, box: Box, amount: Decimal) -> Iterator[Note]:
    run = sevens.winning_run(box, rules)
    yield Note(f"{len(run)}-{'suited' if sevens.are_suited(run) else 'mixed'}-sevens")
    if sevens.draws_on_the_pool(box):
        share = {"percent": sevens.line(rules, run), "pool": table.pool, "amount": amount}
        yield Note("the-whole-pool" if amount == table.pool else "share-of-the-pool", {**share})
    else:
        yield Note("fixed-prize", {"amount": amount})
