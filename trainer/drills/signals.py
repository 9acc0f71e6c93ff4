"""Hand signals: say what the player is asking for."""

from trainer.drills.kit.drill import Drill, repeated
from trainer.drills.kit.episode import Episode
from trainer.drills.kit.hands import plain_bank
from trainer.drills.kit.query import Fixed
from trainer.drills.kit.setups import one_box, play_out_the_cues
from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.conduct import SIGNALS
from trainer.game.rulings import Note
from trainer.questions.question import Control, action
from trainer.questions.scene import Speech

_WORDS = tuple(dict.fromkeys(SIGNALS.values()))


def _act_out(episode: Episode, case: str) -> None:
    rng = episode.rng
    signal = rng.choice([signal for signal, word in SIGNALS.items() if word == case])
    # Always a pair, so that the cards say nothing of what is wanted.
    seat = one_box(episode, [rng.randint(4, 8)] * 2, plain_bank(rng))
    play_out_the_cues(episode, seat)
    episode.ask(
        "what-is-signalled",
        Fixed((action(f"means-{SIGNALS[signal]}"),)),
        Clause.SIGNALS,
        ev.Play(seat, SIGNALS[signal]),
        Note(f"signal-{signal}", {"seat": seat}).then(Note(f"why-it-means-{case}")),
        scene=episode.scene(Speech(seat, signal)),
    )


DRILL = Drill(
    skill="signals",
    clauses=(Clause.SIGNALS,),
    controls=lambda rules: tuple(Control(f"means-{word}") for word in _WORDS),
    plan=repeated(2, *_WORDS, "hit"),
    act_out=_act_out,
    brisk=True,
    can_be_scripted=False,
)
