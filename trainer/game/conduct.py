"""How players must behave, and what their signals mean."""

from typing import Literal

from trainer.game import events as ev
from trainer.game.clauses import Clause
from trainer.game.rulings import Objection, refuse
from trainer.game.settings import Settings
from trainer.game.table import Table

Signal = Literal["tap", "scrape", "wave", "one-finger", "two-fingers"]
SIGNALS: dict[Signal, ev.Word] = {
    "tap": "hit",
    "scrape": "hit",
    "wave": "stand",
    "one-finger": "double",
    "two-fingers": "split",
}


def objection(table: Table, rules: Settings, conduct: ev.Conduct) -> Objection | None:
    if conduct.act == "touch":
        return None if rules.touch_cards else refuse(Clause.TOUCHING, "hands-off")
    if conduct.act == "advise":
        return refuse(Clause.BACKERS if rules.behind else Clause.BEHIND, "holder-decides")
    return refuse(Clause.RULING, "ruling-is-final")
