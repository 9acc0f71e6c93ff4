import re
import tomllib
from pathlib import Path

import pytest
from msgspec.structs import replace

import trainer
from trainer.files.clause_wording import RULEBOOKS, clause_texts
from trainer.game.clauses import Clause
from trainer.game.settings import NAMES, Settings, applies, listed_values
from trainer.words import situations
from trainer.words.reasons import REASONS

STOCK = tomllib.loads((RULEBOOKS / "wording.toml").read_text(encoding="utf-8"))
del STOCK["values"]
HAS_EVERYTHING = Settings(
    fan_decks=2, behind=True, behind_most_bets=3, double_on=(11,), absent_player=True, jackpot=True
)


def sentences_for(name, value):
    insurance = "player-ace" if name == "ace_insurance_offer" else "bank-blackjack"
    rules = replace(HAS_EVERYTHING, **{"insurance": insurance, name: value})
    clauses = clause_texts(rules, {}).values()
    texts = [line.text for clause in clauses for line in clause.lines if name in line.settings]
    assert len(texts) == applies(name, rules)
    return texts


def test_every_clause_has_stock_wording_and_every_setting_is_in_exactly_one():
    assert set(STOCK) == set(Clause)
    worded = [name for clause in STOCK.values() for name in clause if name not in ("title", "lead")]
    assert sorted(worded) == sorted(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_every_listed_value_has_a_sentence_of_its_own_in_both_languages(name):
    texts = [text for value in listed_values(name) for text in sentences_for(name, value)]
    sentences = [sentence for text in texts for sentence in (text.en, text.es)]
    assert sentences
    assert len(set(sentences)) == len(sentences)
    assert all(sentence.endswith(".") and "{" not in sentence for sentence in sentences)


def test_every_code_that_the_engine_raises_has_a_sentence():
    package = Path(trainer.__file__).parent
    files = [*package.glob("game/*.py"), *package.glob("play/*.py")]
    source = "".join(path.read_text(encoding="utf-8") for path in files)
    codes = set(re.findall(r'(?:refuse\([^"\n]+|Note\(|broken\()"([a-z0-9-]+)"', source))
    assert {"not-due", "words-run-out", "peek-without-hole-card"} <= codes
    # Only the situation builder, which has words of its own, can use up a whole shoe.
    assert codes - set(REASONS) <= set(situations._TROUBLES)
