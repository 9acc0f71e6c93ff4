"""Work the situation builder over HTTP, as its script does."""

from io import BytesIO

from tests.web.visitors import words
from trainer.school.situations import questions_of, shelf


def upload(visitor, content, name="table.toml", **fields):
    content = content.encode() if isinstance(content, str) else content
    return visitor.post("/desk/situations/import", file=(BytesIO(content), name), **fields)


class Bench:
    def __init__(self, visitor, made):
        assert made.status_code == 303, words(made)
        self.visitor, self.path = visitor, made.location
        self.id = int(self.path.rpartition("/")[2])

    @classmethod
    def empty(cls, visitor, house="progressive"):
        return cls(visitor, visitor.post("/desk/situations", house=house))

    @classmethod
    def of_file(cls, visitor, content, **fields):
        return cls(visitor, upload(visitor, content, **fields))

    @property
    def stored(self):
        return shelf.one(self.visitor.school, self.id)

    @property
    def questions(self):
        return questions_of(self.stored, self.visitor.school.book(self.stored.house))

    def send(self, do, **fields):
        fields = {"round": 1, "revision": self.stored.revision, **fields}
        return self.visitor.post(self.path, {"X-Table": "1"}, do=do, **fields)

    def do(self, do, **fields):
        """What the page then says."""
        reply = self.send(do, **fields)
        assert reply.status_code == 200, reply.text
        return words(reply)

    def card(self, seat, index, card, **fields):
        return self.do("card", seat=seat, index=index, rank=card[:1], suit=card[1:], **fields)

    def tick(self, step, **fields):
        return self.do("tick", step=step, ticked="on", **fields)

    def export(self):
        reply = self.visitor.get(f"{self.path}/export")
        assert reply.status_code == 200, words(reply)
        return reply.data
