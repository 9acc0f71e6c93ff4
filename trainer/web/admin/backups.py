"""The admin's page of backups."""

import os

from flask import (
    Blueprint,
    current_app,
    flash,
    g,
    redirect,
    render_template,
    request,
    send_file,
    url_for,
)
from flask.typing import ResponseReturnValue

from trainer.school import RefusedError, backups
from trainer.store.database.backups import LATEST_KEPT, UPGRADES_KEPT, WEEKLY_KEPT
from trainer.store.people import Role
from trainer.web.visitor import lang, me, open_to, school, usable_roles
from trainer.words.language import later

pages = Blueprint("backups", __name__, url_prefix="/people/backups")

_IN_THE_DEMO = later("The demo keeps nothing, so it has no backups.")


@pages.app_template_global()
def daily_backups_kept() -> int:
    """Zero where none are made."""
    return LATEST_KEPT if backups.of(school()) and not current_app.config["DEMO"] else 0


@pages.app_template_global()
def backup_failure_is_news() -> bool:
    """On any page, since an admin who also teaches may seldom open the admin's."""
    if not g.get("person") or Role.ADMIN not in usable_roles() or request.blueprint == pages.name:
        return False
    return bool((kept := backups.of(school())) and kept.failure)


def _not_in_the_demo() -> None:
    if current_app.config["DEMO"]:
        raise RefusedError(_IN_THE_DEMO)


@pages.get("")
@open_to(Role.ADMIN)
def overview() -> ResponseReturnValue:
    demo = current_app.config["DEMO"]
    return render_template(
        "backups.html",
        found=None if demo else backups.overview(school()),
        why_none=_IN_THE_DEMO if demo else backups.USE_PG_DUMP,
        kept={"daily": LATEST_KEPT, "weekly": WEEKLY_KEPT, "upgrades": UPGRADES_KEPT},
    )


@pages.post("/download")
@open_to(Role.ADMIN)
def download() -> ResponseReturnValue:
    _not_in_the_demo()
    name = backups.file_name(school().local_now())
    file = backups.download(school(), me())
    response = send_file(file, "application/vnd.sqlite3", as_attachment=True, download_name=name)
    response.content_length = os.fstat(file.fileno()).st_size  # so that a browser sees a cut
    return response


@pages.post("/retry")
@open_to(Role.ADMIN)
def retry() -> ResponseReturnValue:
    backups.retry(school())
    return redirect(url_for(".overview"), 303)


@pages.post("/clear")
@open_to(Role.ADMIN)
def clear() -> ResponseReturnValue:
    _not_in_the_demo()
    backups.clear_of_the_erased(school(), me())
    flash(lang().say("No automatic backup holds an erased person now."))
    return redirect(url_for(".overview"), 303)
