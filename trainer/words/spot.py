"""Spot the error, in words: a round's captions, and a verdict as an ordinary question."""

from collections.abc import Iterator
from itertools import islice
from typing import cast

from msgspec.structs import replace

from trainer.audit.findings import Finding
from trainer.drills.kit.why import why_due
from trainer.game.procedure import due
from trainer.game.rulebook import Text
from trainer.game.rulings import Note
from trainer.game.settings import Settings
from trainer.game.settling import may_be_settled
from trainer.questions.question import Action, Question, Unworded, action
from trainer.shift.spot import SKILL
from trainer.shift.spot.film import Film, Mistake, tables
from trainer.shift.spot.verdict import CONTROLS, PASS, STOP, Verdict
from trainer.words import findings
from trainer.words.labels import MISTAKES
from trainer.words.language import Language, later
from trainer.words.questions import in_both_languages, sentence_of, text_of

_OUTCOMES = {
    "caught": later("Caught."),
    "passed": later("Rightly let through."),
    "misnamed": later("Caught, but misnamed."),
    "missed": later("Missed."),
    "late": later("Missed: the round was stopped too late."),
    "false-alarm": later("False alarm."),
}


def worded(film: Film[Unworded]) -> Film[Text]:
    frames = tuple(replace(frame, told=tuple(map(text_of, frame.told))) for frame in film.frames)
    return cast(Film[Text], replace(film, frames=frames))


def _why_it_was_due(film: Film[Text], mistake: Mistake, rules: Settings) -> Note | None:
    """None unless that step is due on the table just before the mistake."""
    chore, index = mistake.finding.due, film.frames[mistake.first].index
    table = next(islice(tables(film.start, film.events), index, None))
    steps = due(table, rules) + may_be_settled(table, rules)
    return next((why_due(table, rules, step.chore) for step in steps if step.chore == chore), None)


def _what_went_wrong(lang: Language, finding: Finding, reason: Note | None) -> Iterator[str]:
    if step := findings.what_was_due(lang, finding):
        if reason:
            yield sentence_of(lang, reason)
        yield lang.say("Due: %(step)s", step=step)
    else:
        yield findings.title(lang, finding) + "."
    yield findings.money(lang, finding) or lang.say("No money was lost by it.")


def question_of(film: Film[Text], verdict: Verdict, rules: Settings) -> Question[Text]:
    """The moment that the verdict is about, to be stored and replayed like any other answer."""
    frame = film.frames[verdict.moment]
    mistake = None if verdict.outcome == "false-alarm" else film.mistake
    reason = _why_it_was_due(film, mistake, rules) if mistake else None

    def solution(lang: Language) -> str:
        if mistake:
            return lang.say("Stop the round: %(name)s.", name=lang.say(MISTAKES[mistake.names[0]]))
        if verdict.correct:
            return lang.say("The dealer made no mistake.")
        return lang.say("Let the round go on.")

    def why(lang: Language) -> str:
        if mistake:
            return " ".join(_what_went_wrong(lang, mistake.finding, reason))
        if film.mistake:
            later_on = " ".join(each[lang.code] for each in film.frames[film.mistake.first].told)
            return lang.say(
                "Nothing was wrong yet. The mistake came later: %(step)s", step=later_on
            )
        return lang.say("Every step of this round was by the book.")

    names = mistake.names if mistake else ()
    return Question(
        skill=SKILL,
        clause=str(verdict.clause or ""),
        case=verdict.outcome,
        scene=frame.scene,
        story=frame.told,
        prompt=in_both_languages(lambda lang: lang.say(_OUTCOMES[verdict.outcome])),
        controls=CONTROLS,
        accepted=tuple(action(STOP, mistake=name) for name in names) or (Action(PASS),),
        rests_on=verdict.rests_on,
        after=frame.scene,
        solution=in_both_languages(solution),
        why=in_both_languages(why),
        pause=True,
    )
