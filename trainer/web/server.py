"""Run the app on a production server."""

import logging
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from waitress.server import create_server

from trainer.school import School
from trainer.school.access import first_admin_link
from trainer.school.demo import open_demo
from trainer.web.app import create_app
from trainer.web.folders import data_folder, secret_key
from trainer.web.housekeeping import housekeeping
from trainer.web.visitor import LARGEST_REQUEST

_THREADS = 4
# Windows can wait on no more than 512 sockets.
_CONNECTIONS = 500 if sys.platform == "win32" else 900


class CannotListenError(Exception):
    pass


def serve(host: str, port: int, demo: bool, tell: Callable[[str], None]) -> None:
    # Leave by way of the clean-up below, as on Ctrl+C.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    # A short queue is the normal state of a busy class, and not worth a line in the log.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with ExitStack() as cleanup:
        if demo:
            folder = Path(cleanup.enter_context(TemporaryDirectory(prefix="trainer-demo-")))
        else:
            folder = data_folder()
        school = open_demo(folder) if demo else School(folder)
        cleanup.callback(school.db.close)
        app = create_app(school, secret_key(folder), demo=demo)
        try:
            server = create_server(
                app,
                host=host,
                port=port,
                threads=_THREADS,
                connection_limit=_CONNECTIONS,
                max_request_body_size=LARGEST_REQUEST,
                ident="",
            )
        except (OSError, ValueError) as error:
            message = f"Cannot listen on {host}:{port} ({error}). Try another --host or --port."
            raise CannotListenError(message) from error
        address = _address(host, getattr(server, "effective_port", port))
        tell(f"Demo: simulated data, thrown away on exit ({folder})" if demo else f"Data: {folder}")
        if token := first_admin_link(school):
            tell(
                "Open this one-time link to make the admin / Abre este enlace para crear el admin:"
            )
            tell(f"  {address}/link/{token}")
        cleanup.enter_context(housekeeping(school))
        tell(f"Serving on {address}")
        server.run()


def _address(host: str, port: object) -> str:
    reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{reachable}]:{port}" if ":" in reachable else f"http://{reachable}:{port}"
