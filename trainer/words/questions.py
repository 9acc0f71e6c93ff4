"""Turn a question's notes and events into sentences."""

from collections.abc import Callable
from typing import cast

from msgspec.structs import replace

from trainer.drills.kit.why import spelled
from trainer.game.events import Event
from trainer.game.rulebook import Text
from trainer.game.rulings import Note
from trainer.questions.question import Question, Unworded
from trainer.words.events import describe
from trainer.words.language import Language, language
from trainer.words.notes import NOTES
from trainer.words.reasons import REASONS
from trainer.words.why import WHY


def sentence_of(lang: Language, said: Unworded) -> str:
    if not isinstance(said, Note):
        return describe(lang, said, spelled)
    values = {name: _value(lang, value) for name, value in said.values.items()}
    first = lang.say(NOTES.get(said.code) or WHY.get(said.code) or REASONS[said.code], **values)
    return " ".join((first, *(sentence_of(lang, each) for each in said.more)))


def _value(lang: Language, value: object) -> object:
    if isinstance(value, Note | Event):
        return sentence_of(lang, value)
    if isinstance(value, list):  # piles of chips
        return " + ".join(f"{count} \u00d7 {lang.show(chip)}" for chip, count in value)
    return value


def in_both_languages(say: Callable[[Language], str]) -> Text:
    """For what is stored, and may be read later in either."""
    return Text(say(language("en")), say(language("es")))


def text_of(said: Unworded) -> Text:
    return in_both_languages(lambda lang: sentence_of(lang, said))


def worded(question: Question[Unworded]) -> Question[Text]:
    """The question with its sentences fixed in every language, ready to be stored."""
    sentences = {name: text_of(getattr(question, name)) for name in ("prompt", "solution", "why")}
    story = tuple(map(text_of, question.story))
    return cast(Question[Text], replace(question, story=story, **sentences))
