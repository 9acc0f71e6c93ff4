"""Bets and conduct: limits, bets behind, late and spoken bets, touching the cards."""

from collections.abc import Callable
from decimal import Decimal

from trainer.drills.kit.drill import Drill, repeated
from trainer.drills.kit.episode import Episode
from trainer.drills.kit.hands import plain_bank
from trainer.drills.kit.rulings import ACCEPT_OR_REFUSE, ask_for_a_ruling
from trainer.drills.kit.setups import one_box, play_out_the_cues, stake_on
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.money import ZERO, in_whole_chips
from trainer.game.procedure import objection
from trainer.game.rulings import Note
from trainer.play.simulated import BACKERS, near_a_limit, some_seats, some_stake


def _table_with_a_free_seat(episode: Episode) -> int:
    free, *others = episode.rng.sample(
        seats := some_seats(episode.rules, episode.rng, 3, 4), len(seats)
    )
    episode.join_mid_shoe()
    episode.happen(ev.TakeSeats(frozenset(seats)))
    episode.seat_bystanders(others)
    return free


def _opening_bet(episode: Episode) -> ev.Request:
    return ev.Bet(_table_with_a_free_seat(episode), near_a_limit(episode.book.limits, episode.rng))


def _unusual_bet(episode: Episode) -> ev.Request:
    seat, stake = _table_with_a_free_seat(episode), some_stake(episode.book.limits, episode.rng)
    spoken = episode.rng.random() < 0.5
    return ev.Bet(seat, stake, absent=not spoken, spoken=spoken)


def _second_box(episode: Episode) -> ev.Request:
    free = _table_with_a_free_seat(episode)
    seat = episode.rng.choice([free, *list(episode.table.boxes)[:1]])
    if episode.table.boxes:
        episode.tell(Note("wants-a-second-box"))
    return ev.Bet(seat, some_stake(episode.book.limits, episode.rng))


def _bet_either_side_of_the_first_card(episode: Episode) -> ev.Request:
    rng, table = episode.rng, episode.table
    free = _table_with_a_free_seat(episode)
    if rng.random() < 0.6:
        episode.play_until(lambda moment: any(box.received for box in table.boxes.values()))
    stake = some_stake(episode.book.limits, rng)
    if table.boxes and rng.random() < 0.6:
        seat = rng.choice(list(table.boxes))
        changes = stake != stake_on(episode, seat) and rng.random() < 0.67
        return ev.ChangeBet(seat, stake if changes else ZERO)
    return ev.Bet(free, stake)


def _jackpot_bet(episode: Episode) -> ev.Request:
    free = _table_with_a_free_seat(episode)
    seat = episode.rng.choice([free, *episode.table.boxes])
    return ev.BetJackpot(seat, episode.book.limits.jackpot_stake or Decimal(1))


def _bet_behind(episode: Episode) -> ev.Request:
    rng, table, limits = episode.rng, episode.table, episode.book.limits
    most = limits.max or Decimal(1000)
    large = in_whole_chips(most * rng.choice((5, 6, 7, 8)) / 10, limits.chip, "down")
    stake = rng.choice((some_stake(limits, rng), max(large, limits.min or large)))
    seat = one_box(episode, (), stake=stake)
    others = [other for other in some_seats(episode.rules, rng, 3, 4) if other != seat]
    episode.happen(ev.TakeSeats(frozenset(others)))
    episode.seat_bystanders(others[1:])
    for name in BACKERS[1 : rng.choice((1, 1, 2, 3))]:
        earlier = ev.BetBehind(seat, name, limits.min or stake)
        if not objection(table, episode.rules, earlier):
            episode.happen(earlier)
    room = most - sum(wager.stake for wager in table.boxes[seat].hands[0].wagers)
    fitting = min(stake, room) if room > 0 else stake
    amount = rng.choice((stake, fitting, fitting, some_stake(limits, rng)))
    who = rng.choice([*map(str, others), *map(str, others[1:]), BACKERS[0]])
    return ev.BetBehind(seat, who, amount, consent=rng.random() < 0.85)


def _who_decides(episode: Episode) -> ev.Request:
    rng, rules = episode.rng, episode.rules
    seat = one_box(episode, [10, rng.randint(3, 6)], plain_bank(rng))
    backer = BACKERS[0]
    if rules.behind and rules.behind_own_box and rules.seats > 1:
        episode.seat_bystanders([other := seat + 1 if seat < rules.seats else seat - 1])
        backer = str(other)
    bet = ev.BetBehind(seat, backer, stake_on(episode, seat))
    is_backed = not objection(episode.table, rules, bet)
    if is_backed:
        episode.happen(bet)
    episode.play_until(lambda moment: moment.event == ev.Ask(seat))
    who = rng.choice((backer, None)) if is_backed else None
    return ev.Play(seat, rng.choice(("hit", "stand")), who=who)


def _insurance_where_there_is_none(episode: Episode) -> ev.Request:
    seat = one_box(episode, [10, episode.rng.choice((1, 9, 10))], [1, 8])
    episode.play_until(lambda moment: not isinstance(moment.event, ev.Burn | ev.Deal))
    if episode.table.boxes[seat].hands[0].blackjack:
        return ev.Play(seat, "even-money")
    stake = stake_on(episode, seat)
    return ev.Insure(seat, in_whole_chips(stake / 2, episode.book.limits.chip, "up"))


def _misconduct(episode: Episode) -> ev.Request:
    seat = one_box(episode, [10, episode.rng.randint(3, 9)], plain_bank(episode.rng))
    play_out_the_cues(episode, seat)
    return ev.Conduct(seat, episode.rng.choice(("touch", "touch", "appeal")))


_SETUPS: list[Callable[[Episode], ev.Request]] = [
    *[_opening_bet, _bet_either_side_of_the_first_card] * 2,
    *[_bet_behind] * 4,
    _unusual_bet,
    _second_box,
    _jackpot_bet,
    _who_decides,
    _misconduct,
]


def _act_out(episode: Episode, case: str) -> None:
    has_no_drill = episode.rules.insurance == "none"
    ask_for_a_ruling(episode, _SETUPS + [_insurance_where_there_is_none] * has_no_drill, case)


DRILL = Drill(
    skill="bets",
    clauses=(
        Clause.SEATS,
        Clause.LIMITS,
        Clause.PLACING,
        Clause.BEHIND,
        Clause.BEHIND_AMOUNT,
        Clause.BACKERS,
        Clause.ABSENT_PLAY,
        Clause.JACKPOT,
        Clause.INSURANCE,
        Clause.EVEN_MONEY,
        Clause.TOUCHING,
        Clause.RULING,
    ),
    controls=lambda rules: ACCEPT_OR_REFUSE,
    plan=repeated(6, "allowed", "forbidden"),
    act_out=_act_out,
)
