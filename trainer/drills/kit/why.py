"""The facts that explain a step. The rule itself is in the step's clause."""

from collections.abc import Sequence

from msgspec.structs import replace

from trainer.game import events as ev
from trainer.game.cards import Card, total
from trainer.game.clauses import Clause
from trainer.game.money import Limits
from trainer.game.plays import final_total
from trainer.game.procedure import due
from trainer.game.rulings import Note, Objection
from trainer.game.settings import Settings
from trainer.game.settling import owed
from trainer.game.table import Absence, Hand, Stage, Table

_SUITS = str.maketrans({"c": "♣", "d": "♦", "h": "♥", "s": "♠", "T": "10"})


def spelled(cards: Sequence[Card]) -> str:
    return " ".join(map(str, cards)).translate(_SUITS)


def unseen(chore: ev.Chore) -> ev.Chore:
    """The chore without the cards that it turned out to draw."""
    if isinstance(chore, ev.Burn):
        return ev.Burn(chore.count, chore.to)
    return ev.Deal(chore.seat, chore.hand, chore.down) if isinstance(chore, ev.Deal) else chore


def counted(cards: Sequence[Card]) -> Note:
    count = total(cards)
    code = "total"
    aces = sum(card.is_ace for card in cards)
    if aces and count.bust:
        code = "total-bust"
    elif aces:
        code = "total-ace-low" if not count.soft else "total-soft" if aces == 1 else "total-aces"
    ranks = " + ".join(card.rank.replace("T", "10") for card in cards)
    return Note(code, {"cards": ranks, "total": count.points})


def measured(cards: int, least: int) -> Note:
    if least == 1:
        return Note("no-least-distance")
    code = "short-of" if cards < least else "exactly" if cards == least else "more-than"
    return Note(code, {"cards": cards, "least": least})


def ruled(request: ev.Request, objection: Objection | None) -> Note:
    return Note("refuse-this" if objection else "accept-this", {"request": request})


def why_ruled(
    table: Table, rules: Settings, request: ev.Request, objection: Objection | None
) -> Note:
    if objection:
        return objection.reason
    if isinstance(request, ev.Play) and (hand := table.hand(request.seat, request.hand)):
        return _why_granted(hand, rules, request.word)
    return Note("nothing-forbids-it")


def _why_granted(hand: Hand, rules: Settings, word: ev.Word) -> Note:
    if word == "split":
        return Note("a-pair", {"cards": spelled(hand.cards)})
    if word == "surrender":
        return Note("first-two-cards")
    if word == "even-money":
        return Note("blackjack-against-an-ace")
    count = counted(hand.cards)
    if word == "double" and rules.double_on != "any" and hand.total.points not in rules.double_on:
        return Note("total-ace-as-one", {**count.values, "total": hand.total.low})
    return count


def why_due(table: Table, rules: Settings, chore: ev.Chore) -> Note:
    match chore:
        case ev.Deal(ev.BANK) if _has_nothing_to_draw_for(table, rules):
            return Note("bet-waits-on-a-blackjack")
        case ev.Stop(ev.BANK) if _has_nothing_to_draw_for(table, rules):
            return Note("no-hand-in-play")
        case ev.Deal():
            return _why_this_card(table, chore)
        case ev.Settle():
            return _why_owed(table, rules, chore)
        case ev.Stop(seat):
            hand = table.hand(seat)
            return counted(hand.cards if hand else ())
        case ev.Ride(seat) | ev.Forfeit(seat) | ev.HandBack(seat):
            return _why_these_chips(table, table.away[seat])
        case ev.Burn():
            return Note("no-card-drawn-yet" if table.shoe.fresh else "no-burn-yet")
        case ev.OfferInsurance(seat):
            return Note("players-ace" if seat else "banks-ace")
        case ev.Peek():
            return Note("bank-shows", {"card": spelled(table.bank.cards[:1])})
        case ev.Ask():
            return Note("first-with-a-choice")
        case ev.Reveal(ev.BANK) if table.peeked and table.bank.blackjack:
            return Note("nobody-plays")
        case ev.Reveal(seat):
            return Note("card-is-face-down" if seat else "boxes-have-played")
        case ev.Clear():
            return Note("all-settled")
    return _why_in_the_ritual(table, rules, chore)


def _has_nothing_to_draw_for(table: Table, rules: Settings) -> bool:
    return any(step.clause is Clause.NOTHING_LEFT for step in due(table, rules))


def _why_these_chips(table: Table, absence: Absence) -> Note:
    outcomes, code = absence.outcomes, "chips-after-round"
    if absence.holder_back:
        code = "back-in-time"
    elif "take" in outcomes:
        code = "chips-after-a-loss"
    elif "push" in outcomes:
        code = "chips-after-ties"
    facts = {"round": len(outcomes), "ties": outcomes.count("push"), "chips": absence.chips}
    return Note(code, {**facts, "maximum": table.limits.max})


