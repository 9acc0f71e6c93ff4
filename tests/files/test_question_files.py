"""Aiken, and spreadsheets of questions."""

from datetime import time
from io import BytesIO
from pathlib import Path

import pytest

from tests.written import EN, ES, notes, problems
from trainer.files.faults import BadFileError
from trainer.files.questions import read_questions
from trainer.files.questions.columns import template
from trainer.files.tables import write_table
from trainer.game.rulebook import Text
from trainer.words.written import KINDS, key_text


def read(content, name="bank.csv"):
    content = content.encode() if isinstance(content, str) else content
    return read_questions(Path(name), content, "es")


def keys(reading):
    return [(found.question.kind, key_text(EN, found.question)) for found in reading.found]


def test_aiken():
    reading = read(
        "Is <b> & {this} text?\nOn two lines\nA. yes\nB)no\nANSWER: B\n"
        "¿Cuáles?\na) una\n\nb) dos\nc) tres\nRespuesta: a y c",
        "bank.txt",
    )
    assert keys(reading) == [("single", "no"), ("multiple", "una; tres")]
    assert reading.found[0].question.text.en == "Is <b> & {this} text?\nOn two lines"


def test_aiken_errors_by_line():
    lines = ["Lonely", "A) x", "ANSWER: A", "A) stray", "ANSWER: A", "Cut short", "A) x", "B) y"]
    lines += ["Sound", "A) x", "B) y", "ANSWER: A", "Bad key", "A) x", "B) y", "ANSWER: C", "End"]
    reading = read("\n".join(lines), "bank.txt")
    assert [found.line for found in reading.found] == [9]
    assert list(problems(reading)) == [3, 4, 5, 9, 16, 17]
    assert problems(reading)[9] == "The question on line 6 has no ANSWER line."


@pytest.mark.parametrize("lang", [EN, ES], ids=["en", "es"])
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_template_imports_as_one_question_of_each_kind(lang, kind):
    reading = read(template(lang, kind), f"bank.{kind}")
    assert reading.problems == []
    assert [kind for kind, _ in keys(reading)] == list(KINDS)
    assert keys(reading)[2:4] == [("true-false", "False"), ("amount", "37.50")]


@pytest.mark.parametrize(
    ("row", "key"),
    [
        (";x;y;z;b)", ("single", "y")),
        (";x;;z;C", ("single", "z")),
        (";x;y;z;Z ", ("single", "z")),
        (";x;y;z;2", ("single", "y")),
        (";16;17;18;17", ("single", "17")),
        (";x;y;z;A, C", ("multiple", "x; z")),
        (";;;;Verdadero", ("true-false", "True")),
        ("V/F;;;;no", ("true-false", "False")),
        ("V/F;Verdadero;Falso;;B", ("true-false", "False")),
        (";;;;5.000", ("amount", "5,000")),
        ("IMPORTE;;;;37,5 +/- 0,5", ("amount", "37.50 ± 0.50")),
        (";;;;3:2 | 3 a 2", ("short", "3:2 / 3 a 2")),
        ("Ordenar;x;y;z;C, A, B", ("ordering", "1. z; 2. x; 3. y")),
        (";x -> 1;y → 2;-> 3;", ("matching", "x → 1; y → 2")),
    ],
)
def test_a_row(row, key):
    assert keys(read(f"Enunciado;Tipo;Opción A;opcion 2;C;Respuesta correcta\nQ;{row}")) == [key]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Q,,x,y,D,", "among the letters A, B"),
        ("Q,,2,3,2,", "two choices"),
        ("Q,,x,y,,", "No answer is marked"),
        (",,x,y,A,", "no text"),
        ("Q,essay,,,x,", "no kind"),
        ("Q,amount,,,lots,", "not an amount"),
        ("Q,amount,,,37,5,", "more cells"),
        ("Q,,x,y,A,deal.nothing", "no clause"),
    ],
)
def test_a_bad_row_is_listed_by_line(row, cause):
    reading = read(f"Week 1\nQuestion,Kind,A,B,Answer,Clause\n\n{row}\nSound,,x,y,A,deal.burn")
    assert cause in problems(reading)[4]
    assert [found.line for found in reading.found] == [5]


def test_an_answer_that_a_comma_may_have_split_is_not_taken_with_a_margin():
    typed = "Question,Kind,Answer,Margin,Tags\nPay 25 at 3 to 2,amount,%s"
    with pytest.raises(BadFileError) as raised:
        read(typed % "37,5")
    assert "line 2: “37,5” may be one amount" in raised.value.explain(EN)
    assert keys(read(typed % '"37,5"')) == [("amount", "37.50")]
    assert keys(read(typed % "37.00,5")) == [("amount", "37 ± 5")]


def test_a_key_that_is_also_a_card_is_pointed_out():
    reading = read("Question,A,B,Answer\nWhich card counts 11?,K,A,A")
    assert "read as a letter" in notes(reading.found[0])


def test_both_languages_and_unknown_columns():
    reading = read("Pregunta,Question (EN),A,A en,B,Clave,Autor\n¿Quién?,Who?,Él,He,21,A,Bo")
    question = reading.found[0].question
    assert (question.text, question.languages) == (Text("Who?", "¿Quién?"), ("en", "es"))
    assert [each.text for each in question.options] == [Text("He", "Él"), Text("21", "21")]
    assert problems(reading) == {1: "These columns are not read: Autor."}


def test_what_excel_made_of_a_key_is_never_misread():
    book = BytesIO()
    rows = [("Q", 37.5), ("R", time(3, 2)), ("S", 5.125), ("T", True)]
    write_table(book, "xlsx", EN, ("Question", "Answer"), rows)
    reading = read(book.getvalue(), "bank.xlsx")
    assert keys(reading) == [("amount", "37.50"), ("true-false", "True")]
    assert "Format the cell as text" in problems(reading)[3]
    assert "not an amount" in problems(reading)[4]


@pytest.mark.parametrize(
    ("content", "cause"),
    [("", "no questions"), ("Dear Bo", "not GIFT"), ("Q {T}\n\n" * 5001, "over 5000 questions")],
    ids=["empty", "letter", "long"],
)
def test_a_file_that_is_refused_whole(content, cause):
    with pytest.raises(BadFileError) as refusal:
        read(content, "bank.txt")
    assert cause in refusal.value.explain(EN)
