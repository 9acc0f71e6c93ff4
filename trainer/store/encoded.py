"""Columns that hold a struct as JSON."""

import zlib
from typing import Any

import msgspec
from sqlalchemy import (
    Column,
    Dialect,
    Label,
    LargeBinary,
    Text,
    TypeDecorator,
    type_coerce,
)


class Encoded(TypeDecorator[Any]):
    """A struct, or a collection of them, stored as JSON."""

    impl: Any = Text
    cache_ok = True

    def __init__(self, kind: Any) -> None:
        super().__init__()
        self.kind = kind

    def process_bind_param(self, value: Any, dialect: Dialect) -> Any:
        return None if value is None else msgspec.json.encode(value).decode()

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return value and msgspec.json.decode(value, type=self.kind)


class Compressed(Encoded):
    impl = LargeBinary
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> bytes:
        return compressed(value)

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return value and msgspec.json.decode(zlib.decompress(value), type=self.kind)


def compressed(value: object) -> bytes:
    """For a column that is filled before its transaction, or read only if it is wanted."""
    return zlib.compress(msgspec.json.encode(value))


def as_stored(column: Column[Any]) -> Label[Any]:
    """With its JSON unread: for whatever copies rows whole."""
    kind = column.type.impl_instance if isinstance(column.type, Encoded) else column.type
    return type_coerce(column, kind).label(column.name)
