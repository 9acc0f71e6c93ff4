"""A language: its translations, and how it writes amounts and lists."""

from decimal import Decimal
from functools import cache
from gettext import NullTranslations
from io import BytesIO
from pathlib import Path

LANGUAGES = {"es": "Español", "en": "English"}
SPANISH_CATALOGS = Path(__file__).with_name("es")
_SPANISH_SEPARATORS = str.maketrans(",.", ".,")


def later(message: str) -> str:
    """Marks a message for the catalog where it is written; it is translated where it is shown."""
    return message


class Language:
    def __init__(self, code: str, translations: NullTranslations) -> None:
        self.code, self.translations = code, translations

    def say(self, message: str, /, **values: object) -> str:
        return self._fill(self.translations.gettext(message), values)

    def count(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._fill(self.translations.ngettext(one, many, n), {"n": n, **values})

    def _fill(self, template: str, values: dict[str, object]) -> str:
        return template % {name: self.show(value) for name, value in values.items()}

    def show(self, value: object) -> str:
        if isinstance(value, Decimal):
            return show_amount(value, self.code)
        if isinstance(value, tuple | list):
            return " ".join(map(self.show, value))
        return str(value)


def show_number(number: float | Decimal, language: str, decimals: int = 0) -> str:
    text = f"{number:,.{decimals}f}"
    return text.translate(_SPANISH_SEPARATORS) if language == "es" else text


def show_amount(amount: Decimal, language: str) -> str:
    return show_number(amount, language, 2 if amount % 1 else 0)


@cache
def language(code: str) -> Language:
    if code != "es":
        return Language("en", NullTranslations())
    # Imported here, so that a command run in English starts without Babel.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po
    from babel.support import Translations

    translations = Translations()
    for path in sorted(SPANISH_CATALOGS.glob("*.po")):
        compiled = BytesIO()
        with path.open("rb") as source:
            write_mo(compiled, read_po(source))
        compiled.seek(0)
        translations.merge(Translations(compiled))
    return Language("es", translations)
