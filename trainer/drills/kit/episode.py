"""A stretch of play that a drill stops now and then, to ask what is due."""

from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from random import Random

from msgspec.structs import replace

from trainer.drills.kit import facts
from trainer.drills.kit.hands import pat_hand
from trainer.drills.kit.query import Query
from trainer.game import events as ev
from trainer.game.effects import apply
from trainer.game.rulebook import Rulebook
from trainer.game.rulings import Note, Step
from trainer.game.shoe import make_up_due
from trainer.game.table import Shoe, Table
from trainer.play.dealer import Moment, work
from trainer.play.simulated import SimulatedWorld, some_pool, some_stake
from trainer.questions.question import Control, Question, Unworded
from trainer.questions.scene import PackSeen, Scene, Speech, scene_of


class Episode:
    def __init__(
        self, book: Rulebook, rng: Random, skill: str, controls: tuple[Control, ...]
    ) -> None:
        self.book, self.rules, self.rng = book, book.settings, rng
        self.table = Table(book.limits)
        self.world = SimulatedWorld(self.table, self.rules, rng)
        self.past: list[ev.Event] = []
        self.focus: int | None = None
        self.pack: Callable[[], PackSeen | None] = lambda: None
        self._skill, self._controls = skill, controls
        self._story: list[Unworded] = []
        self._questions: list[Question[Unworded]] = []
        self._awaited: type[ev.Event] | None = None
        if self.rules.jackpot:
            self.happen(ev.SetPool(some_pool(book.limits, rng)))

    def happen(self, *events: ev.Event) -> None:
        for event in events:
            apply(self.table, event)
            self._note(event)

    def join_mid_shoe(self) -> None:
        shoe = self.table.shoe = Shoe(self.rules.decks)
        shoe.drawn = self.rng.randint(shoe.size // 8, shoe.size // 2)

    def seat_bystanders(self, seats: Iterable[int]) -> None:
        """Players with a bet, and a hand that they will stand on."""
        for seat in seats:
            self.happen(ev.Bet(seat, some_stake(self.book.limits, self.rng)))
            self.world.stack(seat, pat_hand(self.rng))

    def deal(self, seat: int, down: bool = False) -> None:
        """The seat's next card, whether or not it is due."""
        self.happen(ev.Deal(seat, down=down, card=self.world.card(ev.Deal(seat))))

    def making_up(self) -> Iterator[Step]:
        """Each step of making up the shoe, once it is done, until it is ready to cut."""
        while steps := make_up_due(self.table.shoe, self.rules):
            self.happen(steps[0].chore)
            yield steps[0]

    def moments(self) -> Iterator[Moment]:
        """The faultless dealer at work, to the end of the round."""
        last = None
        for moment in work(self.table, self.rules, self.world):
            if last:
                self._note(last.event)
            last = moment
            yield moment
        if last:
            self._note(last.event)

    def _note(self, event: ev.Event) -> None:
        self.past.append(event)
        if type(event) is self._awaited:
            self._awaited = None
            self._questions[-1] = replace(self._questions[-1], after=self.scene())

    def scene(self, speech: Speech | None = None) -> Scene:
        return scene_of(self.table, self.rules.seats, self.past, self.focus, self.pack(), speech)

    def spare(self) -> "Episode":
        """Another table under the same rules, for trying something out."""
        return Episode(self.book, Random(self.rng.getrandbits(64)), self._skill, self._controls)

    def play_until(self, wanted: Callable[[Moment], object]) -> Moment | None:
        return next(filter(wanted, self.moments()), None)

    def tell(self, said: Unworded) -> None:
        """Add to what the next question says of how things stand."""
        self._story.append(said)

    def ask(
        self,
        prompt: str,
        query: Query,
        clause: str,
        solution: Unworded,
        why: Note,
        *,
        of: Table | None = None,
        shown_by: ev.Event | None = None,
        scene: Scene | None = None,
        case: str | None = None,
        at_stake: Decimal | None = None,
        pause: bool = False,
    ) -> None:
        """The query is put to the table as it stands, or to `of`.

        The table shows the solution once `shown_by` has happened.
        """
        scene, table = scene or self.scene(), of or self.table
        key = query.key(table, self.book)
        self._questions.append(
            Question(
                skill=self._skill,
                clause=str(clause),
                case=case,
                scene=scene,
                story=tuple(self._story),
                prompt=Note(prompt),
                controls=self._controls,
                accepted=key.accepted,
                rests_on=key.rests_on,
                after=scene,
                solution=solution,
                why=why,
                at_stake=at_stake,
                pause=pause,
                facts=facts.kept(table, query, self.rules),
            )
        )
        self._story.clear()
        self._awaited = type(shown_by) if shown_by else None

    def finish(self, pause: bool) -> list[Question[Unworded]]:
        self._questions[-1] = replace(self._questions[-1], pause=pause)
        return self._questions
