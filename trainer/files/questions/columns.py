"""The columns of a spreadsheet of questions, and the template that shows them."""

from decimal import Decimal
from io import BytesIO
from string import ascii_uppercase

from trainer.files.questions.checks import MAX_OPTIONS
from trainer.files.tables import Format, write_table
from trainer.game.clauses import Clause
from trainer.words.language import Language, later
from trainer.words.written import KINDS

LETTERS = ascii_uppercase[:MAX_OPTIONS]
# The first two of each are the template's, in English and in Spanish.
_WORDED = {
    "question": ("Question", "Pregunta", "Text", "Texto", "Enunciado", "Question text"),
    "answer": ("Answer", "Respuesta", "Key", "Clave", "Correct", "Correcta", "Correct answer",
               "Right answer", "Respuesta correcta", "Solución"),
    "feedback": ("Feedback", "Explicación", "Explanation", "Retroalimentación", "Comentario"),
    **{
        letter: (letter, letter, *(
            f"{word} {mark}"
            for word in ("Option", "Opción", "Choice", "Answer", "Respuesta")
            for mark in (letter, number)
        ))
        for number, letter in enumerate(LETTERS, 1)
    },
}  # fmt: skip
_LANGUAGE_NAMES = {"en": ("en", "English", "inglés"), "es": ("es", "Spanish", "español")}
COLUMNS: dict[str, tuple[str, ...]] = {
    **_WORDED,
    **{
        f"{name} {code}": tuple(f"{alias} ({word})" for word in words for alias in aliases)
        for name, aliases in _WORDED.items()
        for code, words in _LANGUAGE_NAMES.items()
    },
    "kind": ("Kind", "Tipo", "Type", "Question type", "Tipo de pregunta"),
    "margin": ("Margin", "Margen", "Tolerance", "Tolerancia"),
    "tags": ("Tags", "Etiquetas", "Tag", "Etiqueta", "Topic", "Tema", "Category", "Categoría"),
    "clause": ("Clause", "Cláusula"),
    "language": ("Language", "Idioma"),
    "name": ("Name", "Nombre", "Title", "Título"),
}
REQUIRED = [(name, f"{name} en", f"{name} es") for name in ("question", "answer")]

_SHOWN = ("kind", "question", *LETTERS[:6], "answer", "margin", "feedback", "tags", "clause")
_EXAMPLES: tuple[tuple[str, str, str, object], ...] = (
    (KINDS["single"], later("A guest disputes a payment. What do you do first?"),
     later("Argue the point|Call the supervisor|Pay what is asked"), "B"),
    (KINDS["multiple"], later("Which of these do you report?"),
     later("A marked card|A damaged chip|A winning hand"), "A, B"),
    (KINDS["true-false"], later("You may lend money to a guest."), "", False),
    (KINDS["amount"], later("How much are three chips of 12.50?"), "", Decimal("37.50")),
    (KINDS["short"], later("What is the box that the cards are dealt from called?"), "",
     later("shoe | the shoe")),
    (KINDS["ordering"], later("Put the start of a shift in order."),
     later("Change into uniform|Report to the pit|Go to the table"), None),
    (KINDS["matching"], later("Who deals with each of these?"),
     later("A dispute -> Supervisor|Cashing chips -> Cashier|A fight -> Security"), None),
)  # fmt: skip


def template(lang: Language, kind: Format) -> bytes:
    """One example of each kind."""
    rows: list[list[object]] = []
    for name, question, options, answer in _EXAMPLES:
        cells: dict[str, object] = {"kind": lang.say(name), "question": lang.say(question)}
        cells.update(zip(LETTERS, lang.say(options).split("|") if options else (), strict=False))
        cells["answer"] = lang.say(answer) if isinstance(answer, str) else answer
        cells.update(tags=lang.say("example"), clause=None if rows else Clause.RULING.value)
        rows.append([cells.get(column) for column in _SHOWN])
    header = [COLUMNS[column][lang.code == "es"] for column in _SHOWN]
    written = BytesIO()
    write_table(written, kind, lang, header, rows, title=lang.say("Questions"), for_typing=True)
    return written.getvalue()
