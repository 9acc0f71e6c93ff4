"""A sheet of sign-in slips, shown once."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from babel.dates import format_date
from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from trainer.school import slips
from trainer.school.slips import Slip
from trainer.web.groups.areas import GROUPS, Area, acting, managers
from trainer.web.hooks.connection import address_for, public_address
from trainer.web.serving.phones import qr_code
from trainer.web.serving.reach import is_loopback
from trainer.web.visitor import school, trusted_only, zone
from trainer.words.language import LANGUAGES, Language, language

pages = Blueprint("slips", __name__)


def _qr(slip: Slip) -> Markup:
    return qr_code(address_for(slip.holder) + url_for("entry.link", token=slip.code))


def _languages(slip: Slip) -> list[Language]:
    own = None if request.form.get("both") else slip.holder.language
    return [language(code) for code in ([own] if own else LANGUAGES)]


def _last_day(slip: Slip, lang: Language) -> str:
    moment = slip.expires_at.astimezone(zone())
    return f"{format_date(moment, locale=lang.code)}, {moment:%H:%M}"


def sheet(issued: Sequence[Slip], back: str) -> str:
    return render_template(
        "groups/slips.html",
        slips=issued,
        back=back,
        address=public_address(),
        is_local=is_loopback(urlsplit(public_address()).hostname),
        address_for=address_for,
        qr=_qr,
        languages=_languages,
        last_day=_last_day,
    )


@pages.post(f"{GROUPS}/<id:group_id>/slips")
@managers
@trusted_only
def for_group(area: Area, group_id: int) -> ResponseReturnValue:
    issued = slips.for_group(school(), acting(area), group_id, "everybody" in request.form)
    return sheet(issued, url_for("groups.group", area=area, group_id=group_id))
