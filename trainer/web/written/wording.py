"""What the templates of these pages call."""

from trainer.game.clauses import Clause
from trainer.game.rulebook import Text
from trainer.web.visitor import me, school, spoken
from trainer.words.written import KINDS, answer_text, feedback_texts, key_text

WORDS = {
    "KINDS": KINDS,
    **{words.__name__: spoken(words) for words in (answer_text, feedback_texts, key_text)},
}


def clauses() -> dict[str, Text]:
    """Every clause's title, as the visitor's house words it. A question belongs to no house."""
    books = (*school().books.values(), school().book_of(me()))
    titles = {clause: text.title for book in books for clause, text in book.clauses.items()}
    return {each.value: titles.get(each, Text(each.value, each.value)) for each in Clause}
