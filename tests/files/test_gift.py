from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from random import Random

import pytest

from tests.test_docs import block
from tests.written import EN, GIFT, ONE_OF_EACH, gift, notes, problems, question
from trainer.files.faults import BadFileError
from trainer.files.questions import read_questions
from trainer.files.questions.checks import UnfitError, checked, read_tags
from trainer.files.questions.gift_export import write_gift
from trainer.game.rulebook import Text
from trainer.questions.written import Option, Written
from trainer.questions.written.model import FULL, true_or_false
from trainer.words.written import KINDS, key_text


def test_each_kind_is_read_with_its_line_and_key():
    assert [(f.line, f.question.kind, key_text(EN, f.question)) for f in gift(GIFT).found] == [
        (1, "single", "The supervisor"),
        (3, "multiple", "A marked card; A bent card"),
        (5, "true-false", "False"),
        (7, "amount", "37.50"),
        (9, "short", "Señal rápida / gesto (50%)"),
        (11, "ordering", "1. Dress; 2. Report; 3. Walk to the table; 4. Clap"),
        (18, "matching", "A dispute → Supervisor; A fight → Security; Cashing chips → Cashier"),
    ]


def test_the_first_feedback_of_true_or_false_is_for_the_wrong_answer():
    assert [o.feedback.en for o in question("true-false").options] == ["Never lend.", "Quite so."]
    assert [o.feedback.en for o in question("Q {T#wrong}").options] == ["", "wrong"]


def test_odds_in_a_number_are_pointed_out():
    assert "3:2 means 3 ± 2" in notes(gift("Blackjack pays? {#3:2}").found[0])
    assert key_text(EN, question(r"Blackjack pays? {=3\:2 ~6:5}")) == "3:2"


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("The bank stands on {=17 ~16} or more.", "The bank stands on _____ or more."),
        ("The bank stands on {=17 ~16}.", "The bank stands on _____."),
        ('Is it so? {T}";', "Is it so?"),
        ("::Only a name:: {T}", "Only a name"),
        ("Is 16 <17 & a<b? {T}", "Is 16 <17 & a<b?"),
        ("[html]<p>One &amp; <b>two</b></p>\n<p>three<br></p>{T}", "One & two\nthree"),
        ("[plain]<b>bold</b> {T}", "<b>bold</b>"),
        (r"a \{b\} \= c\nd \\ {T}", "a {b} = c\nd \\"),
        ("Spread out\n\n{\n=a\n\n// an aside\n~b\n\n}", "Spread out"),
    ],
)
def test_question_text(source, text):
    assert question(source).text.en == text


def test_a_category_and_tag_comments_become_tags():
    text = "$CATEGORY: $course$/top/Conduct\n\n// [tag:Week 1]\nA {T}\n\n$CATEGORY: top\nB {T}"
    assert [found.tags for found in gift(text).found] == [("conduct", "week 1"), ()]


@pytest.mark.parametrize(
    ("source", "cause", "left_out"),
    [
        ("Describe your day. {}", "essay", True),
        ("Just a heading", "no answers", True),
        ('[html]Which? <img src\\="a.png"> {T}', "picture", True),
        ("Q {=dub*}", "wildcard", True),
        ("Q {#-3}", "0 or more", True),
        ("Q {#5.000}", "thousands", False),
        ("Q {#3.141:0.01}", "thousands", False),
        ("Q {#ten}", "not an amount", False),
        ("Q {=a ~b", "brace", False),
        ("Q {T}\nR {F}", "empty line", False),
        ("Q {\n=4\n~2 + 3 = 5\n}", "\\=", False),
        ("Q {~a ~b}", "No answer is marked", False),
        ("Q {~%50%a ~%50%b}", "Add a wrong one", False),
        ("Q {~%70%a ~%50%b ~c}", "add up to 100", False),
        ("Q {=%50%a}", "full credit", False),
        ("Q {=a ~a}", "twice", False),
        ("Q {=a->x =b}", "needs its match", False),
        ("Q {>a\nb\nc}", "line of its own", False),
        ("Q {=a" + "".join(f" ~{n}" for n in range(30)) + "}", "12 answers", False),
        ("Q" * 2001 + " {T}", "2000 characters", False),
    ],
)
def test_a_problem_is_listed_by_line_and_its_neighbours_survive(source, cause, left_out):
    reading = gift(f"Before {{T}}\n\n{source}\n\nAfter {{F}}")
    assert [found.question.text.en for found in reading.found] == ["Before", "After"]
    assert cause in problems(reading)[3]
    assert [each.left_out for each in reading.problems] == [left_out]


