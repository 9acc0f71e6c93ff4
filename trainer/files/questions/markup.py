"""The HTML of a GIFT file as plain text, in each language that it marks."""

import re
from html.parser import HTMLParser

from trainer.files.questions.reading import LeftOutError
from trainer.game.rulebook import Text
from trainer.questions.written.model import either
from trainer.words.language import later

# Text with no stated format may hold HTML, but `total < 17` is none.
LOOKS_LIKE_HTML = re.compile(
    r"<(?:/(?:p|b|i|u|em|strong|span|div|li|a|su[bp])>|br ?/?>|img )|&(?:[a-z]{2,6}|#\d+);", re.I
)
_COMMENT = re.compile(r"<!--.*?(?:(-->)|\Z)", re.DOTALL)
_NO_CHARACTER = re.compile(r"&#[0-9]{20,};?")
_BLOCKS = {"p", "div", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "table"}
_MEDIA = {"img", "video", "audio", "iframe", "object", "svg"}
_MARKS = {"br": "\n", "td": " ", "th": " ", "sup": "^"}


class _Plain(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.texts = {"en": "", "es": ""}
        self._spans: list[str | None] = []
        self._hidden = False

    def _write(self, text: str, *, new_line: bool = False) -> None:
        only = next(filter(None, reversed(self._spans)), None)
        for code, so_far in self.texts.items():
            if only in (None, code) and not (new_line and so_far.rstrip(" ").endswith("\n")):
                self.texts[code] += text

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _MEDIA:
            raise LeftOutError(later("It has a picture, sound or video, which cannot be shown."))
        if tag == "span":
            given = dict(attrs)
            marked = "multilang" in (given.get("class") or "")
            self._spans.append((given.get("lang") or "")[:2].lower() if marked else None)
        self._hidden = tag in ("script", "style")
        self._write(_MARKS.get(tag, ""))
        if tag in _BLOCKS:
            self._write("\n", new_line=True)

    def handle_endtag(self, tag: str) -> None:
        self._hidden = False
        if tag == "span" and self._spans:
            self._spans.pop()
        if tag in _BLOCKS:
            self._write("\n", new_line=True)

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            self._write(re.sub(r"\s+", " ", data))


def from_html(html: str) -> Text:
    parser = _Plain()
    # The parser rereads the rest at each open comment, and fails on a very long number.
    html = _NO_CHARACTER.sub(
        "\ufffd", _COMMENT.sub(lambda found: "" if found[1] else found[0], html)
    )
    # A `<` that opens no tag is text, which the parser would drop at the end.
    parser.feed(re.sub(r"<(?!/?[a-zA-Z][^<>]*>)", "&lt;", html))
    parser.close()
    return either(parser.texts["en"].strip(), parser.texts["es"].strip())
