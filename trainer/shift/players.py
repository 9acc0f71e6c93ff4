"""The simulated players, and the shoe. A busy night makes the rare things common."""

from collections.abc import Iterator
from random import Random

from trainer.game import cut
from trainer.game import events as ev
from trainer.game.cards import DECK, DECK_SIZE, Card, parse_card
from trainer.game.conduct import SIGNALS, Signal
from trainer.game.insurance import in_full
from trainer.game.plays import doubles_on
from trainer.game.procedure import objection
from trainer.game.settings import Settings
from trainer.game.table import Hand
from trainer.play.simulated import BACKERS, near_a_limit, some_part_of, some_stake
from trainer.shift.state import Shift

# How often each thing happens: on a quiet night, and on a busy one.
_RATES = {
    "odd bet": (0.05, 0.15),
    "walk away": (0.02, 0.1),
    "come back": (0.25, 0.25),
    "jackpot": (0.25, 0.6),
    "behind": (0.02, 0.35),
    "late bet": (0.03, 0.2),
    "insure": (0.25, 0.8),
    "even money": (0.6, 0.8),
    "surrender": (0.3, 0.6),
    "double for less": (0.2, 0.4),
    "mischief": (0.03, 0.12),
    "signal": (0.4, 0.4),
    "decline the cut": (0.3, 0.5),
    "shallow cut": (0.15, 0.4),
    "telling card": (0.0, 0.45),
}
_WHIMS: tuple[ev.Word | None, ...] = ("stand", "stand", "double", "split", "surrender", None)


def _happens(shift: Shift, rng: Random, what: str) -> bool:
    return rng.random() < _RATES[what][shift.options.busy]


def returning(shift: Shift) -> list[ev.ComeBack]:
    rng = shift.chance()
    return [ev.ComeBack(seat) for seat in shift.table.away if _happens(shift, rng, "come back")]


def bets(shift: Shift, rules: Settings) -> Iterator[tuple[ev.Request, bool]]:
    """Each bet, and whether it is out of the ordinary, so that the dealer must rule on it."""
    rng, table = shift.chance(), shift.table
    stakes = {}
    for seat in sorted(table.seated - set(table.away)):
        stake = some_stake(table.limits, rng)
        if _happens(shift, rng, "odd bet"):
            spoken = rng.random() < 0.2
            yield (
                ev.Bet(seat, stake if spoken else near_a_limit(table.limits, rng), spoken=spoken),
                True,
            )
        elif _happens(shift, rng, "walk away"):
            yield ev.Bet(seat, stake, absent=True), True
        else:
            stakes[seat] = stake
            yield ev.Bet(seat, stake), False
    for seat, stake in stakes.items():
        if rules.jackpot and table.limits.jackpot_stake and _happens(shift, rng, "jackpot"):
            yield ev.BetJackpot(seat, table.limits.jackpot_stake), False
        if _happens(shift, rng, "behind"):
            neighbours = [str(other) for other in stakes if other != seat]
            who = rng.choice([*neighbours, *neighbours, rng.choice(BACKERS)])
            amount = stake if rng.random() < 0.8 else some_stake(table.limits, rng)
            yield ev.BetBehind(seat, who, amount, consent=rng.random() < 0.9), True


def late_bets(shift: Shift) -> list[ev.Request]:
    rng, table = shift.chance(), shift.table
    present = [seat for seat, box in table.boxes.items() if not box.absent]
    if present and _happens(shift, rng, "late bet"):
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
            if tempted and _happens(shift, rng, "even money" if rules.even_money else "mischief"):
                wanted.append(ev.Play(hand.seat, "even-money"))
            elif half and _happens(shift, rng, "insure"):
                amount = half + (table.limits.min or half) * _happens(shift, rng, "odd bet")
                wanted.append(ev.Insure(hand.seat, amount, hand.number, wager.who))
    return wanted


def play(shift: Shift, rules: Settings, hand: Hand) -> tuple[ev.Request, Signal | None]:
    rng, points = shift.chance(), hand.total.points
    wishes: list[ev.Word] = ["stand", "hit"]
    if points <= 11 or (points <= 16 + hand.total.soft and rng.random() < 0.55):
        wishes.reverse()
    if len(hand.cards) == 2 and rng.random() < _urge_to_double(rules, hand):
        wishes.insert(0, "double")
    if rules.surrender != "no" and _looks_lost(shift, hand) and _happens(shift, rng, "surrender"):
        wishes.insert(0, "surrender")
    if len({card.value for card in hand.cards}) == 1 and rng.random() < (
        0.2 if points == 20 else 0.7
    ):
        wishes.insert(0, "split")
    plays = [ev.Play(hand.seat, word, hand.number) for word in wishes]
    if shift.just_refused:
        plays = [each for each in plays if not objection(shift.table, rules, each)] or plays
    elif _happens(shift, rng, "mischief"):
        word = rng.choice(_WHIMS)
        if word is None:
            return ev.Conduct(hand.seat, "touch"), None
        plays = [ev.Play(hand.seat, word, hand.number)]
    elif (
        wishes[0] == "double" and rules.double_for_less and _happens(shift, rng, "double for less")
    ):
        less = some_part_of(hand.wagers[0].opening, shift.table.limits, rng)
        return ev.Play(hand.seat, "double", hand.number, less), None
    signals = [signal for signal, word in SIGNALS.items() if word == plays[0].word]
    return plays[0], rng.choice(signals) if signals and _happens(shift, rng, "signal") else None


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
        if isinstance(by, int) and _happens(shift, rng, "decline the cut"):
            return ev.DeclineCut(by)
        if least > 1 and _happens(shift, rng, "shallow cut"):
            return ev.Cut(by, least - rng.randint(1, 20))
    return ev.Cut(by, rng.randint(max(least, size // 6), max(least, size // 2)))


def card(shift: Shift, rules: Settings, to: ev.Deal | None) -> Card:
    rng = shift.chance()
    if not shift.cards:  # a new shoe, or one that has run out and is made up from the discards
        shift.cards = list(map(str, rng.sample(DECK * rules.decks, rules.decks * DECK_SIZE)))
        for held in map(str, shift.table.cards()):
            if held in shift.cards:  # not one that was laid out by hand, with no suit
                shift.cards.remove(held)
    wanted = _telling_rank(shift, rng, to) if to and _happens(shift, rng, "telling card") else None
    found = (n for n in reversed(range(len(shift.cards))) if shift.cards[n][0] == wanted)
    drawn = parse_card(shift.cards.pop(next(found, -1) if wanted else -1))
    assert drawn
    return drawn


def _telling_rank(shift: Shift, rng: Random, to: ev.Deal) -> str | None:
    """A card that brings on insurance, a split, a double or the sevens."""
    hand = shift.table.hand(to.seat, to.hand)
    if hand is None or len(hand.cards) > 2:
        return None
    if to.seat == ev.BANK:
        return rng.choice("KK6") if hand.cards and hand.cards[0].is_ace else "A"
    if shift.table.boxes[to.seat].hands[0].wager("jackpot") and rng.random() < 0.7:
        return "7"
    if len(hand.cards) != 1:
        return None if hand.cards else "A"
    first = hand.cards[0]
    return rng.choice(
        (first.rank, "K" if first.is_ace else "A" if first.is_ten else str(11 - first.value))
    )