def test_a_file_as_windows_saves_it():
    saved = GIFT.replace("\n", "\r\n")
    assert read_questions(Path("a.txt"), saved.encode("utf-8-sig"), "en").found == gift(GIFT).found
    for encoding in ("cp1252", "utf-16"):
        with pytest.raises(BadFileError) as refusal:
            read_questions(Path("a.txt"), saved.encode(encoding), "en")
        assert "choose UTF-8" in refusal.value.explain(EN)


def test_a_code_fence_is_no_part_of_a_question():
    reading = read_questions(Path("pasted"), b"```gift\nIs it? {T}\n```\n", "en")
    assert [(found.line, found.question.text.en) for found in reading.found] == [(2, "Is it?")]


def test_the_example_in_the_manual():
    reading = gift(block("formats.md", "gift"))
    assert reading.problems == []
    assert [found.question.kind for found in reading.found] == list(KINDS)


PIECES = [
    *"~=#{}:\\*%[]<>&/$.\"'ñ",
    *("->", "\n", " ", "  ", "//", "::", "####", "\\n", "%50%", "[html]", "<b>", "&lt;", "T"),
    *("TRUE", "3:2", "$CATEGORY:", "all of the above", "[tag:x]", "word", "más"),
]


def random_question(rng):
    languages = rng.choice([("en",), ("es",), ("en", "es")])

    def words():
        return "".join(rng.choices(PIECES, k=rng.randint(1, 3)))

    def text(chance=1):
        first = words() if rng.random() < chance else ""
        return Text(first, words() if first and len(languages) > 1 else first)

    def option(worth):
        if kind == "matching":
            return Option(text(0.9), match=text())
        if kind == "amount":
            amount, margin = (Decimal(rng.choice([0, 5, 3750, 500000])) / 100 for _ in "ab")
            return Option(worth=worth, feedback=text(0.3), amount=amount, margin=margin)
        return Option(text()) if kind == "ordering" else Option(text(), worth, text(0.3))

    kind = rng.choice(list(KINDS))
    worths = rng.choice([[100, 0], [100, 100, 100, 0, 0, 0], [75, 25, -100, 0], [0, 100, 12.5]])
    options = tuple(option(Decimal(worth)) for worth in worths)
    if kind == "true-false":
        options = true_or_false(worths[0] == FULL, text(0.5), text(0.5))
    clause, kept = rng.choice([None, "deal.burn"]), rng.random() < 0.5
    written = Written(kind, text(), options, text(0.5), clause, languages, text(0.5).en, kept)
    return checked(written), read_tags([words()])


def test_an_export_reads_back_as_the_same_questions():
    rng, bank = Random(1), [(question(kind), ()) for kind in ONE_OF_EACH]
    while len(bank) < 1500:
        with suppress(UnfitError):
            bank.append(random_question(rng))
    reading = read_questions(Path("bank.gift.txt"), write_gift(bank).encode(), "en")
    assert problems(reading) == {}
    for found, exported in zip(reading.found, bank, strict=True):
        assert (found.question, found.tags) == exported


def test_no_jumble_of_marks_crashes_the_reader():
    rng = Random(2)
    for _ in range(3000):
        inside = "".join(rng.choices([*PIECES, "1", "..", "=", "~", "<![", "<!--"], k=6))
        reading = gift(rng.choice(["", "[html]"]) + f"Q {{{inside}}}")
        assert reading.found or reading.problems
