"""A situation's script as the world in which the dealer works."""

from collections import deque
from collections.abc import Iterator

from trainer.game import cut, dealing
from trainer.game import events as ev
from trainer.game.bets import seat_objection
from trainer.game.cards import Card
from trainer.game.rulings import Note
from trainer.game.shoe import first_surplus
from trainer.game.table import Stage, Table
from trainer.play.situation import (
    Asked,
    BrokenScriptError,
    ScriptedBox,
    ScriptedRitual,
    ScriptedRound,
    Situation,
)


class Script:
    def __init__(self, situation: Situation, table: Table) -> None:
        self._table, self._rules = table, situation.book.settings
        self._ritual = situation.ritual or ScriptedRitual((), 0)
        self._cuts = deque(self._ritual.cuts)
        self._cards, self._drawn = situation.shoe, 0
        self._surplus = first_surplus(situation.shoe, self._rules.decks)
        self.round_number = 0
        self._words: dict[int, deque[Asked]] = {}
        self._late: list[ev.Request] = []
        self._cover: list[ev.Insure | ev.Play] = []  # insurance and even money on the first cards
        self._split_cover: list[ev.Insure] = []

    def broken(self, code: str, seat: int | None = None, **values: object) -> BrokenScriptError:
        return BrokenScriptError(Note(code, values), self.round_number or None, seat)

    def begin(self, scripted: ScriptedRound) -> Iterator[ev.Event]:
        """What happens before any bet of the round."""
        self.round_number += 1
        self._words = {}
        for box in scripted.boxes:
            if objection := seat_objection(self._rules, box.seat):
                raise BrokenScriptError(objection.reason, self.round_number, box.seat)
            if box.seat in self._words:
                raise self.broken("seat-listed-twice", box.seat)
            self._words[box.seat] = deque(box.plays)
            if box.seat in self._table.away:
                yield ev.ComeBack(box.seat)
        if scripted.pool is not None:
            yield ev.SetPool(scripted.pool)
        if scripted.new_dealer:
            yield ev.ChangeDealer()

    def bets(self, scripted: ScriptedRound) -> Iterator[ev.Request]:
        """Each bet is ruled on before the next is made; a refused one takes its extras along."""
        table = self._table
        boxes = [box for box in scripted.boxes if box.seat not in table.boxes]
        for box in boxes:
            yield ev.Bet(box.seat, box.bet, box.absent, box.spoken)
        for box in boxes:
            if box.seat in table.boxes:
                yield from self._extras(box)

    def _extras(self, box: ScriptedBox) -> Iterator[ev.Request]:
        if box.jackpot:
            yield ev.BetJackpot(box.seat, self._table.limits.jackpot_stake or box.bet)
        if box.insurance:
            self._cover.append(ev.Insure(box.seat, box.insurance))
        backers = self._table.boxes[box.seat]
        for backer in box.behind:
            placed = len(backers.backers)
            yield ev.BetBehind(box.seat, backer.who, backer.bet, backer.consent)
            if backer.insurance and len(backers.backers) > placed:
                self._cover.append(ev.Insure(box.seat, backer.insurance, who=backer.who))
        if box.even_money:
            self._cover.append(ev.Play(box.seat, "even-money"))
        if box.split_insurance:
            self._split_cover.append(ev.Insure(box.seat, box.split_insurance, hand=2))
        if box.late_bet is not None:
            self._late.append(ev.ChangeBet(box.seat, box.late_bet))

    def check_round_is_spent(self) -> None:
        for seat, words in self._words.items():
            if words:
                left = " ".join(asked.word for asked in words)
                code = "words-left-over" if seat in self._table.boxes else "words-without-a-hand"
                raise self.broken(code, seat, words=left)

    def check_spare_cards(self) -> None:
        if self._surplus is not None:
            card, decks = self._cards[self._surplus], self._rules.decks
            raise BrokenScriptError(Note("one-copy-too-many", {"card": card, "decks": decks}), None)

    def card(self, to: ev.Deal | None) -> Card:
        seat = to.seat if to else None
        if self._drawn == len(self._cards):
            raise self.broken("cards-run-out" if to else "no-card-to-burn", seat)
        card = self._cards[self._drawn]
        if self._drawn == self._surplus:
            raise self.broken("one-copy-too-many", seat, card=card, decks=self._rules.decks)
        self._drawn += 1
        return card

    def marker(self) -> int:
        if objection := cut.marker_objection(self._table, self._rules, self._ritual.marker):
            raise BrokenScriptError(objection.reason, None)
        if self._cuts:
            raise self.broken("cuts-left-over")
        return self._ritual.marker

    def reactions(self, chore: ev.Chore) -> Iterator[ev.Event]:
        if isinstance(chore, ev.Ask):
            yield self._answer(chore)
        elif isinstance(chore, ev.OfferInsurance):
            yield from self._taking_up(chore)
        elif isinstance(chore, ev.OfferCut):
            yield self._cut(chore)
        elif isinstance(chore, ev.NewShoe):
            raise self.broken("shoe-is-finished")
        if self._late or self._cover or self._split_cover:
            yield from self._untimely()

    def _answer(self, ask: ev.Ask) -> ev.Request:
        words = self._words.get(ask.seat)
        if not words:
            cards = self._table.boxes[ask.seat].hands[ask.hand - 1].cards
            raise self.broken("words-run-out", ask.seat, cards=tuple(cards))
        return words.popleft().put_by(ask.seat, ask.hand)

    def _taking_up(self, offer: ev.OfferInsurance) -> Iterator[ev.Request]:
        if offer.hand > 1:
            for bet in [each for each in self._split_cover if each.seat == offer.seat]:
                self._split_cover.remove(bet)
                yield ev.Insure(bet.seat, bet.amount, offer.hand)
            return
        for cover in [each for each in self._cover if offer.seat in (None, each.seat)]:
            self._cover.remove(cover)
            yield cover

    def _untimely(self) -> Iterator[ev.Request]:
        """Requests for which no offer came: they are put once it is plain that none will."""
        table = self._table
        if table.stage is Stage.BETS:
            return
        waiting: list[ev.Request] = self._late
        self._late = []
        if table.stage > Stage.DEAL or not dealing.due(table, self._rules):
            waiting, self._cover = [*waiting, *self._cover], []
        if table.stage is Stage.SETTLE:
            waiting, self._split_cover = [*waiting, *self._split_cover], []
        yield from waiting

    def _cut(self, offer: ev.OfferCut) -> ev.Event:
        if isinstance(offer.to, int) and offer.to in self._ritual.decline:
            return ev.DeclineCut(offer.to)
        if not self._cuts:
            raise self.broken("cuts-run-out")
        return ev.Cut(offer.to, self._cuts.popleft())
