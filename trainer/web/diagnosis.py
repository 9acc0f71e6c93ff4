"""Why a trainee goes wrong: for their supervisor, and for themselves."""

from babel.lists import format_list
from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from trainer.files.clause_wording import stock_sentence
from trainer.school import diagnosis
from trainer.school.diagnosis import Belief, likelihood
from trainer.school.sight import find_trainee
from trainer.store.people import Person, Role
from trainer.web import exports
from trainer.web.visitor import lang, me, open_to, school, signed_in
from trainer.words import beliefs, labels

pages = Blueprint("diagnosis", __name__)


def _houses(belief: Belief) -> str:
    names = [book.name[lang().code] for book in (belief.suspect.book, *belief.alike)]
    return format_list(names, "or", locale=lang().code)


def _habit(belief: Belief) -> str:
    suspect = belief.suspect
    if suspect.is_a_house:
        return lang().say("Follows the rules of another house: %(house)s", house=_houses(belief))
    return beliefs.habit(lang(), suspect.name, suspect.settings[0], suspect.book.settings)


def _believed(belief: Belief) -> str:
    suspect = belief.suspect
    if suspect.is_a_house:
        return suspect.book.summary[lang().code]
    setting, rules = suspect.settings[0], suspect.book.settings
    own = beliefs.own_sentence(lang(), suspect.name, setting, rules)
    return own or stock_sentence(setting, rules)[lang().code]


# For the templates that show a belief.
WORDING = {
    "habit": _habit,
    "believed": _believed,
    "houses": _houses,
    "weeks": diagnosis.WEEKS,
    "fewest": likelihood.FEWEST_TIMES,
}


@pages.get("/trainees/<id:person_id>/overview/brief")
@open_to(Role.SUPERVISOR)
def brief(person_id: int) -> ResponseReturnValue:
    trainee = find_trainee(school(), me(), person_id)
    found = diagnosis.findings(school(), trainee, with_exams=True)
    return render_template("diagnosis/brief.html", found=found, trainee=trainee, **WORDING).strip()


@pages.get("/progress/why")
@signed_in
def own() -> ResponseReturnValue:
    return render_template(
        "diagnosis/own.html", found=diagnosis.findings(school(), me()), **WORDING
    )


def report(trainee: Person, found: diagnosis.Findings) -> ResponseReturnValue:
    say, code = lang().say, lang().code
    header = (
        say("Habit"),
        say("Rule believed"),
        say("House"),
        say("The house's rule"),
        say("Times followed"),
        say("Times it came up"),
        say("Of those, in exams"),
        say("Last followed"),
        say("Drill to assign"),
    )
    rows = (
        (
            _habit(belief),
            _believed(belief),
            belief.book.name[code],
            " ".join(belief.book.clauses[each].whole[code] for each in belief.clauses),
            len(belief.followed),
            len(belief.occasions),
            sum(each.answer.in_an_exam for each in belief.occasions),
            belief.followed[0].answered_at,
            say(labels.SKILLS[belief.skill]),
        )
        for belief in found.beliefs
    )
    return exports.report(" ".join((say("Diagnosis"), trainee.name)), header, rows)
