import msgspec
from msgspec.structs import asdict, replace

from trainer.files.rulebooks import shipped
from trainer.game.rulebook import ClauseText, Line, Rulebook, Text

BOOK = shipped("progressive")
BURN = Line(Text("Burn one.", "Queme una."), ("burn_cards",))
WHEN = Line(Text("Once a shoe.", "Una vez por sabot."), ("burn_when",))
CLAUSE = ClauseText(Text("Burn", "Quema"), (BURN, WHEN))


def test_a_clause_is_its_sentences_in_either_language():
    assert CLAUSE.title["es"] == "Quema"
    assert CLAUSE.whole["en"] == "Burn one. Once a shoe."
    assert CLAUSE.whole["es"] == "Queme una. Una vez por sabot."


def test_an_assumption_is_shown_by_the_sentence_that_spells_it_out():
    assert replace(BOOK, clauses={"deal.burn": CLAUSE}).lines_on(("burn_when",)) == [WHEN]


def test_a_setting_that_a_stored_book_knows_nothing_of_is_assumed():
    book = replace(BOOK, basis={"decks": "stated"})
    assert (book.assumes("decks"), book.assumes("wash")) == (False, True)


def test_a_skill_with_no_pace_of_its_own_takes_the_general_one():
    book = replace(BOOK, pace={"other": 4, "payouts": 6})
    assert (book.pace_target("payouts"), book.pace_target("totals")) == (6, 4)


def test_a_book_that_was_stored_opens_as_it_was():
    basis = BOOK.basis | {"decks": "confirmed"}
    bare = {name: value for name, value in asdict(BOOK).items() if name != "reworded"}
    clauses = {"deal.burn": ClauseText(CLAUSE.title, (Line(BURN.text),))}
    book = Rulebook(**bare | {"basis": basis, "clauses": clauses})
    assert msgspec.json.decode(msgspec.json.encode(book), type=Rulebook) == book
    assert book.reworded == {}
