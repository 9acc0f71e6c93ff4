"""Ask whether a player's request is to be accepted."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from trainer.drills.kit.episode import Episode
from trainer.drills.kit.query import Query
from trainer.drills.kit.setups import one_that_gives
from trainer.drills.kit.why import ruled, why_ruled
from trainer.game import events as ev
from trainer.game import foreign
from trainer.game.procedure import allowed_by, objection
from trainer.game.settings import Settings
from trainer.game.table import Stage, Table
from trainer.questions.question import Action, Control, action
from trainer.questions.scene import speech_of

ACCEPT_OR_REFUSE = (Control("accept"), Control("refuse"))


class Ruling(Query, frozen=True):
    request: ev.AnyRequest

    @property
    def put_to_the_dealer(self) -> ev.Request:
        return self.request

    def answers(self, table: Table, rules: Settings) -> Iterable[Action]:
        refused = objection(self._when_put(table), rules, self.request)
        return [action("refuse" if refused else "accept")]

    def oddities(self, table: Table, rules: Settings) -> Iterator[str]:
        yield from foreign.on_the_table(table, rules)
        yield from foreign.in_the_request(self._when_put(table), rules, self.request)

    def _when_put(self, table: Table) -> Table:
        """A hand that is being played is past the deal, however a house deals."""
        playing = isinstance(self.request, ev.Play) and self.request.word != "even-money"
        return replace(table, stage=max(table.stage, Stage.PLAY)) if playing else table


def ask_for_a_ruling(
    episode: Episode, setups: Sequence[Callable[[Episode], ev.Request]], case: str
) -> None:
    """A request that the house forbids, if the case is `forbidden`, and else one that it allows."""
    to_refuse = case == "forbidden"

    def as_wanted(spare: Episode, request: ev.Request) -> bool:
        return bool(objection(spare.table, spare.rules, request)) == to_refuse

    request, table = one_that_gives(episode, setups, as_wanted), episode.table
    refusal = objection(table, episode.rules, request)
    scene = episode.scene(speech_of(request))
    episode.tell(request)
    episode.ask(
        "accept-it",
        Ruling(request),
        refusal.clause if refusal else allowed_by(request),
        ruled(request, refusal),
        why_ruled(table, episode.rules, request, refusal),
        scene=replace(scene, focus_hand=getattr(request, "hand", None)),
        shown_by=request,
    )
    if not refusal:
        episode.happen(request)
