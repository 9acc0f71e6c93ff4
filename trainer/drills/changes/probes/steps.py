"""The dealer's own steps, in situations that the drills seldom or never reach."""

from msgspec.structs import replace

from trainer.drills import cut as cut_drill
from trainer.drills.bank import PeekOrNot
from trainer.drills.burn_and_deal import CardOnRequest
from trainer.drills.changes.probes import choices
from trainer.drills.irregularities import InOrder
from trainer.drills.kit import hands
from trainer.drills.kit.cut_queries import MarkerStands
from trainer.drills.kit.episode import Episode
from trainer.drills.kit.hands import doubling, plain_bank, two_values
from trainer.drills.kit.settlements import ask_to_settle, settlement
from trainer.drills.kit.setups import one_box
from trainer.drills.kit.why import measured, unseen, why_due
from trainer.game import cut
from trainer.game import events as ev
from trainer.game.cards import DECK_SIZE
from trainer.game.clauses import Clause
from trainer.game.procedure import objection
from trainer.game.rulebook import Rulebook
from trainer.game.rulings import Note
from trainer.game.settling import owed
from trainer.play.simulated import some_seats
from trainer.questions.scene import pack_of, speech_of


def _short_of_the_greater(episode: Episode, one: int, another: int) -> int:
    cards = max(one, another) - episode.rng.randint(1, 30)
    if not 0 < cards < episode.rules.decks * DECK_SIZE:
        raise choices.NoSuchTableError
    return cards


def shallow_cut(episode: Episode, other: Rulebook) -> None:
    depths = map(cut.least_depth, (episode.rules, other.settings))
    episode.world.cuts.append(_short_of_the_greater(episode, *depths))
    cut_drill.DRILL.act_out(episode, "passed-on")


def marker_near_the_plate(episode: Episode, other: Rulebook) -> None:
    table, rules, least = episode.table, episode.rules, cut.least_distance(episode.rules)
    distance = _short_of_the_greater(episode, least, cut.least_distance(other.settings))
    seated = frozenset(some_seats(rules, episode.rng, 2, 5))
    episode.happen(ev.TakeSeats(seated), ev.NewShoe(rules.decks))
    episode.world.cuts.append(max(cut.least_depth(rules), table.shoe.size // 2))
    episode.play_until(lambda moment: isinstance(moment.event, ev.PlaceMarker))
    episode.pack = lambda: replace(pack_of(table, (), cutting=True), marker=distance)
    placed = ev.PlaceMarker(distance)
    word = Note("refuse-marker" if objection(table, rules, placed) else "accept-marker")
    episode.tell(Note("colleague-places-marker", {"distance": distance}))
    why = measured(distance, least)
    episode.ask("accept-it", MarkerStands(placed), Clause.LAST_ROUND, word, why)


def peek(episode: Episode, other: Rulebook) -> None:
    rng = episode.rng
    one_box(episode, [10, rng.randint(6, 10)], [rng.choice((1, 10)), rng.randint(2, 9)])
    episode.focus = ev.BANK
    moment = episode.play_until(lambda moment: isinstance(moment.event, ev.Peek | ev.Ask))
    assert moment
    episode.tell(Note("deal-is-done"))
    why = why_due(episode.table, episode.rules, ev.Peek())
    episode.ask("play-the-bank", PeekOrNot(), Clause.PEEK, moment.event, why)


def card_for_a_double(episode: Episode, other: Rulebook) -> None:
    hand, bank = choices.doubling_in_both(episode, other.settings), plain_bank(episode.rng)
    seat = one_box(episode, hand, bank, ["double"])
    doubled, episode.focus = episode.table.boxes[seat].hands[0], None
    for moment in episode.moments():
        if doubled.said == "double" and isinstance(deal := moment.event, ev.Deal):
            episode.tell(request := episode.past[-1])
            scene, why = (
                episode.scene(speech_of(request)),
                why_due(episode.table, episode.rules, deal),
            )
            query, step = CardOnRequest(), unseen(deal)
            episode.ask("next-card", query, moment.clause, step, why, shown_by=deal, scene=scene)


def _settled(episode: Episode) -> ev.Settle:
    settle = settlement(episode)
    if settle is None:
        raise choices.NoSuchTableError
    return settle


def blackjack(episode: Episode, other: Rulebook) -> None:
    one_box(episode, hands.blackjack(episode.rng), stake=choices.odd_stake(episode))
    ask_to_settle(episode, _settled(episode), "what-do-you-pay", with_amount=True)


def doubled_ace(episode: Episode, other: Rulebook) -> None:
    pair = choices.one_of(episode, (pair for pair in doubling(episode.rules) if 1 in pair))
    one_box(episode, [*pair, max(1, 11 - sum(pair) - episode.rng.randint(0, 1))], cues=["double"])
    ask_to_settle(episode, _settled(episode), "settle-this-hand", with_amount=False)


def split_against_a_blackjack(episode: Episode, other: Rulebook) -> None:
    value = episode.rng.randint(7, 9)
    one_box(episode, [value, value, 10, 10], [10, 1], ["split"])
    ask_to_settle(episode, _settled(episode), "settle-this-hand", with_amount=False)


def double_against_one(episode: Episode, other: Rulebook) -> None:
    pair = choices.doubling_in_both(episode, other.settings)
    one_box(episode, [*pair, max(1, min(10, 19 - sum(pair)))], [10, 1], ["double"])
    _a_colleague_settles(episode, other)


def surrender_settled(episode: Episode, other: Rulebook) -> None:
    hand, bank = two_values(episode.rng, 16), [9, episode.rng.randint(8, 10)]
    one_box(episode, hand, bank, ["surrender"], choices.odd_stake(episode))
    if episode.rules.surrender == "no":
        raise choices.NoSuchTableError
    _a_colleague_settles(episode, other)


def _a_colleague_settles(episode: Episode, other: Rulebook) -> None:
    """As either house would, or by taking it all. No control asks how much is to be taken."""
    table, right = episode.table, _settled(episode)
    hand = table.boxes[right.seat].hands[0]
    wager = hand.wagers[0]
    ours = owed(table, episode.rules, hand, wager)
    theirs = owed(replace(table, limits=other.limits), other.settings, hand, wager)
    assert ours
    elsewhere = (theirs or ours).chore
    slip = replace(right, amount=wager.stake) if elsewhere == right else elsewhere
    done = episode.rng.choice((right, slip))
    word = Note("all-in-order" if done == right else "stop-and-call")
    why = why_due(table, episode.rules, right)
    if hand.said == "surrender":
        episode.tell(ev.Play(right.seat, hand.said))
    # The table is shown as it was, since a stake that has been taken can no longer be read.
    episode.tell(Note("colleague-did", {"step": done}))
    episode.ask("in-order", InOrder(done), ours.clause, word, why)
