"""For each setting and limit, the situations in which it may matter.

A probe only sets out a table. Whether the answer differs there is for the engine to say.
"""

from collections.abc import Callable
from typing import NamedTuple, get_args

from trainer.drills import DRILLS
from trainer.drills.changes.probes import bets, plays, steps
from trainer.drills.changes.probes.choices import NoSuchTableError
from trainer.drills.kit.episode import Episode
from trainer.drills.kit.rulings import ask_for_a_ruling
from trainer.drills.sets.standalone import Asked, standing_alone
from trainer.game import events as ev
from trainer.game.irregularities import Mishap, OpenMishap
from trainer.game.rulebook import Rulebook


class Probe(NamedTuple):
    name: str  # a published quiz keeps it
    skill: str
    act_out: Callable[[Episode, Rulebook], None]  # it may aim at the edges of the other rulebook
    novel: bool = False  # in a house that never meets the situation, that is the difference

    def questions(self, book: Rulebook, other: Rulebook, seed: int) -> list[Asked]:
        drill = DRILLS[self.skill]
        if not drill.offered(book.settings):
            return []
        episode = drill.episode(book, seed)
        try:
            self.act_out(episode, other)
        except NoSuchTableError:
            return []
        return standing_alone(episode.finish(pause=True))


def _drill(skill: str, *cases: str, novel: bool = False) -> Probe:
    def act_out(episode: Episode, other: Rulebook) -> None:
        DRILLS[skill].act_out(episode, episode.rng.choice(cases))

    return Probe(f"{skill}:{cases[0]}", skill, act_out, novel)


def _own(skill: str, act_out: Callable[[Episode, Rulebook], None], novel: bool = False) -> Probe:
    return Probe(act_out.__name__, skill, act_out, novel)


def _ruling(skill: str, setup: Callable[[Episode, Rulebook], ev.Request]) -> Probe:
    def act_out(episode: Episode, other: Rulebook) -> None:
        request = setup(episode, other)
        ask_for_a_ruling(episode, [lambda _: request], "forbidden")

    return Probe(setup.__name__, skill, act_out)


def _for(names: str, *probes: Probe) -> dict[str, tuple[Probe, ...]]:
    return dict.fromkeys(names.split(), probes)


_DOUBLE = _ruling("requests", plays.double)
_BLACKJACK = _own("payouts", steps.blackjack)
_SURRENDERED = _own("irregularities", steps.surrender_settled)
_POOL = _drill("sevens", "three", "three-suited")
_OPEN_MISHAP = _drill("irregularities", "open-mishap")
_CROWD = _ruling("bets", bets.one_more_backer)

PROBES: dict[str, tuple[Probe, ...]] = {
    **_for("decks", _drill("shuffle", "decks")),
    **_for(
        "handover count_cards wash fan_decks fan_backs_up shuffles comb_cards",
        _drill("shuffle", "whole"),
    ),
    **_for("cut_offer", _drill("cut", "first-asked", "passed-on")),
    **_for("cut_by_house", _drill("cut", "nobody")),
    **_for("cut_decks", _own("cut", steps.shallow_cut)),
    **_for("marker_decks", _own("cut", steps.marker_near_the_plate)),
    **_for("burn_cards hole_card", _drill("burn-and-deal", "fresh-shoe")),
    **_for("burn_when", _drill("burn-and-deal", "mid-shoe", "new-dealer")),
    **_for("seats", _ruling("bets", bets.one_more_seat)),
    **_for("limits.min", _ruling("bets", bets.at_a_minimum)),
    **_for("limits.max", _ruling("bets", bets.at_a_maximum)),
    **_for("spoken_bets", _ruling("bets", bets.spoken)),
    **_for("behind behind_most_bets behind_counts_holder", _CROWD),
    **_for("behind_own_box", _ruling("bets", bets.backer_with_no_box)),
    **_for("behind_amount behind_maximum", _ruling("bets", bets.amount_behind)),
    **_for("peek", _own("bank", steps.peek)),
    **_for("lowest_stand", _ruling("requests", plays.stand_low)),
    **_for("card_on_21", _ruling("requests", plays.card_on_21)),
    **_for("double_on", _DOUBLE),
    **_for("double_ace_as_one", _DOUBLE, _own("results", steps.doubled_ace)),
    **_for("double_for_less", _ruling("requests", plays.double_for_less)),
    **_for("double_card_down", _own("burn-and-deal", steps.card_for_a_double)),
    **_for("double_after_split", _ruling("requests", plays.double_after_a_split)),
    **_for("split_by", _ruling("requests", plays.split_tens)),
    **_for("most_hands", _ruling("requests", plays.one_more_split)),
    **_for("split_order", _ruling("requests", plays.card_before_the_other_hand)),
    **_for("split_aces_one_card", _ruling("requests", plays.card_on_a_split_ace)),
    **_for("resplit_aces", _ruling("requests", plays.split_aces_again)),
    **_for("surrender", _ruling("requests", plays.surrender), _SURRENDERED._replace(novel=True)),
    **_for(
        "insurance",
        _drill("insurance", "when"),
        _ruling("requests", plays.insurance),
        _drill("insurance", "pays", novel=True),
    ),
    **_for("insurance_amount", _drill("insurance", "allowed", "forbidden")),
    **_for("even_money", _ruling("requests", plays.even_money)),
    **_for(
        "absent_player",
        _ruling("bets", bets.and_leaving),
        _drill("absent", "all-rounds", "maximum", "comes-back", novel=True),
    ),
    **_for(
        "absent_draws_to absent_soft_totals absent_rounds absent_tie_counts",
        _drill("absent", "all-rounds"),
    ),
    **_for("absent_over_maximum", _drill("absent", "maximum")),
    **_for("absent_return", _drill("absent", "comes-back")),
    **_for("bank_draws_soft_17", _drill("ace-table", "1-5", "2-4", "3-3", "4-2", "5-1")),
    **_for("bank_always_draws", _drill("bank", "nothing-left")),
    **_for("blackjack_pays", _BLACKJACK),
    **_for("bank_blackjack_takes_splits", _own("results", steps.split_against_a_blackjack)),
    **_for("bank_blackjack_takes_doubles", _own("irregularities", steps.double_against_one)),
    **_for("odd_amounts limits.chip", _BLACKJACK, _SURRENDERED, _POOL),
    **_for("settling_order", _drill("results", "order")),
    **_for(
        "jackpot",
        _ruling("bets", bets.on_the_jackpot),
        _drill("sevens", "two", "two-suited", "three", "three-suited", "broken", novel=True),
    ),
    **_for("limits.jackpot_stake", _ruling("bets", bets.on_the_jackpot)),
    **_for("sevens_start", _drill("sevens", "broken")),
    **_for("sevens_on_bust two_suited_sevens_prize", _drill("sevens", "two-suited")),
    **_for("three_suited_sevens_percent three_sevens_percent", _POOL),
    **_for("two_sevens_prize", _drill("sevens", "two")),
    **_for("touch_cards", _ruling("bets", plays.touch)),
    **{f"remedy_{mishap}": (_drill("irregularities", "mishap"),) for mishap in get_args(Mishap)},
    **{f"remedy_{mishap}": (_OPEN_MISHAP,) for mishap in get_args(OpenMishap)},
}
