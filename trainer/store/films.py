"""The rounds of "Spot the error", as they were issued."""

import zlib
from collections.abc import Sequence

import msgspec
from sqlalchemy import Column, Connection, ForeignKey, Integer, LargeBinary, Table, insert, select

from trainer.game.rulebook import Text
from trainer.shift.spot.film import Film
from trainer.store.encoded import compressed
from trainer.store.schema import metadata

films = Table(
    "films",
    metadata,
    Column("sitting_id", ForeignKey("sittings.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("film", LargeBinary, nullable=False),
)
_FILM = msgspec.json.Decoder(Film[Text])


def packed(film: Film[Text]) -> bytes:
    return compressed(film)


def add(db: Connection, sitting_id: int, issued: Sequence[bytes]) -> None:
    rows = [{"sitting_id": sitting_id, "number": n, "film": f} for n, f in enumerate(issued, 1)]
    db.execute(insert(films), rows)


def load(db: Connection, sitting_id: int, number: int) -> Film[Text]:
    this = select(films.c.film).where(films.c.sitting_id == sitting_id, films.c.number == number)
    return _FILM.decode(zlib.decompress(db.execute(this).scalar_one()))
