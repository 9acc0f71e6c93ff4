"""The sevens: which prize and how much, across splits and on a losing hand."""

from trainer.drills.kit.drill import Drill, repeated
from trainer.drills.kit.episode import Episode
from trainer.drills.kit.settlements import PAY, Owed
from trainer.drills.kit.setups import hits_for, one_box
from trainer.drills.kit.why import spelled, why_due, why_no_prize
from trainer.game import events as ev
from trainer.game.cards import SUITS, Card, parse_card
from trainer.game.clauses import Clause
from trainer.game.rulings import Note
from trainer.game.settling import owed
from trainer.game.table import Stage
from trainer.questions.question import Control

# Sevens of the same letter share a suit; a number is a card of that value.
_RUNS = {
    "three-suited": ("aaa",),
    "three": ("aab", "aba", "abc"),
    "two-suited": ("aa", "aa4", "aa9"),
    "two": ("ab", "ab3", "ab9"),
    "broken": ("a3a", "5aa", "a9", "a2b", "4ab"),
}


def _cards(episode: Episode, run: str) -> list[int | Card]:
    suits = dict(zip("abc", episode.rng.sample(SUITS, 3), strict=True))
    return [int(each) if each.isdigit() else parse_card("7" + suits[each]) or 7 for each in run]


def _that_the_shoe_holds(runs: tuple[str, ...], decks: int) -> list[str]:
    """A shoe of one or two decks has too few sevens of a suit for some."""
    possible = [run for run in runs if run.count("a") <= decks]
    return possible or _that_the_shoe_holds(_RUNS["three"] + _RUNS["two"], decks)


def _act_out(episode: Episode, case: str) -> None:
    rng, table = episode.rng, episode.table
    run = rng.choice(_that_the_shoe_holds(_RUNS[case], episode.rules.decks))
    cards = _cards(episode, run)
    splits = run[:2].isalpha() and rng.random() < 0.4
    if splits:
        seat = one_box(episode, [*cards, 10, rng.choice((7, 10))], [10, 10], ["split"])
    else:
        seat = one_box(episode, cards, [10, rng.choice((7, 10))], hits_for(cards))
    episode.happen(
        ev.BetJackpot(seat, episode.book.limits.jackpot_stake or table.boxes[seat].net())
    )
    episode.play_until(lambda moment: table.stage is Stage.SETTLE)
    box = table.boxes[seat]
    wager = box.hands[0].wager("jackpot")
    assert wager
    step = owed(table, episode.rules, box.hands[0], wager)
    won = step.chore if step and isinstance(step.chore, ev.Settle) else None
    if len(box.hands) > 1:
        episode.tell(Note("dealt-in-this-order", {"cards": spelled(box.received)}))
    episode.ask(
        "settle-the-jackpot",
        Owed(seat, 1, "jackpot", with_amount=True),
        Clause.SEVENS,
        won or Note("no-prize"),
        why_due(table, episode.rules, won) if won else why_no_prize(box, episode.rules),
        shown_by=won,
        at_stake=won.amount if won else None,
    )
    if won:
        episode.happen(won)


DRILL = Drill(
    skill="sevens",
    clauses=(Clause.SEVENS,),
    controls=lambda rules: (Control("no-prize"), PAY),
    plan=repeated(2, *_RUNS),
    act_out=_act_out,
    offered=lambda rules: rules.jackpot,
)
