"""The forms about people and passwords. Messages are translated where they are shown."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import render_template
from flask_wtf import FlaskForm
from wtforms import (
    BooleanField,
    IntegerField,
    PasswordField,
    SelectChoice,
    SelectMultipleField,
    StringField,
)
from wtforms.validators import DataRequired, EqualTo, Length, Optional, Regexp
from wtforms.widgets import HiddenInput

from trainer.files.roster import BAD_USERNAME, LONGEST_NAME, USERNAME, folded
from trainer.school import RefusedError
from trainer.school.passwords import WeakPasswordError
from trainer.store.people import Role
from trainer.web.form_input import tidy
from trainer.web.visitor import lang
from trainer.words.language import later

ROLE_NAMES = {
    Role.TRAINEE: later("Trainee"),
    Role.SUPERVISOR: later("Supervisor"),
    Role.PIT_BOSS: later("Pit boss"),
    Role.ADMIN: later("Admin"),
}
_NEEDED = DataRequired(later("Fill this in."))
_NAME = Regexp(rf"[^\x00-\x1f]{{1,{LONGEST_NAME}}}$", message=later("Use 80 characters at most."))
_USERNAME = Regexp(USERNAME, message=BAD_USERNAME)
_PASSWORD_LENGTH = later("Use 10 to 128 characters.")


@contextmanager
def showing_refusal(form: FlaskForm) -> Iterator[None]:
    """A refusal becomes the form's error, and the view goes on to show the form again."""
    try:
        yield
    except WeakPasswordError as refusal:
        form["password"].errors = [str(refusal)]
    except RefusedError as refusal:
        form.form_errors.append(refusal.explain(lang()))


def page_with(form: FlaskForm, template: str, **context: object) -> tuple[str, int]:
    return render_template(template, form=form, **context), 400 if form.errors else 200


class SignInForm(FlaskForm):
    username = StringField(later("Username"), [_NEEDED])
    password = PasswordField(later("Password"), [_NEEDED])


class NewPasswordForm(FlaskForm):
    password = PasswordField(later("New password"), [Length(10, 128, _PASSWORD_LENGTH)])
    again = PasswordField(
        later("New password, again"), [EqualTo("password", later("The two passwords differ."))]
    )


class CurrentPasswordForm(FlaskForm):
    current = PasswordField(later("Current password"), [_NEEDED])


class ChangePasswordForm(CurrentPasswordForm, NewPasswordForm):
    pass


class CodeForm(FlaskForm):
    code = StringField(later("Code from your authenticator app"), [_NEEDED])


class NewPasswordAndCodeForm(NewPasswordForm, CodeForm):
    pass


class PasswordAndCodeForm(CurrentPasswordForm, CodeForm):
    pass


class NameForm(FlaskForm):
    name = StringField(later("Full name"), [_NEEDED, _NAME], [tidy])
    username = StringField(later("Username"), [_NEEDED, _USERNAME], [tidy, folded])


class FirstAdminForm(NameForm, NewPasswordForm):
    all_roles = BooleanField(later("I am also a pit boss and a supervisor"), default=True)


class _RolesForm(NameForm):
    roles = SelectMultipleField(
        later("Roles"),
        [DataRequired(later("Choose at least one role."))],
        coerce=Role,
        choices=[SelectChoice(role, name) for role, name in ROLE_NAMES.items()],
    )


class NewPersonForm(_RolesForm):
    username = StringField(later("Username"), [Optional(), _USERNAME], [tidy, folded])


class PersonForm(_RolesForm):
    active = BooleanField(later("Active: may sign in"))
    version = IntegerField(validators=[_NEEDED], widget=HiddenInput())
