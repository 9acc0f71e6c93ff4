"""The handbook's pictures. A sketch sets out cards; what happens to them is the engine's word."""

from collections import deque
from decimal import Decimal
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from trainer.drills.kit.episode import Episode
from trainer.drills.kit.why import counted
from trainer.game import cut
from trainer.game import events as ev
from trainer.game.cards import Card, parse_card
from trainer.game.clauses import Clause
from trainer.game.procedure import objection
from trainer.game.rulebook import Rulebook
from trainer.game.rulings import Note
from trainer.game.shoe import first_surplus
from trainer.questions.question import Unworded
from trainer.questions.scene import FACE_DOWN, PackSeen, pack_of


class Figure(Struct, frozen=True):
    caption: Unworded | None = None
    refusal: Note | None = None
    hand: tuple[str, ...] = ()
    bank: tuple[str, ...] = ()
    stake: Decimal | None = None
    pool: Decimal | None = None
    pack: PackSeen | None = None
    deal: tuple[tuple[int, str], ...] = ()  # each card of an opening deal, and where it goes

    @property
    def accepted(self) -> bool:
        return isinstance(self.caption, ev.Request) and not self.refusal


class _Sketch(Struct, frozen=True):
    hand: str
    bank: str = "Tc 8s"
    cue: ev.Word | None = None
    shows_bank: bool = True


def _asking(cue: ev.Word, *hands: str) -> list[_Sketch]:
    return [_Sketch(hand, cue=cue, shows_bank=False) for hand in hands]


_SKETCHES = {
    Clause.STAND: _asking("stand", "5h 6c", "Td 2s"),
    Clause.BUST: _asking("hit", "Th 6c 8d"),
    Clause.DOUBLE: _asking("double", "5h 3c", "6d 4s", "6h 5c"),
    Clause.SPLIT: _asking("split", "8h 8c", "Kd Qs", "9h Tc"),
    Clause.SURRENDER: _asking("surrender", "Th 6c"),
    Clause.PEEK: [_Sketch("Th 9c", bank) for bank in ("Ad 8s", "Kd 8s")],
    Clause.INSURANCE: [_Sketch("Th 9c", "Ad 8s"), _Sketch("Ah 9c")],
    Clause.ABSENT_PLAY: _asking("stand", "5h 6c", "Td 2s", "Ah 2c"),
    Clause.BANK_DRAW: [_Sketch("", bank) for bank in ("Tc 6h", "Tc 7d", "Ah 6s")],
    Clause.RESULT: [_Sketch(hand) for hand in ("Kh 9c", "9d 9s", "Qh 7c")],
    Clause.BLACKJACK: [_Sketch("Ah Kc"), _Sketch("Ad Js", "Qc Ah")],
    Clause.BANK_BLACKJACK: [_Sketch("7h 4c Td", "Kc As", "hit")],
    Clause.SPLIT_21: [_Sketch("Ah Ac Kd Qs", cue="split")],
    Clause.SEVENS: _asking("hit", "7h 7h 7h", "7h 7c 7d") + _asking("stand", "7s 7s", "7d 7c"),
}


def figures(book: Rulebook) -> dict[str, list[Figure]]:
    found: dict[str, list[Figure]] = {
        Clause.VALUES: [
            Figure(counted(cards), hand=tuple(map(str, cards)))
            for cards in map(_cards, ("Kh 7c", "Ad 6s", "Ad 6s 9h"))
        ],
        Clause.DEAL_ORDER: [_opening_deal(book)],
        **_ritual(book),
    }
    for clause, sketches in _SKETCHES.items():
        found[clause] = [f for sketch in sketches if (f := _played(book, clause, sketch))]
    return found


def _cards(text: str) -> list[Card]:
    return [card for card in map(parse_card, text.split()) if card]


def _episode(book: Rulebook) -> Episode:
    return Episode(book, Random(0), "", ())


def _ritual(book: Rulebook) -> dict[str, list[Figure]]:
    episode, rules = _episode(book), book.settings
    episode.happen(ev.NewShoe(rules.decks))
    found: dict[str, list[Figure]] = {
        Clause.DECKS: [Figure(pack=pack_of(episode.table, (), cutting=False))]
    }
    shown = {ev.HandOver, ev.Count}
    for step in episode.making_up():
        if type(step.chore) not in shown:
            shown.add(type(step.chore))
            pack = pack_of(episode.table, episode.past, cutting=False)
            found.setdefault(step.clause, []).append(Figure(step.chore, pack=pack))
    stack = pack_of(episode.table, (), cutting=True)
    if rules.cut_decks:
        found[Clause.CUT_DEPTH] = [Figure(pack=replace(stack, cut=cut.least_depth(rules)))]
    if rules.marker_decks:
        marked = replace(stack, is_cut=True, marker=cut.least_distance(rules))
        found[Clause.LAST_ROUND] = [Figure(pack=marked)]
    return found


def _opening_deal(book: Rulebook) -> Figure:
    episode = _episode(book)
    episode.seat_bystanders(range(1, min(3, book.settings.seats) + 1))
    episode.world.stack(ev.BANK, [6])
    dealt = []
    for moment in episode.moments():
        if isinstance(deal := moment.event, ev.Deal):
            dealt.append((deal.seat, FACE_DOWN if deal.down else str(deal.card)))
        elif dealt:
            break
    return Figure(deal=tuple(dealt))


def _played(book: Rulebook, clause: Clause, sketch: _Sketch) -> Figure | None:
    """The sketch at the first moment that comes under the clause, if one does in this house."""
    episode, limits = _episode(book), book.limits
    if not (limits.min and limits.jackpot_stake):
        return None
    if first_surplus(_cards(f"{sketch.hand} {sketch.bank}"), book.settings.decks) is not None:
        return None
    stake = min(limits.min * 5, limits.max or limits.min)
    bet = ev.Bet(1, stake, absent=clause is Clause.ABSENT_PLAY)
    if objection(episode.table, book.settings, bet):
        return None
    episode.happen(bet)
    if clause is Clause.SEVENS:
        episode.happen(ev.BetJackpot(1, limits.jackpot_stake))
    episode.world.stack(1, _cards(sketch.hand or "Th 9d"))
    episode.world.stack(ev.BANK, _cards(sketch.bank))
    episode.world.cues[1] = deque([sketch.cue] if sketch.cue else [])
    for moment in episode.moments():
        event, scene = moment.event, episode.scene()
        if moment.clause is clause and (sketch.hand or len(scene.bank) > 1):
            return Figure(
                ev.Deal(event.seat) if isinstance(event, ev.Deal) else event,
                moment.refusal,
                scene.seats[0].hands[-1].cards if sketch.hand else (),
                scene.bank if sketch.shows_bank else (),
                stake if isinstance(event, ev.Settle) and event.wager == "hand" else None,
                scene.pool if clause is Clause.SEVENS else None,
            )
    return None
