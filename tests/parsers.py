"""What must hold of each parser whatever it is fed, and the samples that fuzzing starts from."""

from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tests.test_docs import block
from tests.written import GIFT
from trainer.audit.auditor import audit
from trainer.files import roster, rulebook_export, situation_export
from trainer.files.audit_report import as_json
from trainer.files.audited.summing import summarise
from trainer.files.clause_wording import RULEBOOKS
from trainer.files.faults import BadFileError
from trainer.files.logs import read_log, write_log
from trainer.files.questions import columns, read_questions
from trainer.files.questions.gift_export import write_gift
from trainer.files.rulebooks import HOUSES, rulebook_in, shipped
from trainer.files.situations import read_upload, refereed
from trainer.files.toml import Section
from trainer.game.cards import parse_card
from trainer.game.money import exact
from trainer.words import findings
from trainer.words.amounts import read_amount
from trainer.words.language import LANGUAGES, language, show_amount
from trainer.words.report import report

CASES = Path(__file__).with_name("cases")
LANGS = [language(code) for code in LANGUAGES]
BOOKS = {house: shipped(house) for house in HOUSES}
_FILE = Path("file")
_AIKEN = (
    "Who cuts?\nA. A player\nB) The dealer\nANSWER: A\n\n¿Y?\na. Sí\nb. No\nc. 3\nRESPUESTA: A, C\n"
)
_MARKUP = (
    "$CATEGORY: $course$/top/Pagos\n\n// [tag:a] [clause:deal.burn] [language:en,es] [order:kept]\n"
    '::N::[html]<p><span lang\\="en" class\\="multilang">A &amp; B</span></p> {\n'
    "~%50%a#so ~%50%b ~%-100%c ####why\n}\n\nPays? {#=10..20 =%50%15:7.5#near}\n"
)
_SHEET = (
    "Question;Kind;A;B;C;Answer;Margin;Tags;Language\nWho?;;x;y;z;B;;a,b;en\nPay?;;;;;37,50;1;;es\n"
    "Pair;matching;a->1;b->2;;;;;\nTrue?;;;;;V;;;\nSort;ordering;a;b;c;C,A,B;;;\nSay;;;;;a|b;;;\n"
)
_ROSTER = (
    "Turno\n\nNombre;Apellidos;Usuario;Legajo;Idioma\nAna;Pérez;ana.p;0012;es\n"
    '"Ruiz, Beto";;;1,2E+11;English\nTotal: 2\n'
)


def _storable(value):
    assert b"\\u0000" not in msgspec.json.encode(value).replace(b"\\\\", b""), "NUL gets through"


def _explained(message, values):
    for lang in LANGS:
        assert 0 < len(lang.say(message, **values).encode()) < 10_000, "an endless message"
    assert LANGS[0].translations.gettext(message) != message, "no Spanish"


def _again(read, *given):
    try:
        return read(*given)
    except BadFileError as error:
        raise AssertionError(f"what was written is refused: {error.explain(LANGS[1])}") from error


def card(content):
    if read := parse_card(content.decode(errors="replace")):
        assert parse_card(str(read)) == read


def amount(content):
    if (read := read_amount(content.decode(errors="replace"))) is not None:
        assert 0 <= read < 10**12
        for spelled in (exact(read), *(show_amount(read, code) for code in LANGUAGES)):
            assert read_amount(spelled) == read


def _rulebook(content):
    return rulebook_in(Section.of_bytes(_FILE, content))


def rulebook(content):
    book = _rulebook(content)
    _storable(book)
    assert _again(_rulebook, rulebook_export.exported(book)) == book


def situation(content):
    read = read_upload(_FILE, content, BOOKS)
    _storable((read.title, read.note, read.rounds))
    assert _again(read_upload, _FILE, situation_export.exported(read), BOOKS) == read
    rounds = refereed(_FILE, read)
    for lang in LANGS:
        assert list(report(lang, read, rounds, True))


def _log(content):
    return [replace(row, line=0) for row in read_log(_FILE, BytesIO(content))]


def log(content):
    rows = _log(content)
    _storable(rows)
    book, lang = BOOKS[HOUSES[len(content) % 4]], LANGS[len(content) // 4 % 2]
    write_log(written := BytesIO(), "csv", lang, rows)
    assert _again(_log, written.getvalue()) == rows
    for done in audit(rows, book):
        for finding in done.findings:
            assert as_json(lang, finding)["text"]
            assert list(findings.entry(lang, book, finding))
    for share in summarise(_FILE, rows, book).shares.values():
        assert all(abs(entry.cost_cents) < 2**63 for entry in share.entries)


def questions(content, name="file.txt"):
    reading = read_questions(Path(name), content, "en")
    for words in [p.cause for p in reading.problems] + [n for f in reading.found for n in f.notes]:
        _explained(*words)
    if found := [(each.question, each.tags) for each in reading.found]:
        _storable(found)
        again = _again(read_questions, _FILE, write_gift(found).encode(), "en")
        assert [(each.question, each.tags) for each in again.found] == found


def people(content):
    for entry in roster.read_roster(_FILE, content).entries:
        _storable((entry.name, entry.username, entry.staff_number))
        if entry.fault:
            _explained(*entry.fault)
        else:
            assert 0 < len(entry.name) <= 80
            fields = entry.name, entry.username, entry.staff_number, entry.language, entry.line
            assert roster.checked(*fields) == entry


def _files(folder, pattern):
    return [path.read_bytes() for path in sorted(folder.glob(pattern))]


def _stretches_of_logs():
    for content in _files(CASES / "logs", "*.csv"):
        header, *lines = content.splitlines(keepends=True)
        yield from (header + b"".join(lines[n : n + 70]) for n in range(0, 1200, 150))


def _encoded(*texts):
    return [text.encode() for text in texts]


class Parser(NamedTuple):
    oracle: Callable[[bytes], None]
    samples: Callable[[], object]
    shape: str = "lines"

    def check(self, content):
        """Whether it was accepted. Anything raised is a failure."""
        try:
            self.oracle(content)
        except BadFileError as error:
            _explained(*error.cause)
            for lang in LANGS:
                error.explain(lang).encode()
            return False
        return True


PARSERS = {
    "cards": Parser(card, lambda: _encoded("Ah", "10d", "tD", "K"), "bytes"),
    "amounts": Parser(amount, lambda: _encoded("37,50", "$ 5.000", "1,250,000.5 €"), "bytes"),
    "situations": Parser(
        situation,
        lambda: (
            _files(CASES / "situations", "*.toml")
            + _encoded(block("formats.md#Situations", "toml"))
        ),
        "toml",
    ),
    "rulebooks": Parser(
        rulebook,
        lambda: (
            [(RULEBOOKS / f"{house}.toml").read_bytes() for house in HOUSES]
            + _encoded(block("rulebooks.md", "toml"))
        ),
        "toml",
    ),
    "logs": Parser(log, _stretches_of_logs),
    "gift": Parser(questions, lambda: _encoded(_MARKUP, *GIFT.split("\n\n"))),
    "aiken": Parser(questions, lambda: _encoded(_AIKEN)),
    "sheets": Parser(
        lambda content: questions(content, "file.csv"),
        lambda: _encoded(_SHEET) + [columns.template(lang, "csv") for lang in LANGS],
    ),
    "rosters": Parser(people, lambda: _encoded(_ROSTER)),
}
