"""Irregularities, and what may follow a supervisor's ruling without being a new finding."""

from trainer.audit.case import Case
from trainer.audit.findings import Code, Finding
from trainer.audit.rows import CUTTING, MAKING_UP, MISHAPS, Row
from trainer.game import events as ev
from trainer.game import shoe
from trainer.game.cards import total
from trainer.game.clauses import Clause
from trainer.game.effects import apply
from trainer.game.irregularities import Mishap, remedy
from trainer.game.settings import Settings
from trainer.game.table import Hand, Stage, Table
from trainer.play.cost import gain

_REMEDIES = frozenset(("burn", "dead", "shoe", "ruling", *MAKING_UP, *CUTTING))
_MONEY = (Code.WRONG_PAYMENT, Code.SETTLED_TWICE, Code.SETTLED_EARLY, Code.NO_SUCH_WAGER)


def mishap(case: Case, row: Row) -> None:
    case.now.mishap = kind = MISHAPS[row.action]
    if kind in ("unseen_card", "seen_card"):
        case.report(Code.CARD_DRAWN_IN_ERROR, remedy(case.rules, kind)[1])


def ruling(case: Case, row: Row) -> None:
    now = case.now
    now.ruled = now.mending = True
    _take_back(case)
    # A bet or request that should have been refused may be let stand, cut down or undone.
    for each in now.findings:
        if each.code in (Code.BET_ACCEPTED, Code.REQUEST_ACCEPTED) and each.seat:
            now.excused.add(each.seat)


def follow(case: Case, row: Row) -> None:
    """Hears each row that follows a mishap or a ruling, before it is audited."""
    now = case.now
    if now.mishap and row.action != "ruling":
        if now.mending:
            _check_the_remedy(case, now.mishap, row)
        else:
            case.report(Code.NO_RULING, Clause.STOP_AND_CALL)
            now.mending = True
        now.mishap = None
    now.mending = now.mending and row.action in _REMEDIES


def _check_the_remedy(case: Case, kind: Mishap, row: Row) -> None:
    def verdict(rules: Settings) -> bool:
        ordered = remedy(rules, kind)[0]
        if ordered in ("burn", "next-card"):
            return (row.action == "burn") == (ordered == "burn")
        return ordered != "reshuffle" or row.action in ("shoe", *MAKING_UP)

    if not verdict(case.rules):
        case.report(Code.WRONG_REMEDY, remedy(case.rules, kind)[1], verdict=verdict)
    if kind == "shoe_runs_out":
        case.state.seen.clear()


def _take_back(case: Case) -> None:
    """The hand stands as it was. Its stray cards may be burned, or be dealt again."""
    table, now, stray = case.table, case.now, case.now.stray
    if stray is None:
        return
    now.stray = None
    if hand := table.hand(stray.seat, stray.hand):
        now.set_aside += [
            ev.Deal(hand.seat, hand.number, card=c) for c in hand.cards[stray.keeps :]
        ]
        if box := table.boxes.get(stray.seat):
            for card in hand.cards[stray.keeps :]:
                del box.received[-1 - box.received[::-1].index(card)]
        del hand.cards[stray.keeps :]
        hand.total = total(hand.cards)
        hand.face_down &= set(range(stray.keeps))
    for each in now.set_aside:
        table.shoe.drawn -= 1
        if each.card:
            shoe.tally(case.state.seen, each.card, -1)


def explains_a_burn(case: Case, done: ev.Burn) -> bool:
    now = case.now
    if now.stray and not now.mending:
        case.report(Code.NO_RULING, Clause.STOP_AND_CALL, None, done, rests_on=())
        _take_back(case)
    if now.set_aside:
        now.set_aside.pop()
        return True
    return now.mending


def lets_the_card_stand(case: Case, done: ev.Settle) -> bool:
    """A player's stray card that was neither burned nor dealt again has stayed in the hand."""
    table, now = case.table, case.now
    for each in now.set_aside:
        again = any(each.card in hand.cards[2:] for hand in (table.bank, *table.hands()))
        if (each.seat, each.hand) == (done.seat, done.hand) and not again:
            now.set_aside.remove(each)
            apply(table, each)
            return True
    return False


def dead(case: Case, row: Row) -> None:
    assert row.seat
    if not case.now.ruled:
        case.report(Code.NO_RULING, Clause.STOP_AND_CALL, seat=row.seat)
    _kill(case, row.seat)


def _kill(case: Case, seat: int) -> None:
    table = case.table
    table.boxes.pop(seat, None)
    if table.away.pop(seat, None):
        case.state.unsure.add(seat)
    table.latest = None
    case.now.dead.add(seat)
    case.now.overdue = [each for each in case.now.overdue if each.settle.seat != seat]


def kills_a_short_box(case: Case) -> bool:
    """After a ruling, a box that play goes on without is dead."""
    short = next((box for box in case.table.boxes.values() if len(box.received) < 2), None)
    if not (short and case.now.ruled and case.now.findings):
        return False
    _kill(case, short.seat)
    return True


def lets_the_hand_go(case: Case, hand: Hand) -> bool:
    """The ruling has undone a request, and the log cannot say how. The box is no longer judged."""
    if hand.seat not in case.now.excused:
        return False
    _kill(case, hand.seat)
    case.table.stage = max(case.table.stage, Stage.PLAY)
    return True


def explains_a_settlement(case: Case, done: ev.Settle) -> bool:
    table, now = case.table, case.now
    if done.seat in now.dead and done.outcome == "push":
        return True
    if not now.ruled:
        return False
    if table.stage is Stage.BETS:  # the last round's payment, put right
        return True
    wager, box = table.wager_of(done), table.boxes.get(done.seat)
    if (wrong := case.found(*_MONEY, seat=done.seat)) and (wager is None or wager.outcome):
        _put_right(case, wrong, done)
        return True
    faulted = case.found(seat=done.seat) or (box and len(box.received) < 2)
    if box and faulted and done.outcome == "push" and table.stage < Stage.BANK:
        _kill(case, done.seat)
        return True
    return False


def _put_right(case: Case, wrong: Finding, done: ev.Settle) -> None:
    """By the difference, or by the whole settlement written again."""
    if done == wrong.due or gain(done) == -wrong.cost:
        case.amend(wrong, put_right=True)
    case.state.unsure |= case.table.away.keys() & {done.seat}


def play_has_begun(table: Table) -> bool:
    return any(hand.said not in (None, "even-money") for hand in table.hands())
