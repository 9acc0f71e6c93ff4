"""What lies in a database's files, whether or not a query can still reach it."""

from tests.postgres.server import shared_server
from tests.web.visitors import rows


def stored_bytes(school, folder):
    if server := shared_server():
        server.sql("CHECKPOINT")
        [(oid,)] = rows(school, "SELECT oid FROM pg_database WHERE datname = current_database()")
        files = (server.folder / "data" / "base" / str(oid)).iterdir()
    else:
        files = folder.glob("trainer.db*")
    return b"".join(path.read_bytes() for path in files)
