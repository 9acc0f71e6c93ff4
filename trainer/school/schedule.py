"""When each skill is due again, whether it is mastered, and what a day's sitting should hold."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta, tzinfo
from typing import Literal

from fsrs import Card, Rating, Scheduler
from msgspec import Struct

from trainer.store.reviews import Result, Review
from trainer.store.scores import Score, Tally

MASTERY_DAYS = 3
MASTERY_PERCENT = 90
MASTERY_LASTS = timedelta(days=45)
_FEWEST_ANSWERS = 3
_WEAK_UNDER_PERCENT = 80
_SITTING = 20
_WEAK_SHARE = 12
_EACH = 4
# Left to itself the library schedules years ahead, and draws on the global random.
_SCHEDULER = Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=30, enable_fuzzing=False
)


Mastery = Literal["new", "learning", "mastered", "lapsed"]


class Streak(Struct, frozen=True, gc=False):
    """All that mastery needs of a skill's reviews. It holds until the next one."""

    good_days: int = 0
    last_good: date = date.min
    ever_mastered: bool = False

    def on(self, today: date) -> tuple[Mastery, int]:
        good_days = self.good_days if today - self.last_good <= MASTERY_LASTS else 0
        if good_days >= MASTERY_DAYS:
            return "mastered", MASTERY_DAYS
        return "lapsed" if self.ever_mastered else "learning", good_days


class Standing(Struct, frozen=True):
    skill: str
    mastery: Mastery
    good_days: int
    due: datetime | None
    recent: Tally
    reviewed_at: datetime | None = None

    @property
    def weak(self) -> bool:
        return self.recent.answers >= _FEWEST_ANSWERS and self.recent.percent < _WEAK_UNDER_PERCENT


def reviewed(skill: str, earlier: Sequence[Review], score: Score, now: datetime) -> Review:
    """Answers that rest on an assumption can set when a skill comes back, but earn no mastery.

    A question or two on one of its rules is no review of the skill, and leaves it due as it was.
    """
    card = Card.from_json(earlier[-1].schedule) if earlier else Card(card_id=1, due=now)
    percent = (score.counted if score.counted.answers else score.assumed).percent
    rating = (
        Rating.Good
        if percent >= MASTERY_PERCENT
        else Rating.Hard
        if percent >= 70
        else Rating.Again
    )
    if score.counted.answers + score.assumed.answers >= _FEWEST_ANSWERS:
        card, _ = _SCHEDULER.review_card(card, rating, now)
    return Review(skill, now, score.counted.answers, score.counted.right, card.to_json())


def streak(results: Sequence[Result], zone: tzinfo | None) -> Streak:
    days: defaultdict[date, Tally] = defaultdict(Tally)
    for each in results:
        days[each.reviewed_at.astimezone(zone).date()].add(each.scored, each.scored_right, 0)
    good_days, ever, last_good = 0, False, date.min
    for day, tally in days.items():
        if tally.answers and tally.percent < MASTERY_PERCENT:
            good_days = 0
        elif tally.answers >= _FEWEST_ANSWERS:
            good_days = good_days + 1 if day - last_good <= MASTERY_LASTS else 1
            ever, last_good = ever or good_days >= MASTERY_DAYS, day
    return Streak(good_days, last_good, ever)


def standing(skill: str, reviews: Sequence[Review], recent: Tally, now: datetime) -> Standing:
    """Days are those of `now`'s time zone."""
    card = Card.from_json(reviews[-1].schedule) if reviews else None
    if not (card and card.last_review):
        return Standing(skill, "new", 0, None, recent)
    mastery, good_days = streak(reviews, now.tzinfo).on(now.date())
    return Standing(skill, mastery, good_days, card.due, recent, reviews[-1].reviewed_at)


def short_of_mastery(standings: Sequence[Standing]) -> list[Standing]:
    """The few skills whose latest answers are furthest under the mark, the lowest first."""
    tried = (each for each in standings if each.recent.answers >= _FEWEST_ANSWERS)
    short = (each for each in tried if each.recent.percent < MASTERY_PERCENT)
    return sorted(short, key=lambda each: each.recent.percent)[:3]


def todays_shares(
    standings: Sequence[Standing], now: datetime, taken: int = 0
) -> Mapping[str, int]:
    """Questions by skill: most for what is weak, then what is due, new, or not yet mastered.

    `taken` is how many of the sitting's questions are chosen already.
    """
    weak = sorted((each for each in standings if each.weak), key=lambda s: s.recent.percent)[:3]
    misses = sum(100 - each.recent.percent for each in weak)
    shares = {
        s.skill: max(_FEWEST_ANSWERS, _WEAK_SHARE * (100 - s.recent.percent) // misses)
        for s in weak
    }
    others = sorted((each for each in standings if each not in weak), key=lambda s: _turn(s, now))
    room = max(1, (_SITTING + _EACH // 2 - taken - sum(shares.values())) // _EACH)
    return shares | {each.skill: _EACH for each in others[:room]}


def _turn(each: Standing, now: datetime) -> tuple[int, datetime]:
    """New skills tie, and so keep the course's order."""
    if each.due is None:
        return 1, now
    return 0 if each.due <= now else 3 if each.mastery == "mastered" else 2, each.due
