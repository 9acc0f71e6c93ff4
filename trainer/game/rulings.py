"""What the engine answers: ids and values, which become sentences only at the edge."""

from msgspec import Struct

from trainer.game.clauses import Clause
from trainer.game.events import Chore


class Note(Struct, frozen=True):
    code: str
    values: dict[str, object] = {}
    more: tuple["Note", ...] = ()  # the sentences that follow it

    def then(self, *notes: "Note") -> "Note":
        return Note(self.code, self.values, self.more + notes)


class Step(Struct, frozen=True):
    chore: Chore
    clause: Clause


Steps = tuple[Step, ...]


class Objection(Struct, frozen=True):
    clause: Clause
    reason: Note


def refuse(clause: Clause, code: str, **values: object) -> Objection:
    return Objection(clause, Note(code, values))
