"""A drill's questions over the first seeds, and what must hold of any table that is shown."""

from collections import Counter

from trainer.drills import DRILLS
from trainer.files.rulebooks import shipped


def episodes(skill, house="progressive", sittings=60):
    book = shipped(house) if isinstance(house, str) else house
    return [e for seed in range(sittings) for e in DRILLS[skill].sitting(book, seed, {})]


def questions(*args, **options):
    return [question for episode in episodes(*args, **options) for question in episode]


def assert_possible(scene, book):
    hands = [hand for seat in scene.seats for hand in seat.hands]
    cards = Counter(
        filter(None, [*scene.bank, scene.stray_card, *(c for h in hands for c in h.cards)])
    )
    assert max(cards.values(), default=0) <= book.settings.decks
    asked_for = [seat.says.amount for seat in scene.seats if seat.says and seat.says.amount]
    staked = [bet.stake for hand in hands for bet in hand.bets]
    assert all(amount > 0 and not amount % book.limits.chip for amount in asked_for + staked)
    opening = [h.bets[0].stake for h in hands if h.bets and h.said != "double"]
    assert all(book.limits.min <= stake <= book.limits.max for stake in opening)
