"""Where the app's own files and the casino's data lie, in a checkout and once installed."""

import os
import secrets
import stat
from pathlib import Path

from platformdirs import user_data_path

from trainer.store.database.sqlite_files import keep_private

_PACKAGE = Path(__file__).resolve().parents[2]
_INSTALLED = (_PACKAGE / "templates").is_dir()
ASSETS = _PACKAGE if _INSTALLED else _PACKAGE.parent
_KEY_FILE = "secret.key"
_SHORTEST_KEY = 32


def data_folder() -> Path:
    usual = user_data_path("dealer-trainer", appauthor=False) if _INSTALLED else ASSETS / "instance"
    folder = Path(os.environ.get("TRAINER_DATA") or usual).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if folder.stat().st_mode & stat.S_ISVTX:
        raise OSError(f"{folder} is shared by all users. Set TRAINER_DATA to a folder of its own.")
    # A folder copied from elsewhere comes with whatever modes the copy gave it.
    keep_private(folder, *folder.glob("trainer.*"), *folder.glob(_KEY_FILE))
    return folder


def new_key() -> str:
    return secrets.token_hex(32)


def secret_key(folder: Path) -> str:
    """It signs cookies, so servers that share a database need the same one."""
    source = "TRAINER_SECRET_KEY"
    if not (key := os.environ.get(source)):
        path = folder / _KEY_FILE
        path.touch(mode=0o600)
        with path.open("a", encoding="utf-8") as file:
            if not file.tell():
                file.write(f"{new_key()}\n")
        # Of two servers that start at once, both take the line that was written first.
        source, key = str(path), path.read_text("utf-8", "replace").partition("\n")[0]
    if len(key) < _SHORTEST_KEY:
        raise OSError(f"{source} must hold at least {_SHORTEST_KEY} random characters.")
    return key


def database_url() -> str | None:
    """Of a PostgreSQL database. With none, the data folder holds a SQLite one."""
    return os.environ.get("DATABASE_URL") or None
