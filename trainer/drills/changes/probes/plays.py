"""What a player may ask for once the cards are out."""

from collections.abc import Iterable

from trainer.drills.changes.probes import choices
from trainer.drills.kit.episode import Episode
from trainer.drills.kit.hands import doubling, plain_bank, two_values, values_adding_to
from trainer.drills.kit.setups import hits_for, one_box
from trainer.game import events as ev
from trainer.game.cards import TWENTY_ONE
from trainer.game.rulebook import Rulebook
from trainer.game.table import Stage


def _dealt(episode: Episode, hand: list[int], cues: Iterable[ev.Word] = ()) -> int:
    """Stops where the dealer has nothing more to give the box, and is to ask it or move on."""
    seat = one_box(episode, hand, plain_bank(episode.rng), cues)
    table, waiting = episode.table, episode.world.cues[seat]

    def ready(event: ev.Event) -> bool:
        to_the_box = isinstance(event, ev.Deal) and event.seat == seat
        busy = waiting or to_the_box or isinstance(event, ev.Request | ev.OfferInsurance)
        return not busy and (table.stage >= Stage.PLAY or isinstance(event, ev.Ask))

    if not episode.play_until(lambda moment: ready(moment.event)):
        raise choices.NoSuchTableError
    return seat


def stand_low(episode: Episode, other: Rulebook) -> ev.Request:
    return ev.Play(_dealt(episode, two_values(episode.rng, episode.rng.randint(7, 12))), "stand")


def card_on_21(episode: Episode, other: Rulebook) -> ev.Request:
    hand = values_adding_to(episode.rng, TWENTY_ONE)
    return ev.Play(_dealt(episode, hand, hits_for(hand)), "hit")


def double(episode: Episode, other: Rulebook) -> ev.Request:
    hand = choices.one_of(episode, doubling(episode.rules) ^ doubling(other.settings))
    return ev.Play(_dealt(episode, hand), "double")


def double_for_less(episode: Episode, other: Rulebook) -> ev.Request:
    seat = _dealt(episode, choices.doubling_in_both(episode, other.settings))
    return ev.Play(seat, "double", amount=choices.half_the_stake(episode, seat))


def double_after_a_split(episode: Episode, other: Rulebook) -> ev.Request:
    split, drawn = choices.one_of(episode, doubling(episode.rules))
    return ev.Play(_dealt(episode, [split, split, drawn], ["split"]), "double")


def split_tens(episode: Episode, other: Rulebook) -> ev.Request:
    return ev.Play(_dealt(episode, [10, 10]), "split")


def one_more_split(episode: Episode, other: Rulebook) -> ev.Request:
    limits = (episode.rules.most_hands, other.settings.most_hands)
    splits = min((most for most in limits if most != "no-limit"), default=2) - 1
    value = episode.rng.randint(2, 10)
    return ev.Play(_dealt(episode, [value] * (2 * splits + 2), ["split"] * splits), "split")


def card_before_the_other_hand(episode: Episode, other: Rulebook) -> ev.Request:
    value = episode.rng.randint(6, 9)
    seat = one_box(episode, [value, value, episode.rng.randint(2, 5)], cues=["split"])
    box = episode.table.boxes[seat]
    episode.play_until(lambda moment: len(box.received) == 3)
    return ev.Play(seat, "hit")


def card_on_a_split_ace(episode: Episode, other: Rulebook) -> ev.Request:
    hand = [1, 1, *episode.rng.choices(range(2, 7), k=2)]
    return ev.Play(_dealt(episode, hand, ["split"]), "hit")


def split_aces_again(episode: Episode, other: Rulebook) -> ev.Request:
    return ev.Play(_dealt(episode, [1, 1, 1, episode.rng.randint(2, 9)], ["split"]), "split")


def surrender(episode: Episode, other: Rulebook) -> ev.Request:
    hand = two_values(episode.rng, episode.rng.randint(15, 16))
    return ev.Play(_dealt(episode, hand), "surrender")


def insurance(episode: Episode, other: Rulebook) -> ev.Request:
    """On the player's ace before its second card, or on the bank's once the deal is done."""
    rng = episode.rng
    plain = [rng.randint(7, 10), rng.randint(5, 9)]
    if rng.random() < 0.5:
        seat = one_box(episode, [1, 9], plain)
        episode.play_until(lambda moment: episode.table.bank.cards)
    else:
        seat = _up_to_the_banks_ace(episode, plain)
    return ev.Insure(seat, choices.half_the_stake(episode, seat))


def even_money(episode: Episode, other: Rulebook) -> ev.Request:
    return ev.Play(_up_to_the_banks_ace(episode, [10, 1]), "even-money")


def _up_to_the_banks_ace(episode: Episode, hand: list[int]) -> int:
    seat = one_box(episode, hand, [1, 8])
    box = episode.table.boxes[seat]
    episode.play_until(lambda m: box.received[1:] and not getattr(m.event, "down", False))
    return seat


def touch(episode: Episode, other: Rulebook) -> ev.Request:
    return ev.Conduct(_dealt(episode, [10, episode.rng.randint(3, 9)]), "touch")