def _why_in_the_ritual(table: Table, rules: Settings, chore: ev.Chore) -> Note:
    shoe = table.shoe
    match chore:
        case ev.HandOver():
            return Note("cards-on-their-way" if shoe.holder else "cards-not-handed-over")
        case ev.Count():
            return Note("not-counted")
        case ev.Wash():
            return Note("not-washed")
        case ev.Fan():
            return Note("decks-left", {"left": shoe.loose_decks, "decks": shoe.decks})
        case ev.Shuffle():
            done = shoe.packets[-1].shuffles if shoe.packets else 0
            return Note("shuffles-so-far", {"done": done}) if done else Note("not-shuffled")
        case ev.Comb():
            return Note("all-shuffled")
        case ev.OfferCut(int()) if rules.cut_offer == "any-player":
            return Note("seated-and-not-declined")
        case ev.OfferCut(int(seat)):
            return Note("first-seat") if seat == 1 else Note("seats-passed-over", {"seat": seat})
        case ev.OfferCut() | ev.Authorise() if not (shoe.authorised_by or shoe.declined):
            return Note("no-player-cuts")
        case ev.OfferCut() | ev.Authorise():
            return Note("authorised" if shoe.authorised_by else "everyone-declined")
    return Note("cut-is-made")


def _why_this_card(table: Table, deal: ev.Deal) -> Note:
    hand = table.hand(deal.seat, deal.hand)
    assert hand
    if len(hand.cards) >= 2:
        if not hand.wants_card:
            return counted(hand.cards)
        return Note("card-for-a-double" if hand.said == "double" else "asked")
    if table.stage > Stage.DEAL:
        return Note("banks-turn" if hand is table.bank else "hand-has-one-card")
    if hand is table.bank:
        return Note("boxes-have-two" if hand.cards else "boxes-have-one")
    if table.stage is Stage.BETS and not table.burned:
        return Note("no-burn-due", {"seat": deal.seat})
    return Note("next-with-one" if hand.cards else "next-with-none", {"seat": deal.seat})


def _why_settled(table: Table, settle: ev.Settle) -> Note:
    hand, bank = table.hand(settle.seat, settle.hand), table.bank
    wager = hand and hand.wager(settle.wager, settle.who)
    assert hand
    assert wager
    if wager.kind == "jackpot":
        cards = spelled(table.boxes[settle.seat].received[:3])
        return Note("cards-received", {"cards": cards})
    if wager.kind == "insurance":
        decided_by = hand if hand.insurance_offered else bank
        facts = {"stake": wager.stake, "cards": spelled(decided_by.cards[:2])}
        if decided_by.face_down:
            return Note("peek-found-nothing")
        return Note("insured-on-the-bank" if decided_by is bank else "insured-on-the-ace", facts)
    if hand.said == "even-money" and not wager.who:
        return Note("took-even-money", {"stake": wager.stake})
    if hand.said == "surrender" and not bank.blackjack:
        return Note("surrendered", {"stake": wager.stake})
    if hand.blackjack and table.stage is not Stage.SETTLE:
        return Note("blackjack-on", {"stake": wager.stake})
    if hand.total.bust or table.stage is not Stage.SETTLE:
        return counted(hand.cards)
    why = Note("against", {"hand": _shown(hand), "bank": _shown(bank), "stake": wager.stake})
    if bank.blackjack and wager.added:
        return Note("added-to-double", {"why": why, "added": wager.added})
    return Note("added-to-split", {"why": why}) if bank.blackjack and hand.born_of_split else why


def _why_owed(table: Table, rules: Settings, settle: ev.Settle) -> Note:
    """With what the cards do not show: an ace that is held low, or rounding."""
    why = _why_settled(table, settle)
    hand, wager = table.hand(settle.seat, settle.hand), table.wager_of(settle)
    assert hand
    assert wager
    if why.code == "against" and (count := final_total(hand, rules)) != hand.total:
        return Note(why.code, {**why.values, "hand": Note("a-low-ace", {"total": count.points})})
    to_the_cent = owed(replace(table, limits=Limits()), rules, hand, wager)
    amount = to_the_cent and getattr(to_the_cent.chore, "amount", None)
    if amount and amount != settle.amount:
        return Note("rounded", {"why": why, "amount": amount, "chip": table.limits.chip})
    return why


def peeked(table: Table) -> list[Note]:
    """What the dealer has seen of a card that is still face down."""
    if not (table.peeked and table.bank.face_down):
        return []
    return [Note("peek-found-a-blackjack" if table.bank.blackjack else "peek-found-nothing")]


def _shown(hand: Hand) -> Note:
    if hand.blackjack:
        return Note("a-blackjack")
    code = "a-bust" if hand.total.bust else "a-split-total" if hand.split else "a-total"
    return Note(code, {"total": hand.total.points})
