"""PostgreSQL, made to hold and give back the same values as SQLite.

So one set of tables and queries serves both, and whatever a SQLite database holds can be moved:
an integer has 64 bits, text has no set length and sorts by its bytes, and a sum is an `int`.
"""

from typing import Any

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import Dumper, Loader
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Column, Engine, Integer, String, create_engine
from sqlalchemy.dialects import registry
from sqlalchemy.dialects.postgresql.base import PGDDLCompiler, PGTypeCompiler
from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg

from trainer.store.database import UnusableDatabaseError, without_nul

# Unless the address says otherwise. A server that has vanished is given up within half a minute.
_DEFAULTS: dict[str, Any] = {
    "application_name": "dealer-trainer",
    "connect_timeout": 5,
    "keepalives_idle": 15,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 30_000,
}
_POOL = 10  # a thread may read beside its own transaction
_MALFORMED = (
    "DATABASE_URL should read postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
    "with any @, / or % in the password written as %40, %2F or %25."
)


class _Types(PGTypeCompiler):
    def visit_INTEGER(self, *_: Any, **__: Any) -> str:  # noqa: N802
        return "BIGINT"

    def visit_TEXT(self, *_: Any, **__: Any) -> str:  # noqa: N802
        return "TEXT"

    visit_VARCHAR = visit_TEXT  # noqa: N815


class _Tables(PGDDLCompiler):
    def get_column_specification(self, column: Column[Any], **options: Any) -> str:
        written: str = super().get_column_specification(column, **options)  # type: ignore[no-untyped-call]
        if isinstance(column.type, String):
            return f'{written} COLLATE "C"'
        return written.replace(" SERIAL", " BIGSERIAL")


class Dialect(PGDialect_psycopg):
    supports_statement_cache = True
    type_compiler_cls = _Types
    ddl_compiler = _Tables
    # With no cast on a parameter, the driver sends it in as many bits as its value needs.
    colspecs = {**PGDialect_psycopg.colspecs, Integer: Integer}  # noqa: RUF012


class _Text(Dumper):
    def dump(self, text: str) -> bytes:
        return without_nul(text).encode()


class _Number(Loader):
    def load(self, data: Buffer) -> int | float:
        digits = bytes(data)
        return float(digits) if b"." in digits else int(digits)


registry.register("postgresql.trainer", __name__, "Dialect")


def read_address(url: str) -> dict[str, Any]:
    """No error quotes it: where a password is misread, its pieces land in the other parts."""
    try:
        parts = conninfo_to_dict(url) if url.startswith(("postgres://", "postgresql://")) else {}
    except (psycopg.ProgrammingError, UnicodeError):
        parts = {}
    place = "".join(str(parts.get(name, "")) for name in ("host", "port", "dbname"))
    if "dbname" not in parts or "@" in place or str(parts.get("port", "")).strip("0123456789,"):
        raise UnusableDatabaseError(_MALFORMED)
    return parts


def engine_for(address: dict[str, Any], on_connecting: str) -> Engine:
    options: dict[str, Any] = {**_DEFAULTS, **address, "client_encoding": "utf8"}

    def connect() -> psycopg.Connection[Any]:
        connection = psycopg.connect(**options, autocommit=True)
        connection.adapters.register_dumper(str, _Text)
        connection.adapters.register_loader("numeric", _Number)
        connection.execute(on_connecting)
        return connection

    return create_engine(
        "postgresql+trainer://",
        creator=connect,
        isolation_level="AUTOCOMMIT",  # transactions begin where `writing` and `snapshot` say so
        pool_size=_POOL,
        pool_pre_ping=True,  # so that no request fails for a restart that is already over
        use_native_hstore=False,
        hide_parameters=True,
    )
