"""The same stacked rounds through an engine that others wrote, under its rules."""

from collections import Counter
from decimal import Decimal
from random import Random

import blackjack21
import pytest
from blackjack21.deck import Card as TheirCard
from msgspec.structs import replace

from trainer.files.rulebooks import shipped
from trainer.game.cards import DECK
from trainer.game.settings import Settings
from trainer.play.referee import referee
from trainer.play.situation import Asked, ScriptedBox, ScriptedRound, Situation

ROUNDS = 2000
THEIR_RULES = Settings(
    burn_cards=0,
    peek="ace-or-ten",
    split_order="second-cards-first",
    most_hands="no-limit",
    split_aces_one_card=True,
    resplit_aces=False,
    surrender="late",
    bank_always_draws=True,
)
PAYS = {
    "BLACKJACK": Decimal("1.5"),
    "PLAYER_WIN": 1,
    "DEALER_BUST": 1,
    "PUSH": 0,
    "SURRENDER": Decimal("-0.5"),
    "PLAYER_BUST": -1,
    "DEALER_WIN": -1,
}
WORD_WEIGHTS = {"hit": 4, "stand": 4, "double": 2, "split": 20, "surrender": 1}


class Stacked(list):
    def draw_card(self):
        card = self.pop(0)
        return TheirCard(card.suit, card.rank, 11 if card.is_ace else card.value)


def names(their_cards):
    return [card.rank + card.suit for card in their_cards]


def play_theirs(random, shoe, bets, soft_17):
    """Their finished table, and the words that each seat said."""
    table = blackjack21.Table(bets.items(), Stacked(shoe), hit_soft_17=soft_17)
    words = {seat: [] for seat in bets}
    table.start_game()
    while table.current_hand:
        allowed = sorted(action.value for action in table.available_actions())
        (word,) = random.choices(allowed, [WORD_WEIGHTS[each] for each in allowed])
        words[table.current_player.name].append(Asked(word))
        getattr(table, "double_down" if word == "double" else word)()
    return table, words


@pytest.mark.parametrize("soft_17", [False, True])
def test_both_engines_deal_the_same_cards_and_move_the_same_money(soft_17):
    random, seen = Random(int(soft_17)), Counter()
    rules = replace(THEIR_RULES, bank_draws_soft_17=soft_17)
    book = replace(shipped("european"), settings=rules)
    for _ in range(ROUNDS):
        shoe = random.sample(DECK * 6, 80)
        bets = {seat: random.randint(5, 200) for seat in sorted(random.sample(range(1, 8), 3))}
        theirs, words = play_theirs(random, shoe, bets, soft_17)
        boxes = tuple(ScriptedBox(seat, Decimal(bets[seat]), tuple(words[seat])) for seat in bets)
        (ours,) = referee(Situation(book, book.limits, tuple(shoe), (ScriptedRound(boxes),)))

        assert list(map(str, ours.bank)) == names(theirs.dealer.hand)
        for player in theirs:
            box = ours.boxes[player.name]
            assert [list(map(str, hand)) for hand in box.hands] == list(map(names, player.hands))
            assert box.net == sum(hand.bet * PAYS[hand.result.value] for hand in player.hands)
            assert box.refused == []
            seen.update(hand.result.value for hand in player.hands)
            seen.update(asked.word for asked in words[player.name])
    assert min(seen[kind] for kind in (*PAYS, *WORD_WEIGHTS)) > 100
