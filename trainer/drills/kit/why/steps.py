"""Why a step of the dealer's is the one that is due."""

from trainer.drills.kit.why.cards import counted, peeked, spelled
from trainer.drills.kit.why.payments import why_owed
from trainer.game import absent, cut, dealing
from trainer.game import events as ev
from trainer.game.cards import HIGHEST_SOFT_DRAW
from trainer.game.clauses import Clause
from trainer.game.procedure import due
from trainer.game.rulings import Note
from trainer.game.settings import Settings
from trainer.game.settling import may_be_settled, owed
from trainer.game.table import Absence, Hand, Stage, Table


def why_instead(table: Table, rules: Settings, done: ev.Chore, why: Note) -> Note:
    """For a burn, or a settlement at another box, in place of the step that was due."""
    if not isinstance(done, ev.Settle):
        return why if why.code == "no-burn-due" else Note("no-burn-now").then(why)
    too_soon = table.stage < Stage.SETTLE and not _is_decided(table, rules, done)
    return Note("not-decided-yet" if too_soon else "this-box-first").then(why)


def _is_decided(table: Table, rules: Settings, done: ev.Settle) -> bool:
    hand, wager = table.hand(done.seat, done.hand), table.wager_of(done)
    early = (step.chore for step in may_be_settled(table, rules))
    return bool(hand and wager and owed(table, rules, hand, wager)) or any(
        isinstance(chore, ev.Settle) and table.wager_of(chore) is wager for chore in early
    )


def why_due(table: Table, rules: Settings, chore: ev.Chore) -> Note:
    match chore:
        case ev.Deal(ev.BANK) if _has_nothing_to_draw_for(table, rules):
            return Note("bet-waits-on-a-blackjack")
        case ev.Stop(ev.BANK) if _has_nothing_to_draw_for(table, rules):
            return Note("no-hand-in-play")
        case ev.Deal():
            return _why_this_card(table, rules, chore)
        case ev.Settle():
            return why_owed(table, rules, chore)
        case ev.Stop(seat):
            hand = table.hand(seat)
            assert hand
            return _why_it_draws_or_stands(hand, rules, draws=False)
        case ev.Ride(seat) | ev.Forfeit(seat) | ev.HandBack(seat):
            return _why_these_chips(table, rules, table.away[seat])
        case ev.Burn():
            return Note("no-card-drawn-yet" if table.shoe.fresh else "no-burn-yet")
        case ev.OfferInsurance(seat):
            return Note("players-ace" if seat else "banks-ace")
        case ev.Peek():
            shown = table.bank.cards[0]
            code = "peeks-under" if dealing.peeks_under(shown, rules) else "no-peek-under"
            return Note(code, {"card": spelled([shown])})
        case ev.Ask() if peeked(table) and not any(hand.said for hand in table.hands()):
            return Note("peek-found-nothing").then(Note("first-with-a-choice"))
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


def _why_it_draws_or_stands(hand: Hand, rules: Settings, draws: bool) -> Note:
    """For a hand that is played by rule: the bank's, or an absent holder's."""
    count, why = hand.total, counted(hand.cards)
    if count.bust:
        return why
    whose = "bank" if hand.seat == ev.BANK else "absent"
    most = rules.bank_draws_to if hand.seat == ev.BANK else rules.absent_draws_to
    if draws:
        code = "draws-low" if count.points <= most else "draws-soft"
    else:
        code = "stands-soft" if count.soft and count.points <= HIGHEST_SOFT_DRAW else "stands-high"
    return why.then(Note(f"{whose}-{code}", {"most": most, "total": count.points}))


def _why_these_chips(table: Table, rules: Settings, absence: Absence) -> Note:
    if not rules.absent_player:
        return Note("no-absent-players")
    outcomes, maximum = absence.outcomes, table.limits.max
    facts = {"round": len(outcomes), "chips": absence.chips, "maximum": maximum}
    if absence.holder_back and rules.absent_return == "has-the-chips":
        return Note("back-in-time", facts)
    if "take" in outcomes:
        return Note("chips-after-a-loss", facts)
    rounds = {"round": absent.rounds_counted(absence, rules), "rounds": rules.absent_rounds}
    code = "rounds-away"
    if "push" in outcomes:
        code = "rounds-with-ties" if rules.absent_tie_counts else "rounds-without-ties"
    why = Note(code, dict(rounds))
    if maximum is None:
        return why
    return why.then(Note("chips-over" if absence.chips > maximum else "chips-within", facts))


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
            if not done:
                return Note("not-shuffled")
            code = "may-shuffle-again" if rules.shuffles == "any" else "shuffles-so-far"
            return Note(code, {"done": done, "needed": rules.shuffles})
        case ev.Comb():
            return Note("all-shuffled")
        case ev.OfferCut(int()) if rules.cut_offer == "any-player":
            return Note("seated-and-not-declined")
        case ev.OfferCut(int(seat)):
            return Note("first-seat") if seat == 1 else Note("seats-passed-over", {"seat": seat})
        case ev.OfferCut() if shoe.authorised_by:
            return Note("authorised")
        case ev.OfferCut() | ev.Authorise():
            return Note("everyone-declined" if shoe.declined else "no-player-cuts")
        case ev.PlaceMarker() if (least := cut.least_distance(rules)) > 1:
            return Note("marker-from", {"least": least})
        case ev.PlaceMarker():
            return Note("marker-anywhere")
    return Note("marker-is-out" if shoe.marker_is_out else "no-decks")


def _why_this_card(table: Table, rules: Settings, deal: ev.Deal) -> Note:
    hand = table.hand(deal.seat, deal.hand)
    assert hand
    if len(hand.cards) >= 2:
        if not hand.wants_card:
            return _why_it_draws_or_stands(hand, rules, draws=True)
        return Note("card-for-a-double" if hand.said == "double" else "asked")
    if table.stage > Stage.DEAL:
        return Note("banks-turn" if hand is table.bank else "hand-has-one-card")
    if hand is table.bank:
        return Note("boxes-have-two" if hand.cards else "boxes-have-one")
    if table.stage is Stage.BETS and not table.burned:
        return Note("no-burn-due", {"seat": deal.seat})
    return Note("next-with-one" if hand.cards else "next-with-none", {"seat": deal.seat})
