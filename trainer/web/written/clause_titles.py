"""The clauses to which a question can be linked."""

from trainer.game.clauses import Clause
from trainer.game.rulebook import Text
from trainer.web.visitor import me, school


def clause_titles() -> dict[str, Text]:
    """Every clause's title, as the visitor's house words it. A question belongs to no house."""
    books = (*school().books.values(), school().book_of(me()))
    titles = {clause: text.title for book in books for clause, text in book.clauses.items()}
    return {each.value: titles.get(each, Text(each.value, each.value)) for each in Clause}
