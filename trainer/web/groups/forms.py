"""The forms about groups and their people."""

from collections.abc import Iterable

from flask import Blueprint
from flask_wtf import FlaskForm
from wtforms import IntegerField, StringField
from wtforms.validators import DataRequired, Length
from wtforms.widgets import HiddenInput

from trainer.files.roster import Entry, checked
from trainer.game.rulebook import Rulebook
from trainer.store.groups import Group
from trainer.web.form_input import tidy
from trainer.web.forms import PersonForm
from trainer.web.visitor import lang
from trainer.words.language import later

pages = Blueprint("group_forms", __name__)
_NEEDED = DataRequired(later("Fill this in."))


@pages.app_template_filter()
def as_options(named: Iterable[Group | Rulebook]) -> list[tuple[int | str, str]]:
    return [(e.id, e.name if isinstance(e, Group) else e.name[lang().code]) for e in named]


def _staff_number() -> StringField:
    limit = Length(max=40, message=later("A staff number has 40 characters at most."))
    return StringField(later("Staff number"), [limit], [tidy])


class GroupForm(FlaskForm):
    title = StringField(
        later("Name of the group"),
        [_NEEDED, Length(max=80, message=later("Use 80 characters at most."))],
        [tidy],
    )
    house = StringField(filters=[tidy])
    version = IntegerField(widget=HiddenInput(), default=0)


class TraineeForm(FlaskForm):
    """It is checked as a roster's row is."""

    name = StringField(later("Full name"), [_NEEDED], [tidy])
    username = StringField(later("Username"), filters=[tidy])
    staff_number = _staff_number()
    language = StringField(filters=[tidy])
    version = IntegerField(widget=HiddenInput(), default=0)

    @property
    def entry(self) -> Entry:
        return checked(
            *(self.data[name] for name in ("name", "username", "staff_number", "language"))
        )


class NumberedPersonForm(PersonForm):
    staff_number = _staff_number()
