"""A situation's steps as questions, with the practice table's controls."""

from collections.abc import Callable, Iterator
from itertools import groupby

from msgspec.structs import replace

from trainer.game import events as ev
from trainer.game.effects import apply
from trainer.game.rulebook import Rulebook, Text
from trainer.game.table import Stage
from trainer.play.builder.rehearsal import Rehearsal, Step
from trainer.play.dealer import Moment
from trainer.questions.question import Question
from trainer.school import RefusedError
from trainer.shift import as_question
from trainer.shift.answer_keys import open_key
from trainer.shift.state import Options, Shift, copied
from trainer.store.situations import Stored
from trainer.words.language import Language, language, later
from trainer.words.questions import worded
from trainer.words.recap import recap
from trainer.words.situations import halted

_OPTIONS = Options("practice", players=0)


class UnfinishedError(RefusedError):
    def __init__(self, rehearsal: Rehearsal) -> None:
        super().__init__(later("The situation is not finished under these rules."))
        self._halt = rehearsal.halt

    def explain(self, lang: Language) -> str:
        assert self._halt
        return f"{super().explain(lang)} {halted(lang, self._halt)}"


def questions_of(stored: Stored, book: Rulebook) -> list[Question[Text]]:
    """One for each ticked step, in the order of play. Each stands alone."""
    layout, rehearsal = stored.layout, Rehearsal(stored.layout, book)
    asked = [
        with_note(question, stored.note)
        for _, question in posed_steps(rehearsal, lambda step: is_ticked(rehearsal, step))
        if question
    ]
    if rehearsal.halt:
        raise UnfinishedError(rehearsal)
    if not layout.ticks:
        raise RefusedError(later("No step of the situation is ticked to be asked."))
    if len(asked) < layout.ticks:
        raise RefusedError(
            later("A ticked step of the situation does not arise under these rules.")
        )
    return asked


def is_ticked(rehearsal: Rehearsal, step: Step) -> bool:
    return step.name in rehearsal.layout.rounds[step.round - 1].ask


def with_note(question: Question[Text], note: Text) -> Question[Text]:
    why = Text(f"{question.why.en} {note.en}".strip(), f"{question.why.es} {note.es}".strip())
    return replace(question, why=why)


def _with_the_past(rehearsal: Rehearsal) -> Iterator[tuple[Step, list[Moment]]]:
    for _, steps in groupby(rehearsal.steps(), lambda step: step.round):
        past: list[Moment] = []
        for step in steps:
            yield step, past
            past.append(step.moment)


def posed_steps(
    rehearsal: Rehearsal, wanted: Callable[[Step], bool]
) -> Iterator[tuple[Step, Question[Text] | None]]:
    """Every step, and the question of each that is wanted and can be asked."""
    for step, past in _with_the_past(rehearsal):
        yield step, _question(rehearsal, past, step.moment) if step.name and wanted(step) else None


def weighed_steps(
    rehearsal: Rehearsal, wanted: Callable[[Step], bool]
) -> Iterator[tuple[Step, tuple[str, ...]]]:
    """Likewise, with only the assumptions that each question would rest on, which is quicker."""
    for step, past in _with_the_past(rehearsal):
        if step.name and wanted(step):
            shift = _shift_at(rehearsal, past, step.moment.event)
            yield step, open_key(shift, rehearsal.book).rests_on
        else:
            yield step, ()


def _question(rehearsal: Rehearsal, past: list[Moment], moment: Moment) -> Question[Text]:
    shift = _shift_at(rehearsal, past, moment.event)
    question = worded(as_question.asked(shift, rehearsal.book))
    told = (recap(language(code), shift.table, past, moment.event) for code in ("en", "es"))
    story = tuple(Text(*pair) for pair in zip(*told, strict=True))
    after = copied(shift)
    after.waiting.clear()
    if not moment.refusal:
        apply(after.table, moment.event)
    if isinstance(moment.event, ev.Chore):
        after.ritual.append(moment.event)
    scene = as_question.scene(after, rehearsal.book.settings)
    return replace(question, story=story + question.story, after=scene)


def _shift_at(rehearsal: Rehearsal, past: list[Moment], coming: ev.Event) -> Shift:
    """The practice table as it would stand at this step."""
    table = rehearsal.table
    begun = table.stage > Stage.BETS or isinstance(coming, ev.Deal)
    asked = [moment.event.seat for moment in past if isinstance(moment.event, ev.Ask)]
    shift = Shift(
        _OPTIONS,
        0,
        table,
        round=rehearsal.round_number,
        ritual=[moment.event for moment in past if isinstance(moment.event, ev.Chore)],
        waiting=[coming] if isinstance(coming, ev.Request) else [],
        bets_made=begun or isinstance(coming, ev.Bet | ev.BetBehind | ev.BetJackpot),
        bets_closed=begun,
        asked=asked[-1] if asked else None,
    )
    return copied(shift)
