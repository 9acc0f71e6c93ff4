"""The cut: who is offered it, whether it stands, and where the last-round card goes."""

from random import Random

from msgspec.structs import replace

from trainer.drills.kit.cut_queries import (
    CutStands,
    MarkerStands,
    WhereTheMarkerGoes,
    WhoCuts,
    controls,
)
from trainer.drills.kit.drill import Drill, repeated
from trainer.drills.kit.episode import Episode
from trainer.drills.kit.why import measured, why_due
from trainer.game import cut
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.procedure import objection
from trainer.game.rulings import Note
from trainer.play.dealer import Moment
from trainer.play.simulated import some_seats, usual_marker
from trainer.questions.scene import Scene, pack_of


def _act_out(episode: Episode, case: str) -> None:
    table, rules = episode.table, episode.rules
    _set_the_scene(episode, case)
    list(episode.making_up())
    episode.tell(Note("shuffled-and-ready"))
    for moment in episode.moments():
        event = moment.event
        if isinstance(event, ev.OfferCut | ev.Authorise):
            several = len(cut.due(table, rules)) > 1
            # Where several seats are right the story cannot follow the answer, so it ends there.
            if several and case == "first-asked":
                return _ask_who(episode, moment, several)
            if not several and not isinstance(episode.past[-1], ev.Cut):
                _ask_who(episode, moment, several)
        elif isinstance(event, ev.DeclineCut):
            episode.tell(event)
        elif isinstance(event, ev.Cut):
            _ask_about_the_depth(episode, moment, event)
        elif isinstance(event, ev.PlaceMarker):
            return _ask_about_the_marker(episode)
    return None


def _set_the_scene(episode: Episode, case: str) -> None:
    rules, rng, world = episode.rules, episode.rng, episode.world
    seated = some_seats(rules, rng, *((1, 3) if case == "nobody" else (2, 5)))
    if case == "first-asked" and rng.random() < 0.5:
        seated = sorted({1, *seated})
    declining = {"first-asked": 0, "nobody": len(seated)}.get(case)
    if declining is None:
        declining = rng.randint(min(1, len(seated) - 1), min(2, len(seated) - 1))
    world.declining = set(seated[:declining])
    episode.pack = lambda: pack_of(episode.table, episode.past, cutting=True)
    episode.happen(ev.TakeSeats(frozenset(seated)), ev.NewShoe(rules.decks))
    least, size = cut.least_depth(rules), episode.table.shoe.size
    if rules.cut_decks:
        world.cuts.extend(_short_of(rng, least) for _ in range(rng.choice((0, 1, 1, 2))))
        world.cuts.append(_at_least(rng, least, size))
    else:
        world.cuts.append(rng.randint(size // 4, size * 3 // 4))


def _short_of(rng: Random, least: int) -> int:
    return least - rng.choice((1, 1, 2, 3, rng.randint(4, 12), rng.randint(13, 40)))


def _at_least(rng: Random, least: int, size: int) -> int:
    """Never near the far end, where a text that says "at least a deck" can be read two ways."""
    far = max(least, size - least)
    return min(far, least + rng.choice((0, 0, 1, 2, rng.randint(3, 12), rng.randint(13, 120))))


def _ask_who(episode: Episode, moment: Moment, several: bool) -> None:
    event, table = moment.event, episode.table
    assert isinstance(event, ev.OfferCut | ev.Authorise)
    episode.ask(
        "next-for-the-cut",
        WhoCuts(),
        moment.clause,
        Note("offer-any-player") if several else event,
        why_due(table, episode.rules, event),
        shown_by=event,
    )


def _with_pack(episode: Episode, **shown: int) -> Scene:
    scene = episode.scene()
    assert scene.pack
    return replace(scene, pack=replace(scene.pack, **shown))


def _ask_about_the_depth(episode: Episode, moment: Moment, event: ev.Cut) -> None:
    episode.tell(event)
    episode.ask(
        "accept-it",
        CutStands(event),
        moment.clause,
        Note("refuse-cut" if moment.refusal else "accept-cut"),
        measured(event.depth, cut.least_depth(episode.rules)),
        scene=_with_pack(episode, cut=event.depth),
        shown_by=None if moment.refusal else event,
    )


def _ask_about_the_marker(episode: Episode) -> None:
    rules, rng, table = episode.rules, episode.rng, episode.table
    least = cut.least_distance(rules)
    if rules.marker_decks and rng.random() < 0.6:
        distance = rng.choice((_short_of(rng, least), _at_least(rng, least, table.shoe.size)))
        if not _ask_about_a_colleagues_marker(episode, distance):
            return
    shown = ev.PlaceMarker(usual_marker(table, rules))
    episode.ask(
        "next-for-the-cut",
        WhereTheMarkerGoes(),
        Clause.LAST_ROUND,
        Note("place-marker-from", {"least": least}) if least > 1 else ev.PlaceMarker(None),
        why_due(table, episode.rules, shown),
        shown_by=shown,
    )
    episode.happen(shown)


def _ask_about_a_colleagues_marker(episode: Episode, distance: int) -> bool:
    """True where it is refused, and so has to be placed again."""
    placed = ev.PlaceMarker(distance)
    refused = objection(episode.table, episode.rules, placed) is not None
    episode.tell(Note("colleague-places-marker", {"distance": distance}))
    episode.ask(
        "accept-it",
        MarkerStands(placed),
        Clause.LAST_ROUND,
        Note("refuse-marker" if refused else "accept-marker"),
        measured(distance, cut.least_distance(episode.rules)),
        scene=_with_pack(episode, marker=distance),
    )
    return refused


DRILL = Drill(
    skill="cut",
    clauses=(Clause.CUT_OFFER, Clause.CUT_BY_HOUSE, Clause.CUT_DEPTH, Clause.LAST_ROUND),
    controls=controls,
    plan=repeated(1, "first-asked", "passed-on", "nobody"),
    act_out=_act_out,
    effort=3,
)
