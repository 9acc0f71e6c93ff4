"""The simulated players. The totals here are their habits, and no rules."""

from collections.abc import Iterator
from random import Random

from trainer.game import cut
from trainer.game import events as ev
from trainer.game.conduct import SIGNALS, Signal
from trainer.game.insurance import in_full
from trainer.game.plays import doubles_on
from trainer.game.procedure import objection
from trainer.game.settings import Settings
from trainer.game.table import Hand
from trainer.play.simulated import BACKERS, near_a_limit, some_part_of, some_stake
from trainer.shift.night import happens
from trainer.shift.state import Shift

_WHIMS: tuple[ev.Word | None, ...] = ("stand", "stand", "double", "split", "surrender", None)


def returning(shift: Shift) -> list[ev.ComeBack]:
    rng = shift.chance()
    return [ev.ComeBack(seat) for seat in shift.table.away if happens(shift, rng, "come back")]


def bets(shift: Shift, rules: Settings) -> Iterator[tuple[ev.Request, bool]]:
    """Each bet, and whether it is out of the ordinary, so that the dealer must rule on it."""
    rng, table = shift.chance(), shift.table
    stakes = {}
    for seat in sorted(table.seated - set(table.away)):
        stake = some_stake(table.limits, rng)
        if happens(shift, rng, "odd bet"):
            spoken = rng.random() < 0.2
            yield (
                ev.Bet(seat, stake if spoken else near_a_limit(table.limits, rng), spoken=spoken),
                True,
            )
        elif happens(shift, rng, "walk away"):
            yield ev.Bet(seat, stake, absent=True), True
        else:
            stakes[seat] = stake
            yield ev.Bet(seat, stake), False
    for seat, stake in stakes.items():
        if rules.jackpot and table.limits.jackpot_stake and happens(shift, rng, "jackpot"):
            yield ev.BetJackpot(seat, table.limits.jackpot_stake), False
        if happens(shift, rng, "behind"):
            neighbours = [str(other) for other in stakes if other != seat]
            who = rng.choice([*neighbours, *neighbours, rng.choice(BACKERS)])
            amount = stake if rng.random() < 0.8 else some_stake(table.limits, rng)
            yield ev.BetBehind(seat, who, amount, consent=rng.random() < 0.9), True


def late_bets(shift: Shift) -> list[ev.Request]:
    rng, table = shift.chance(), shift.table
    present = [seat for seat, box in table.boxes.items() if not box.absent]
    if present and happens(shift, rng, "late bet"):
        return [ev.ChangeBet(rng.choice(present), some_stake(table.limits, rng))]
    return []


def insurances(shift: Shift, rules: Settings, offer: ev.OfferInsurance) -> list[ev.Request]:
    rng, table = shift.chance(), shift.table
    wanted: list[ev.Request] = []
    for hand in table.hands():
        offered = offer.seat is None or (hand.seat, hand.number) == (offer.seat, offer.hand)
        if not offered or table.boxes[hand.seat].absent:
            continue
        for wager in hand.unsettled("hand"):
            half = in_full(table, rules, wager.opening)
            tempted = hand.blackjack and not wager.who and offer.seat is None
            if tempted and happens(shift, rng, "even money" if rules.even_money else "mischief"):
                wanted.append(ev.Play(hand.seat, "even-money"))
            elif half and happens(shift, rng, "insure"):
                amount = half + (table.limits.min or half) * happens(shift, rng, "odd bet")
                wanted.append(ev.Insure(hand.seat, amount, hand.number, wager.who))
    return wanted


def play(shift: Shift, rules: Settings, hand: Hand) -> tuple[ev.Request, Signal | None]:
    rng = shift.chance()
    wishes = _wishes(shift, rules, hand, rng)
    plays = [ev.Play(hand.seat, word, hand.number) for word in wishes]
    if shift.just_refused:
        plays = [each for each in plays if not objection(shift.table, rules, each)] or plays
    elif happens(shift, rng, "mischief"):
        word = rng.choice(_WHIMS)
        if word is None:
            return ev.Conduct(hand.seat, "touch"), None
        plays = [ev.Play(hand.seat, word, hand.number)]
    elif wishes[0] == "double" and rules.double_for_less and happens(shift, rng, "double for less"):
        less = some_part_of(hand.wagers[0].opening, shift.table.limits, rng)
        return ev.Play(hand.seat, "double", hand.number, less), None
    signals = [signal for signal, word in SIGNALS.items() if word == plays[0].word]
    return plays[0], rng.choice(signals) if signals and happens(shift, rng, "signal") else None


def _wishes(shift: Shift, rules: Settings, hand: Hand, rng: Random) -> list[ev.Word]:
    """The first is asked for, and the others if it is refused."""
    points = hand.total.points
    wishes: list[ev.Word] = ["stand", "hit"]
    if points <= 11 or (points <= 16 + hand.total.soft and rng.random() < 0.55):
        wishes.reverse()
    if len(hand.cards) == 2 and rng.random() < _urge_to_double(rules, hand):
        wishes.insert(0, "double")
    if rules.surrender != "no" and _looks_lost(shift, hand) and happens(shift, rng, "surrender"):
        wishes.insert(0, "surrender")
    all_alike = len({card.value for card in hand.cards}) == 1
    if all_alike and rng.random() < (0.2 if points == 20 else 0.7):
        wishes.insert(0, "split")
    return wishes


def _urge_to_double(rules: Settings, hand: Hand) -> float:
    if 9 <= hand.total.points <= 11:
        return 0.6 if rules.double_on else 0.15
    return 0.3 if rules.double_on != "any" and doubles_on(hand.cards, rules) else 0


def _looks_lost(shift: Shift, hand: Hand) -> bool:
    stiff = len(hand.cards) == 2 and not hand.total.soft and 14 <= hand.total.points <= 16
    return stiff and any(card.is_ace or card.value >= 7 for card in shift.table.bank.cards[:1])


def cutting(shift: Shift, rules: Settings, by: int | ev.Staff) -> ev.Cut | ev.DeclineCut:
    rng, least, size = shift.chance(), cut.least_depth(rules), shift.table.shoe.size
    if not shift.just_refused:
        if isinstance(by, int) and happens(shift, rng, "decline the cut"):
            return ev.DeclineCut(by)
        if least > 1 and happens(shift, rng, "shallow cut"):
            return ev.Cut(by, least - rng.randint(1, 20))
    return ev.Cut(by, rng.randint(max(least, size // 6), max(least, size // 2)))
