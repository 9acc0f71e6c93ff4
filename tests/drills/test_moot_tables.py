"""Whatever a setting can forbid, `game/foreign.py` sees on the table, or it is listed here."""

from random import Random

from msgspec.structs import replace

from tests.audit.tables import Casino
from tests.play.random_houses import random_book
from trainer.game import events as ev
from trainer.game import foreign
from trainer.game.assumptions import rests_on
from trainer.game.effects import apply
from trainer.game.procedure import objection
from trainer.game.settings import NAMES, contradictions, listed_values

# What these forbid is played and settled alike in any house, so a question about it is still fair.
LEAVE_A_FAIR_TABLE = {
    *("spoken_bets", "behind_amount", "behind_counts_holder", "behind_maximum"),
    *("behind_most_bets", "behind_own_box", "insurance_amount", "odd_amounts", "card_on_21"),
}
ONLY_THE_MOMENT = ("out-of-turn", "insurance-not-open", "even-money-not-open")


def leaves_chips_or_cards(event):
    leaves_nothing = isinstance(event, ev.Cut | ev.Conduct | ev.ComeBack)
    stands = isinstance(event, ev.Play) and event.word == "stand"
    return isinstance(event, ev.Request) and not (leaves_nothing or stands)


def forbidding(book, table, request):
    """Each house that differs in one setting, and refuses it for more than its moment."""
    for name in rests_on(book, lambda rules: objection(table, rules, request) is None):
        for value in listed_values(name):
            rules = replace(book.settings, **{name: value})
            refusal = objection(table, rules, request)
            possible = not any(contradictions(rules))
            if possible and refusal and refusal.reason.code not in ONLY_THE_MOMENT:
                yield name, rules


def test_a_request_that_a_setting_forbids_leaves_a_table_that_is_known_to_be_foreign():
    forbade, unseen = set(), set()
    for seed in range(600):
        rng = Random(seed)
        book = replace(random_book(rng), basis=dict.fromkeys(NAMES, "assumed"))
        table, events = Casino(book, rng).a_round()
        houses = []
        for event in events[:-1]:  # all but the clearing
            if leaves_chips_or_cards(event):
                houses += forbidding(book, table, event)
                forbade |= {name for name, _ in houses}
            apply(table, event)
            houses = [each for each in houses if not any(foreign.on_the_table(table, each[1]))]
        unseen |= {name for name, _ in houses}
    assert unseen - LEAVE_A_FAIR_TABLE == set()
    assert {"double_on", "split_by", "surrender", "jackpot"} <= forbade
