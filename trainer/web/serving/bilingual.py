"""For the terminal, and for a reply that is given before the reader's language is known."""

from trainer.words.language import LANGUAGES, language


def in_both(message: str, **values: object) -> list[str]:
    return [language(code).say(message, **values) for code in LANGUAGES]
