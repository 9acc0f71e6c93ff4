"""Spot the error, in words: a round's captions, and a verdict as an ordinary question."""

from collections.abc import Callable
from typing import cast

from msgspec.structs import replace

from trainer.game.rulebook import Text
from trainer.questions.question import Action, Question, Unworded, action
from trainer.shift.spot import SKILL
from trainer.shift.spot.film import Film
from trainer.shift.spot.verdict import CONTROLS, PASS, STOP, Verdict
from trainer.words import findings
from trainer.words.labels import MISTAKES
from trainer.words.language import Language, language, later
from trainer.words.questions import sentence_of

_OUTCOMES = {
    "caught": later("Caught."),
    "passed": later("Rightly let through."),
    "misnamed": later("Caught, but misnamed."),
    "missed": later("Missed."),
    "late": later("Missed: the round was stopped too late."),
    "false-alarm": later("False alarm."),
}


def _text(say: Callable[[Language], str]) -> Text:
    return Text(say(language("en")), say(language("es")))


def worded(film: Film[Unworded]) -> Film[Text]:
    def text(said: Unworded) -> Text:
        return _text(lambda lang: sentence_of(lang, said))

    frames = tuple(replace(frame, told=tuple(map(text, frame.told))) for frame in film.frames)
    return cast(Film[Text], replace(film, frames=frames))


def question_of(film: Film[Text], verdict: Verdict) -> Question[Text]:
    """The moment that the verdict is about, to be stored and replayed like any other answer."""
    frame = film.frames[verdict.moment]
    mistake = None if verdict.outcome == "false-alarm" else film.mistake

    def solution(lang: Language) -> str:
        if mistake:
            return lang.say("Stop the round: %(name)s.", name=lang.say(MISTAKES[mistake.names[0]]))
        if verdict.correct:
            return lang.say("The dealer made no mistake.")
        return lang.say("Let the round go on.")

    def why(lang: Language) -> str:
        if mistake:
            due = findings.what_was_due(lang, mistake.finding)
            return " ".join(
                (
                    lang.say("Due: %(step)s", step=due)
                    if due
                    else lang.say("That step was not due."),
                    findings.money(lang, mistake.finding) or lang.say("No money was lost by it."),
                )
            )
        if film.mistake:
            later_on = " ".join(each[lang.code] for each in film.frames[film.mistake.first].told)
            return lang.say(
                "Nothing was wrong yet. The mistake came later: %(step)s", step=later_on
            )
        return lang.say("Every step of this round was by the book.")

    names = mistake.names if mistake else ()
    return Question(
        skill=SKILL,
        clause=str(verdict.clause),
        case=verdict.outcome,
        scene=frame.scene,
        story=frame.told,
        prompt=_text(lambda lang: lang.say(_OUTCOMES[verdict.outcome])),
        controls=CONTROLS,
        accepted=tuple(action(STOP, mistake=name) for name in names) or (Action(PASS),),
        rests_on=verdict.rests_on,
        after=frame.scene,
        solution=_text(solution),
        why=_text(why),
        pause=True,
    )
