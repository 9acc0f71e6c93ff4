"""Where the app's own files and the casino's data lie, in a checkout and once installed."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent.parent
_INSTALLED = (_PACKAGE / "templates").is_dir()
ASSETS = _PACKAGE if _INSTALLED else _PACKAGE.parent


def data_folder() -> Path:
    usual = user_data_path("dealer-trainer", appauthor=False) if _INSTALLED else ASSETS / "instance"
    folder = Path(os.environ.get("TRAINER_DATA") or usual).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret.key"
    path.touch(mode=0o600)
    if not path.stat().st_size:
        path.write_text(secrets.token_hex(32))
    return path.read_text()


def database_url() -> str | None:
    """Of a PostgreSQL database. With none, the data folder holds a SQLite one."""
    return os.environ.get("DATABASE_URL") or None
