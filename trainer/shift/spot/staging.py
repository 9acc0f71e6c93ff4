"""Deal a round, perhaps plant a mistake in it, and have the audit say what that mistake is."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import get_args

from msgspec.structs import replace

from trainer.audit.auditor import Auditor
from trainer.audit.findings import Finding, Round
from trainer.audit.mistakes import Planted, plant
from trainer.audit.rows import rows_for
from trainer.game import events as ev
from trainer.game.procedure import objection
from trainer.game.rulebook import Rulebook
from trainer.game.table import Table
from trainer.play.simulated import BACKERS
from trainer.questions.question import Unworded
from trainer.shift import flow
from trainer.shift.spot import naming
from trainer.shift.spot.film import Film, Mistake, tables
from trainer.shift.spot.framing import frames
from trainer.shift.state import Options, Phase

_FAULTLESS = 1 / 3
_UNSCORED_KEPT = 0.2  # of the mistakes that rest on an assumption
_TRIES = 20
# Few rounds give a chance for the last two, so they are taken more readily.
_WEIGHTS = {"payment-error": 2.5, "bank-error": 1.5, "request-error": 2, "absent-error": 3}


def film(book: Rulebook, rng: Random) -> Film[Unworded]:
    """The round comes first and the mistake second, so the kind of round gives nothing away."""
    faultless = rng.random() < _FAULTLESS
    for _ in range(_TRIES):
        earlier, events = _a_round(book, rng)
        *_, start = tables(Table(), earlier)
        for kind in () if faultless else _kinds(rng):
            planted = plant(book, start, events, kind, rng)
            flawed = planted and _flawed(book, earlier, start, planted)
            if flawed and (_is_scored(flawed) or rng.random() < _UNSCORED_KEPT):
                return flawed
        if faultless:
            break
    return Film(tuple(frames(start, book.settings, events)), start, tuple(events))


def _is_scored(flawed: Film[Unworded]) -> bool:
    return not (flawed.mistake and flawed.mistake.finding.assumed)


def _a_round(book: Rulebook, rng: Random) -> tuple[list[ev.Event], list[ev.Event]]:
    """What leads up to it, the making up of the shoe included, and the round itself."""
    options = Options(
        "practice",
        players=rng.choice((2, 2, 3)),
        busy=True,
        automatic=frozenset(get_args(Phase)),
        rounds=rng.choice((1, 2, 3, 4)),
    )
    log = flow.begin(book, options, rng.getrandbits(40)).log
    if any(isinstance(event, ev.ShoeRunsOut) for event in log):  # a film shows no supervisor
        return _a_round(book, rng)
    ready = max(n for n, e in enumerate(log[:-1], 1) if isinstance(e, ev.Clear | ev.PlaceMarker))
    while isinstance(log[ready], ev.Circumstance):
        ready += 1
    return log[:ready], log[ready:]


def _kinds(rng: Random) -> Iterator[str]:
    for name in sorted(naming.KINDS, key=lambda name: rng.expovariate(_WEIGHTS.get(name, 1))):
        yield from rng.sample(naming.KINDS[name], len(naming.KINDS[name]))


def _flawed(
    book: Rulebook, earlier: Sequence[ev.Event], start: Table, planted: Planted
) -> Film[Unworded] | None:
    """None unless the audit finds this one mistake, and no other."""
    events, rules = _with_the_usual_backers(planted.events), book.settings
    findings, found_at = _audited(book, earlier, events)
    if len(findings) != 1 or findings[0].code not in planted.codes:
        return None
    [finding] = findings
    shown = tuple(frames(start, rules, events))

    def frame_of(index: int) -> int:
        return next(n for n, f in enumerate(shown) if f.index is not None and f.index >= index)

    for index, (event, table) in enumerate(zip(events, tables(start, events), strict=False)):
        if index >= planted.index and objection(table, rules, event):
            names = naming.names_of(planted.kind, finding, table, event)
            mistake = Mistake(finding, names, frame_of(index), frame_of(max(index, found_at)))
            return Film(shown, start, events, mistake) if finding.clause in book.clauses else None
    return None


def _with_the_usual_backers(events: Sequence[ev.Event]) -> tuple[ev.Event, ...]:
    """A name that turned up only with a forbidden bet would give it away."""
    named = [who for event in events if (who := getattr(event, "who", None))]
    strangers = {who for who in named if who not in BACKERS and not who.isdecimal()}
    usual = dict(zip(sorted(strangers), (w for w in BACKERS if w not in named), strict=False))
    return tuple(
        replace(event, who=usual[who]) if (who := getattr(event, "who", "")) in usual else event
        for event in events
    )


def _audited(
    book: Rulebook, earlier: Sequence[ev.Event], events: Sequence[ev.Event]
) -> tuple[list[Finding], int]:
    """The findings, and the index of the event that brought the first to light."""
    auditor, findings, found_at = Auditor(book), list[Finding](), len(events) - 1
    for index, event in enumerate((*earlier, *events), -len(earlier)):
        news = [each for row in rows_for(event) for each in auditor.feed(row)]
        if isinstance(event, ev.Clear):
            news += auditor.end_round()
        if any(isinstance(each, Finding) for each in news):
            found_at = min(found_at, index)
        findings += [f for each in news if isinstance(each, Round) for f in each.findings]
    return findings, found_at
