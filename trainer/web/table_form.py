"""The form that opens a practice table."""

from typing import get_args

from flask_wtf import FlaskForm
from wtforms import BooleanField, RadioField, SelectChoice, SelectMultipleField
from wtforms.validators import DataRequired

from trainer.shift.state import Mode, Options, Phase

_PHASES: tuple[Phase, ...] = get_args(Phase)
_USUAL_PLAYERS = 3


class TableForm(FlaskForm):
    mode = RadioField(choices=[SelectChoice(mode) for mode in get_args(Mode)], default="practice")
    players = RadioField(coerce=int)
    busy = BooleanField()
    phases = SelectMultipleField(
        validators=[DataRequired()], choices=[SelectChoice(phase) for phase in _PHASES]
    )

    def __init__(self, seats: int) -> None:
        super().__init__(players=min(_USUAL_PLAYERS, seats))  # type: ignore[no-untyped-call]
        self.players.choices = [SelectChoice(str(n)) for n in range(1, seats + 1)]
        if not self.is_submitted():  # type: ignore[no-untyped-call]
            self.phases.data = list(_PHASES)

    def options(self) -> Options:
        given = self.data
        automatic = frozenset(_PHASES).difference(given["phases"])
        return Options(given["mode"], given["players"], given["busy"], automatic)
