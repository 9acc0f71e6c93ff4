from fractions import Fraction
from itertools import combinations
from random import Random

import msgspec
import pytest

from tests.written import EN, ES, ONE_OF_EACH, question, right_answer, ticking
from trainer.questions.grading import ForeignResponseError, UnreadableAmountError
from trainer.questions.written import Written, credit, dealt, read_given, rekeyed, same_key
from trainer.words.amounts import read_amount
from trainer.words.written import answer_text, feedback_texts, key_text


def earns(paper, posted):
    return credit(paper, read_given(paper, posted, read_amount))


def papers(source, count=30):
    return [dealt(question(source), Random(seed)) for seed in range(count)]


@pytest.mark.parametrize("kind", ONE_OF_EACH)
def test_no_shuffle_changes_a_mark_or_its_words(kind):
    said = set()
    for paper in papers(kind):
        assert msgspec.json.decode(msgspec.json.encode(paper), type=Written) == paper
        given = read_given(paper, right_answer(paper), read_amount)
        assert credit(paper, given) == 1
        assert read_given(paper, given, read_amount) == given
        assert read_given(paper, [" "], read_amount) == read_given(paper, [], read_amount) == ()
        assert credit(paper, ()) == 0
        assert same_key(paper, question(kind))
        said.add((answer_text(EN, paper, given), key_text(EN, paper)))
    assert len(said) == 1


@pytest.mark.parametrize("kind", ["single", "multiple", "ordering", "matching"])
def test_the_right_values_differ_from_paper_to_paper(kind):
    assert len({tuple(right_answer(paper)) for paper in papers(kind)}) >= 3


def test_steps_never_come_in_order_unless_there_are_two():
    assert all(earns(paper, list("123")) == 0 for paper in papers("Q {>\na\nb\nc\n}"))
    assert {earns(paper, list("12")) for paper in papers("Q {>\na\nb\n}")} == {0, 1}


def test_choices_that_speak_of_each_other_keep_their_order():
    for last in ("All of the above", "Ninguna de las anteriores", "A y B son correctas"):
        assert {p.shown[-1].text.en for p in papers(f"Q {{~one ~two ={last}}}")} == {last}


@pytest.mark.parametrize(
    ("ticked", "share"),
    [
        (["A marked card"], Fraction(1, 2)),
        (["A marked card", "A bent card", "A win"], Fraction(2, 3)),
        (["A marked card", "A win"], Fraction(1, 6)),
        (["A win"], 0),
    ],
)
def test_a_wrong_tick_takes_its_share_away(ticked, share):
    paper = papers("multiple")[1]
    assert earns(paper, ticking(paper, *ticked)) == share


@pytest.mark.parametrize(
    "answers",
    [
        "~%50%a ~%50%b ~c",
        "~%33.33333%a ~%33.33333%b ~%33.33333%c ~%-5%d ~%-5%e",
        "~%75%a ~%25%b ~%-100%c ~d",
        "~%100%a ~b ~c ~d",
    ],
)
def test_ticking_every_box_earns_nothing_and_only_the_key_earns_all(answers):
    paper = question(f"Q {{{answers}}}")
    boxes = [str(n) for n in range(1, len(paper.options) + 1)]
    assert earns(paper, boxes) == 0
    for ticked in (list(each) for n in range(len(boxes)) for each in combinations(boxes, n)):
        assert 0 <= earns(paper, ticked) <= 1
        assert (earns(paper, ticked) == 1) == (ticked == right_answer(paper))


@pytest.mark.parametrize(
    ("key", "typed", "share"),
    [
        ("37.50", "37,5", 1),
        ("37,5", " $37.5", 1),
        ("37.50", "375", 0),
        ("5", "5.000", 0),
        ("5000", "5.000", 1),
        ("0", "0", 1),
        ("3:2", "1", 1),
        ("3:2", "5,01", 0),
        ("1..2", "2", 1),
        ("=%50%10:2 =10", "10", 1),
        ("=%50%10:2 =10", "11", Fraction(1, 2)),
    ],
)
def test_amounts(key, typed, share):
    assert earns(question(f"Q {{#{key}}}"), [typed]) == share


