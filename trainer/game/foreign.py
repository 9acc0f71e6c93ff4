"""What on a table could not have come about under these rules. A question about it is moot."""

from collections.abc import Iterator

from trainer.game import bank, dealing, plays
from trainer.game import events as ev
from trainer.game.cards import total
from trainer.game.procedure import due, objection
from trainer.game.settings import Settings
from trainer.game.table import Box, Hand, Ritual, Shoe, Stage, Table


def on_the_table(table: Table, rules: Settings) -> Iterator[str]:
    if max((*table.seated, *table.boxes, *table.away), default=0) > rules.seats:
        yield "seat"
    if table.away and not rules.absent_player:
        yield "absent"
    if table.shoe.declined and table.shoe.ritual < Ritual.MARKER and rules.cut_offer == "nobody":
        yield "cut"
    for box in table.boxes.values():
        yield from _in_the_box(table, rules, box)
    if table.bank.cards[1:]:
        yield from _in_the_banks_hand(table, rules)


def _in_the_box(table: Table, rules: Settings, box: Box) -> Iterator[str]:
    if box.hands[1:] and not _could_be_split(box, rules):
        yield "split"
    for hand in box.hands:
        if hand.said == "double" and not _could_be_doubled(hand, rules):
            yield "double"
        if hand.said == "surrender" and rules.surrender == "no":
            yield "surrender"
        if hand.said == "even-money" and not rules.even_money:
            yield "even-money"
        for wager in hand.wagers[1:]:
            if wager.who and not rules.behind:
                yield "behind"
            if wager.kind == "jackpot" and not rules.jackpot:
                yield "jackpot"
            kind = "bank-blackjack" if table.bank.insurance_offered else "player-ace"
            if wager.kind == "insurance" and rules.insurance != kind:
                yield "insurance"


def _could_be_split(box: Box, rules: Settings) -> bool:
    ranks = {card.rank for hand in box.hands for card in hand.cards[:1]}
    if ranks == {"A"} and box.hands[2:] and not rules.resplit_aces:
        return False
    if ranks == {"A"} and rules.split_aces_one_card and any(h.cards[2:] for h in box.hands):
        return False
    within = rules.most_hands == "no-limit" or len(box.hands) <= rules.most_hands
    return within and (len(ranks) == 1 or rules.split_by == "value")


def _could_be_doubled(hand: Hand, rules: Settings) -> bool:
    if (hand.split and not rules.double_after_split) or (
        hand.face_down and not rules.double_card_down
    ):
        return False
    for_less = hand.wagers[0].added < hand.wagers[0].opening
    return plays.doubles_on(hand.cards[:2], rules) and (rules.double_for_less or not for_less)


def _in_the_banks_hand(table: Table, rules: Settings) -> Iterator[str]:
    hand = table.bank
    if hand.cards[2:] and not bank.draws_on(total(hand.cards[:-1]), rules):
        yield "bank-drew"
    stood = table.stage is Stage.SETTLE and hand.total.points > rules.bank_draws_to
    if stood and bank.draws_on(hand.total, rules) and any(map(bank.in_play, table.hands())):
        yield "bank-stood"
    peeks = dealing.peeks_under(hand.cards[0], rules)
    if table.peeked and not peeks and table.stage < Stage.SETTLE:
        if hand.blackjack or any(each.unsettled("insurance") for each in table.hands()):
            yield "peeked"
    elif peeks and hand.blackjack and not table.peeked:
        yield from ("not-peeked" for box in table.boxes.values() if box.received[2:])


def in_the_request(table: Table, rules: Settings, request: ev.Request) -> Iterator[str]:
    """A request that would be refused only because this house does things in another order."""
    refusal = objection(table, rules, request)
    if refusal is None:
        return
    if getattr(request, "seat", 0) > rules.seats:
        yield "seat"
    if refusal.reason.code in ("out-of-turn", "not-due"):
        yield "out-of-turn"
    if isinstance(request, ev.Play) and rules.split_order == "second-cards-first":
        yield from ("out-of-turn" for hand in table.hands() if len(hand.cards) < 2)
    if refusal.reason.code in ("insurance-not-open", "even-money-not-open"):
        yield from before_insurance(table, rules)


def before_insurance(table: Table, rules: Settings) -> Iterator[str]:
    """Insurance would open, but for a hole card that the table's own house does not deal."""
    hole_card_is_due = any(step.chore == ev.Deal(ev.BANK, down=True) for step in due(table, rules))
    if hole_card_is_due and table.bank.cards[0].is_ace and rules.insurance == "bank-blackjack":
        yield "no-hole-card"


def in_the_next_step(table: Table, rules: Settings) -> Iterator[str]:
    """What matters only to the step that is due: work half done in another house's way."""
    steps = due(table, rules)
    chore = steps[0].chore if steps else None
    if table.shoe.ritual <= Ritual.SHUFFLE and not _could_be_made_up(table.shoe, rules):
        yield "shuffle"
    if isinstance(chore, ev.Burn) and table.burned:
        yield "burn"
    if chore == ev.Reveal(ev.BANK) and not rules.hole_card:
        yield "hole-card"
    banks_turn = chore in (ev.Deal(ev.BANK), ev.Stop(ev.BANK))
    if banks_turn and len(table.bank.cards) == 1 and rules.hole_card:
        yield "no-hole-card"


def _could_be_made_up(shoe: Shoe, rules: Settings) -> bool:
    if shoe.holder == "floor-chief" and not rules.handover:
        return False
    left = shoe.decks or 0
    for packet in shoe.packets:
        if packet.decks != min(rules.fan_decks or left, left):
            return False
        left -= packet.decks
        if rules.shuffles != "any":
            short = packet.shuffles < rules.shuffles and packet is not shoe.packets[-1]
            if short or packet.shuffles > rules.shuffles:
                return False
    return True
