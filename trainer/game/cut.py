"""Who cuts, how deep, and where the last-round card goes."""

from trainer.game import events as ev
from trainer.game.cards import DECK_SIZE
from trainer.game.clauses import Clause
from trainer.game.rulings import Objection, Step, Steps, refuse
from trainer.game.settings import Settings
from trainer.game.table import Ritual, Table


def due(table: Table, rules: Settings) -> Steps:
    shoe = table.shoe
    if shoe.ritual is Ritual.MARKER:
        return (Step(ev.PlaceMarker(None), Clause.LAST_ROUND),)
    if (willing := sorted(table.seated - shoe.declined)) and rules.cut_offer != "nobody":
        seats = willing[:1] if rules.cut_offer == "seat-order" else willing
        return tuple(Step(ev.OfferCut(seat), Clause.CUT_OFFER) for seat in seats)
    if rules.cut_by_house == "floor-chief" and shoe.authorised_by != "management":
        return (Step(ev.Authorise("management"), Clause.CUT_BY_HOUSE),)
    return (Step(ev.OfferCut(rules.cut_by_house), Clause.CUT_BY_HOUSE),)


def least_depth(rules: Settings) -> int:
    return max(1, rules.cut_decks * DECK_SIZE)


def least_distance(rules: Settings) -> int:
    return max(1, rules.marker_decks * DECK_SIZE)


def depth_objection(table: Table, rules: Settings, depth: int) -> Objection | None:
    if depth < least_depth(rules):
        return refuse(Clause.CUT_DEPTH, "cut-too-shallow", depth=depth, least=least_depth(rules))
    if depth >= table.shoe.size:
        return refuse(Clause.CUT_DEPTH, "outside-the-shoe")
    return None


def marker_objection(table: Table, rules: Settings, distance: int) -> Objection | None:
    if distance < (least := least_distance(rules)):
        return refuse(Clause.LAST_ROUND, "marker-too-close", distance=distance, least=least)
    if distance >= table.shoe.size:
        return refuse(Clause.LAST_ROUND, "outside-the-shoe")
    return None
