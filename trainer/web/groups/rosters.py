"""Import a roster: a preview, which stores nothing, and then a confirmation."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from trainer.files.faults import BadFileError
from trainer.files.roster import LIMITS, read_roster, template
from trainer.files.tables import MIMETYPES, Format
from trainer.school import RefusedError, enrolment, groups
from trainer.web.downloads import download
from trainer.web.groups.areas import GROUPS, Area, acting, back_to_group, counts_told, managers
from trainer.web.uploads import carried, sent_file
from trainer.web.visitor import lang, school, takes_up_to
from trainer.words.language import later

pages = Blueprint("rosters", __name__)


@pages.route(f"{GROUPS}/<id:group_id>/roster", methods=["GET", "POST"])
@managers
@takes_up_to(2 * LIMITS.size)
def upload(area: Area, group_id: int) -> ResponseReturnValue:
    actor, error, shown = acting(area), "", {}
    group = groups.overview(school(), actor).roll(group_id).group
    if sent := sent_file(LIMITS.size):
        try:
            roster = read_roster(*sent)
            answers = {e.line: request.form.get(f"line-{e.line}", "") for e in roster.entries}
            shown = {
                "preview": enrolment.preview(school(), actor, group_id, roster.entries),
                "ignored": roster.ignored,
                "answers": answers,
                **carried(*sent),
            }
            if digest := request.form.get("digest"):
                done = enrolment.import_roster(
                    school(), actor, group_id, roster.entries, digest, answers
                )
                return back_to_group(area, group_id, _news(done))
        except (BadFileError, RefusedError) as refusal:
            error = refusal.explain(lang())
    page = render_template(
        "groups/roster.html", area=area, group=group, error=error, limits=LIMITS, **shown
    )
    return page, 400 if error else 200


def _news(done: enrolment.Enrolled) -> str:
    return counts_told(
        (later("New accounts: %(n)s."), done.new),
        (later("Joined with an account: %(n)s."), done.joined),
        (later("Here already: %(n)s."), done.present),
        (later("Left out: %(n)s."), done.left_out),
    )


@pages.get(f"{GROUPS}/template.<any(csv, xlsx):kind>")
@managers
def blank(area: Area, kind: Format) -> ResponseReturnValue:
    acting(area)
    name = f"{lang().say('Trainees').lower()}.{kind}"
    return download(template(lang(), kind), name, MIMETYPES[kind])
