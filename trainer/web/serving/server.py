"""Run the app on a production server."""

import logging
import os
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from trainer.school import School
from trainer.school.demo import open_demo
from trainer.school.links import first_admin_link
from trainer.web.app import create_app
from trainer.web.serving.classroom_notice import announcing
from trainer.web.serving.folders import data_folder, database_url, new_key, secret_key
from trainer.web.serving.housekeeping import housekeeping
from trainer.web.serving.listener import Listener, listen
from trainer.web.serving.reach import LOOPBACK, BehindProxy, Classroom, Reach
from trainer.web.serving.server_log import logging_to
from trainer.web.templating import preload

_Tell = Callable[[str], None]
_log = logging.getLogger(__name__)


def serve(reach: Reach, port: int, demo: bool, tell: _Tell) -> None:
    # Until the listener takes over, leave by way of the clean-up below, as on Ctrl+C.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    os.umask(0o077)
    with ExitStack() as cleanup:
        listening = cleanup.enter_context(listen(reach.listens_on, port))
        reach.port = listening.getsockname()[1]
        if demo:
            folder = Path(cleanup.enter_context(TemporaryDirectory(prefix="trainer-demo-")))
            key = new_key()
        else:
            folder = data_folder()
            key = secret_key(folder)
        simulated = open_demo(folder) if demo else None  # before the log, which is for real events
        # A service's log is kept for it; a laptop's would go with its window.
        log_file = folder / "trainer.log" if isinstance(reach, Classroom) else None
        cleanup.enter_context(logging_to(log_file))
        school = simulated or School(folder, url=database_url())
        cleanup.callback(_close, school)
        app = create_app(school, key, demo=demo, reach=reach)
        preload(app)

        tell(f"Demo: simulated data, thrown away on exit ({folder})" if demo else f"Data: {folder}")
        if database_url() and not demo:
            tell("Database: PostgreSQL, from DATABASE_URL")
        if isinstance(reach, Classroom):
            cleanup.enter_context(announcing(reach, tell))
        elif not reach.public_address:
            tell("For phones, add / Para teléfonos, agrega: --classroom")
        _offer_the_first_admin(school, reach, folder, tell)
        cleanup.enter_context(housekeeping(school, daily_backups=not demo))
        listener = Listener(app, listening, reach)
        release = version("dealer-trainer")
        _log.info("Started %s on %s:%d", release, reach.listens_on, reach.port)
        behind = f" for {reach.public_address}" if isinstance(reach, BehindProxy) else ""
        tell(f"Serving on http://{LOOPBACK}:{reach.port}{behind}")
        listener.run()


def _close(school: School) -> None:
    school.db.close()
    _log.info("Stopped")


def _offer_the_first_admin(school: School, reach: Reach, folder: Path, tell: _Tell) -> None:
    kept = folder / "first-admin-link.txt"
    kept.unlink(missing_ok=True)
    if not (token := first_admin_link(school)):
        return
    link = f"{reach.staff_address}/link/{token}"
    if isinstance(reach, BehindProxy):
        # What a service prints goes to a journal that others may read.
        kept.write_text(f"{link}\n", encoding="utf-8")
        tell(f"The one-time link that makes the admin is in {kept}")
    else:
        tell("\nOpen this one-time link to make the admin / Abre este enlace para crear el admin:")
        tell(f"  {link}\n")
