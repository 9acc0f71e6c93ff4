"""What was right in another house, in words."""

from decimal import Decimal
from typing import Any

from msgspec.structs import replace

from trainer.drills.changes.contrast import Answers
from trainer.drills.changes.differences import former_answers
from trainer.drills.sets.standalone import Asked
from trainer.game import events as ev
from trainer.game.rulebook import Rulebook, Text
from trainer.game.rulings import Note
from trainer.questions.question import Action, Question, Unworded
from trainer.words.language import Language, later
from trainer.words.names import action_name
from trainer.words.questions import in_both_languages, sentence_of, worded

LIMITS = {
    "limits.min": later("The minimum bet is %(amount)s."),
    "limits.max": later("The maximum bet is %(amount)s."),
    "limits.chip": later("The smallest chip is %(amount)s."),
    "limits.jackpot_stake": later("The jackpot stake is %(amount)s."),
}
_WITH_AN_AMOUNT = {"pay": later("Pay %(amount)s."), "ride": later("Let %(amount)s ride.")}
_SAID: dict[str, Unworded] = {
    "count": ev.Count(),
    "wash": ev.Wash(),
    "peek": ev.Peek(),
    "to-the-cut": Note("ready-to-cut"),
    "end-the-deal": Note("deal-is-over"),
    "stop-and-call": Note("stop-and-call"),
}


def answer_in_words(lang: Language, question: Question[Any], answers: Answers) -> str:
    """Answers that are equally right, as one sentence."""
    if not answers:
        return lang.say("This does not arise.")
    first = answers[0]
    if answers[1:] and first.verb == "offer-cut":
        return sentence_of(lang, Note("offer-any-player"))
    if answers[1:] and first.verb == "settle-first":
        return sentence_of(lang, Note("begin-anywhere"))
    if first.verb in _WITH_AN_AMOUNT and first.values:
        return lang.say(_WITH_AN_AMOUNT[first.verb], amount=Decimal(first.values[0][1]))
    if said := _SAID.get(first.verb) or _as_a_step(first):
        return sentence_of(lang, said)
    return action_name(lang, question.controls, first) + "."


def _as_a_step(answer: Action) -> Unworded | None:
    values: list[Any] = [int(each) if each.isdecimal() else each for _, each in answer.values]
    match answer.verb, values:
        case "deal", [face, seat]:
            return ev.Deal(seat, down=face == "down")
        case "fan", [decks, facing]:
            return ev.Fan(decks, facing == "backs-up")
        case "shuffle", []:
            return ev.Shuffle(None)
        case "remedy", [remedy]:
            return Note(f"remedy-{remedy}")
        case "settle-first", [seat]:
            return Note("begin-with", {"seat": seat})
    step = _STEPS.get(answer.verb)
    return step(*values) if step else None


# The fields of these controls are those of the step, in the same order.
_STEPS: dict[str, type[ev.Chore]] = {
    "new-decks": ev.NewShoe,
    "hand-over": ev.HandOver,
    "shuffle": ev.Shuffle,
    "comb": ev.Comb,
    "offer-cut": ev.OfferCut,
    "authorise": ev.Authorise,
    "marker": ev.PlaceMarker,
    "burn": ev.Burn,
}


def worded_against(old: Rulebook | None, question: Asked) -> Question[Text]:
    """As `worded`. If the question is about a change, its verdict also gives the old answer."""
    stored, former = worded(question), former_answers(question)
    if old is None or former is None:
        return stored

    def why(lang: Language) -> str:
        house = lang.say("%(house)s, version %(n)s", house=old.name[lang.code], n=old.version)
        was = lang.say("There was no such step before (%(house)s).", house=house)
        if former:
            answer = answer_in_words(lang, question, former)
            was = lang.say("By the old rule (%(house)s): %(answer)s", house=house, answer=answer)
        return f"{stored.why[lang.code]} {was}"

    return replace(stored, why=in_both_languages(why))
