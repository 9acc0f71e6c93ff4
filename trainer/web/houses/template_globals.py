"""What templates may ask about the houses."""

from flask import Blueprint

from trainer.files.clause_wording import clause_of, title_of
from trainer.files.rulebook_drafts import assumptions
from trainer.files.rulebooks import HOUSES
from trainer.game.rulebook import Rulebook
from trainer.game.settings import DOUBLING_TOTALS, can_be_set
from trainer.school.rules.casino import time_zones
from trainer.web.houses.settings import MAIN_RULES, told
from trainer.web.visitor import me, school
from trainer.words import settings

pages = Blueprint("house_globals", __name__)


@pages.app_template_global()
def houses_on_offer(current: str | None) -> list[Rulebook]:
    mine = school().books_for(me())
    return [book for house, book in school().books.items() if house in mine or house == current]


# Under one name among the app's globals.
pages.record_once(
    lambda state: state.app.jinja_env.globals.update(
        house_rules={
            "words": settings,
            "shipped": HOUSES,
            "told": told,
            "can_be_set": can_be_set,
            "assumptions": assumptions,
            "title_of": title_of,
            "time_zones": time_zones,
            "totals": DOUBLING_TOTALS,
            "main": MAIN_RULES,
            "clause_of": clause_of,
        }
    )
)
