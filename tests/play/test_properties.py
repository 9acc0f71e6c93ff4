"""What holds in every round, in the shipped houses and in random ones."""

from collections import Counter, defaultdict
from copy import deepcopy
from fractions import Fraction
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from tests.play import reckoning
from tests.play.random_tables import RandomTable, random_settings
from tests.tables import HOUSE_RULES
from trainer.files.clause_wording import clause_texts
from trainer.files.toml import Section
from trainer.game import events as ev
from trainer.game.effects import ImpossibleEventError, apply
from trainer.game.procedure import due, objection
from trainer.play.dealer import work
from trainer.words.events import describe
from trainer.words.language import language
from trainer.words.reasons import reason

MOST_MOMENTS = 2000
ENGLISH = language("en")


@pytest.fixture(params=[*HOUSE_RULES, "random houses"])
def worlds(request):
    random = Random(request.node.name)
    shipped = HOUSE_RULES.get(request.param)
    count = 60 if shipped else 400
    return [RandomTable(shipped or random_settings(random), random) for _ in range(count)]


@cache
def clauses_of(rules):
    return clause_texts(rules, Section(Path(), (), {}))


def moments_of(world, rounds=5):
    for _ in range(rounds):
        yield from islice(world.a_round(), MOST_MOMENTS)
        assert not world.table.boxes, "the round did not end"


def finished_rounds(world):
    """Each round's accepted events and opening pool, while its cards are still on the table."""
    events, pool = [], None
    for moment in moments_of(world):
        if not moment.refusal:
            events.append(moment.event)
        if not world.table.bank.cards:
            pool = world.table.pool
        if isinstance(moment.event, ev.Clear):
            yield events, pool
            events = []


def test_every_card_that_leaves_the_shoe_is_burned_or_lies_face_up_in_one_hand(worlds):
    for world in worlds:
        drawn_before = burned = 0
        for moment in moments_of(world):
            if isinstance(moment.event, ev.NewShoe):
                drawn_before = burned = 0
            elif isinstance(moment.event, ev.Burn):
                burned += moment.event.count
            elif isinstance(moment.event, ev.Clear):
                hands = [world.table.bank, *world.table.hands()]
                held = [card for hand in hands for card in hand.cards]
                assert Counter(held) == Counter(world.drawn[-len(held) :])
                assert not any(hand.face_down for hand in hands)
                drawn_before += len(held)
                assert world.table.shoe.drawn == drawn_before + burned


def test_the_money_that_the_dealer_moves_is_what_an_independent_reckoning_gives(worlds):
    for world in worlds:
        for events, pool in finished_rounds(world):
            moved = Counter()
            for event in events:
                if isinstance(event, ev.Settle):
                    sign = -1 if event.outcome == "take" else 1
                    moved[event.seat, event.who] += sign * Fraction(event.amount)
                elif isinstance(event, ev.BetJackpot):
                    moved[event.seat, None] -= Fraction(event.amount)
            assert moved == reckoning.gains(world.rules, world.table, events, pool)
            for (seat, who), gain in moved.items():
                assert world.table.boxes[seat].net(who) == gain


def test_no_chip_of_an_absent_player_is_lost_or_made_up(worlds):
    for world in worlds:
        chips = defaultdict(int)
        for moment in moments_of(world, rounds=8):
            match None if moment.refusal else moment.event:
                case ev.Bet(seat, amount, absent):
                    assert chips[seat] == 0
                    chips[seat] = amount * absent
                case ev.Settle(seat, outcome, amount, wager="hand") if chips[seat]:
                    chips[seat] += -amount if outcome == "take" else amount
                case ev.Ride(seat, amount):
                    assert amount == min(chips[seat], world.table.limits.max)
                case ev.Forfeit(seat, amount) | ev.HandBack(seat, amount):
                    assert amount == chips.pop(seat)
        assert {seat for seat in chips if chips[seat]} == set(world.table.away)


def test_what_is_due_meets_no_objection_and_every_ruling_has_its_clause_and_sentence(worlds):
    for world in worlds:
        table, rules = world.table, world.rules
        for moment in moments_of(world, rounds=3):
            for step in due(table, rules):
                assert objection(table, rules, step.chore) is None
                assert step.clause in clauses_of(rules)
            assert moment.clause in clauses_of(rules)
            assert describe(ENGLISH, moment.event).endswith(".")
            if moment.refusal:
                assert reason(ENGLISH, moment.refusal).endswith(".")


def test_a_round_still_ends_after_any_step_taken_out_of_its_place(worlds):
    mistakes = 0
    for world in worlds:
        random, rules, seen, snapshots = world.random, world.rules, [], []
        for moment in moments_of(world, rounds=2):
            seen.append(moment.event)
            if world.table.boxes and random.random() < 0.2:
                snapshots.append(deepcopy(world.table))
        for table in snapshots:
            event = random.choice(seen)
            if isinstance(event, ev.Deal):
                event = replace(event, down=random.random() < 0.2)
            if not (refusal := objection(table, rules, event)):
                continue
            assert refusal.clause in clauses_of(rules)
            try:
                apply(table, event)
            except ImpossibleEventError:
                continue
            mistakes += 1
            world.table = table
            for moment in islice(work(table, rules, world), MOST_MOMENTS):
                assert moment.clause in clauses_of(rules)
            assert not table.boxes, f"the round did not end after {event}"
    assert mistakes > len(worlds)
