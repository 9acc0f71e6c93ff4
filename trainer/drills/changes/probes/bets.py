"""Bets that one house may take and another refuse."""

from decimal import Decimal

from trainer.drills.changes.probes.choices import NoSuchTableError
from trainer.drills.kit.episode import Episode
from trainer.drills.kit.setups import one_box, stake_on
from trainer.game import events as ev
from trainer.game.money import in_whole_chips
from trainer.game.procedure import objection
from trainer.game.rulebook import Rulebook
from trainer.play.simulated import BACKERS, some_stake


def _free_seat(episode: Episode) -> int:
    seat = episode.focus = episode.rng.randint(1, episode.rules.seats)
    episode.join_mid_shoe()
    episode.happen(ev.TakeSeats(frozenset({seat})))
    return seat


def _usual(episode: Episode) -> Decimal:
    return some_stake(episode.book.limits, episode.rng)


def one_more_seat(episode: Episode, other: Rulebook) -> ev.Request:
    episode.join_mid_shoe()
    seat = min(episode.rules.seats, other.settings.seats) + 1
    if seat <= episode.rules.seats:
        episode.focus = seat
    return ev.Bet(seat, _usual(episode))


def at_a_minimum(episode: Episode, other: Rulebook) -> ev.Request:
    return _between(episode, episode.book.limits.min, other.limits.min)


def at_a_maximum(episode: Episode, other: Rulebook) -> ev.Request:
    return _between(episode, episode.book.limits.max, other.limits.max)


def _between(episode: Episode, one: Decimal | None, another: Decimal | None) -> ev.Request:
    assert one
    assert another
    step = episode.rng.choice((0, 0, 1, 2, 3, 4, 4))
    amount = in_whole_chips(one + (another - one) * step / 4, episode.book.limits.chip, "up")
    return ev.Bet(_free_seat(episode), amount)


def spoken(episode: Episode, other: Rulebook) -> ev.Request:
    return ev.Bet(_free_seat(episode), _usual(episode), spoken=True)


def and_leaving(episode: Episode, other: Rulebook) -> ev.Request:
    return ev.Bet(_free_seat(episode), _usual(episode), absent=True)


def on_the_jackpot(episode: Episode, other: Rulebook) -> ev.Request:
    stakes = [book.limits.jackpot_stake for book in (episode.book, other)]
    return ev.BetJackpot(one_box(episode, ()), episode.rng.choice(stakes) or Decimal(1))


def _backers(episode: Episode, count: int) -> list[str]:
    """Players with a box of their own, and then onlookers."""
    free = [seat for seat in range(1, episode.rules.seats + 1) if seat != episode.focus]
    seats = episode.rng.sample(free, min(count, len(free)))
    episode.seat_bystanders(seats)
    return [*map(str, seats), *BACKERS, "Dario", "Elena", "Fidel"][:count]


def one_more_backer(episode: Episode, other: Rulebook) -> ev.Request:
    limits, rng = episode.book.limits, episode.rng
    stake = some_stake(limits, rng, most=limits.max and limits.max / 6)
    seat = one_box(episode, (), stake=stake)
    most = [rules.behind_most_bets for rules in (episode.rules, other.settings) if rules.behind]
    edge = min((each for each in most if each != "no-limit"), default=1)
    *earlier, who = _backers(episode, edge + rng.randint(0, 1) if most[1:] else 1)
    for bet in (ev.BetBehind(seat, each, stake) for each in earlier):
        if objection(episode.table, episode.rules, bet):
            raise NoSuchTableError
        episode.happen(bet)
    return ev.BetBehind(seat, who, stake)


def backer_with_no_box(episode: Episode, other: Rulebook) -> ev.Request:
    seat = one_box(episode, ())
    return ev.BetBehind(seat, episode.rng.choice(BACKERS), stake_on(episode, seat))


def amount_behind(episode: Episode, other: Rulebook) -> ev.Request:
    limits, rng = episode.book.limits, episode.rng
    large = in_whole_chips((limits.max or Decimal(1)) * rng.randint(6, 9) / 10, limits.chip, "up")
    stakes = (_usual(episode), max(large, limits.min or large))
    seat = one_box(episode, (), stake=rng.choice(stakes))
    return ev.BetBehind(seat, _backers(episode, 1)[0], rng.choice((_usual(episode), stakes[1])))