@pytest.mark.parametrize("typed", ["37,555,5", "3:2", "NaN", "-5"])
def test_an_unreadable_amount_is_asked_again(typed):
    with pytest.raises(UnreadableAmountError):
        earns(question("amount"), [typed])


@pytest.mark.parametrize(
    ("typed", "share"),
    [
        ("  SEÑAL   rapida ", 1),
        ("sen\u0303al\u00a0ra\u0301pida", 1),
        ("senal rápida", 0),
        ("señalrápida", 0),
        ("Gesto", Fraction(1, 2)),
    ],
)
def test_short_answers(typed, share):
    assert earns(question("short"), [typed]) == share


def test_half_made_answers_are_kept_as_they_are():
    steps, pairs = papers("ordering")[0], papers("matching")[0]
    half = ["", *right_answer(steps)[1:]]
    assert read_given(steps, half, read_amount) == tuple(half)
    assert earns(steps, half) == earns(steps, list("1111")) == 0
    assert earns(pairs, ["", *right_answer(pairs)[1:]]) == Fraction(2, 3)
    assert answer_text(EN, question("matching"), ("", "4", "")) == "A fight → Bar"


@pytest.mark.parametrize(
    ("kind", "posted"),
    [
        ("single", ["1", "2"]),
        ("single", ["0"]),
        ("true-false", ["3"]),
        ("multiple", ["1", "6"]),
        ("ordering", ["1", "2"]),
        ("matching", ["1", "2", "5"]),
        ("short", ["a", "b"]),
        ("short", ["a" * 201]),
    ],
)
def test_what_the_inputs_cannot_post_is_refused(kind, posted):
    with pytest.raises(ForeignResponseError):
        earns(question(kind), posted)


def test_words_follow_the_reader_and_one_language_serves_everybody():
    assert key_text(ES, question("amount")) == "37,50"
    assert key_text(ES, question("true-false")) == "Falso"
    assert key_text(ES, question("single")) == "The supervisor"
    assert key_text(EN, question("short")) == "Señal rápida / gesto (50%)"
    assert feedback_texts(EN, question("single"), ("2",)) == ["Always.", "Call."]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("=a ~b ~c", "~c ~a =b"),
        ("~%50%a ~%50%b ~c", "~%50%c ~%50%b ~a"),
        ("T", "F"),
        ("#1", "#2"),
        ("=a", "=b"),
        (">\na\nb\nc\n", ">\nc\na\nb\n"),
        ("=a->x =b->y =->z", "=b->x =a->z =->y"),
    ],
)
def test_a_regrade_keeps_the_paper_and_takes_the_new_key(old, new):
    current = question(f"Reworded {{{new}}}")
    for issued in papers(f"Q {{{old}}}", 8):
        regraded = rekeyed(issued, current)
        assert not same_key(issued, current)
        assert same_key(regraded, current)
        assert regraded.text == issued.text
        assert [o.text for o in regraded.shown] == [o.text for o in issued.shown] or old == "=a"
        assert regraded.shown_matches == issued.shown_matches
        assert earns(regraded, right_answer(issued)) < 1 == earns(regraded, right_answer(regraded))


@pytest.mark.parametrize("new", ["=a ~b ~d", "=a ~b", "=a ~b ~c ~d", "~%100%a ~b ~c"])
def test_old_answers_do_not_carry_over_to_other_choices(new):
    assert rekeyed(question("Q {=a ~b ~c}"), question(f"Q {{{new}}}")) is None


def test_a_translation_changes_no_key():
    spans = "".join(
        f'<span lang\\="{code}" class\\="multilang">{word}</span>'
        for code, word in (("en", "yes"), ("es", "sí"))
    )
    issued, current = question("Q {=yes ~no}"), question(f"[html]Q {{={spans} ~no}}")
    assert same_key(issued, current)
    assert earns(rekeyed(issued, current), ["1"]) == 1
