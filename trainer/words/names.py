"""Cards, places, answers and the cloth's print, put together from the labels."""

from decimal import Decimal

from trainer.game.bank import lowest_stand
from trainer.game.cards import HIGHEST_SOFT_DRAW
from trainer.game.settings import Settings
from trainer.questions.question import Action, Control, Field
from trainer.words.labels import OPTIONS, SPOTS, VERBS, WAGERS
from trainer.words.language import Language, later

_RANKS = {"A": later("ace"), "J": later("jack"), "Q": later("queen"), "K": later("king")}
SUIT_NAMES = {
    "c": later("clubs"),
    "d": later("diamonds"),
    "h": later("hearts"),
    "s": later("spades"),
}


def card_name(lang: Language, card: str) -> str:
    if not card:
        return lang.say("face-down card")
    rank = lang.say(_RANKS[card[0]]) if card[0] in _RANKS else card[0].replace("T", "10")
    if not card[1:]:  # a log may leave the suit out
        return rank
    return lang.say("%(rank)s of %(suit)s", rank=rank, suit=lang.say(SUIT_NAMES[card[1]]))


def spot_name(lang: Language, spot: str) -> str:
    """Also of a hand (`3/2`) or a wager (`3/2/insurance/Ana`)."""
    if spot in SPOTS:
        return lang.say(SPOTS[spot])
    seat, hand, kind, who = (*spot.split("/", 3), "", "", "")[:4]
    parts = [lang.say("Seat %(n)s", n=seat)]
    if hand and (hand != "1" or not kind):
        parts.append(lang.say("hand %(n)s", n=hand))
    if kind not in ("", "hand"):
        parts.append(lang.say(WAGERS[kind]).lower())
    if who:
        parts.append(lang.say("backer from seat %(n)s", n=who) if who.isdecimal() else who)
    return ", ".join(parts)


def option_name(lang: Language, field: Field, value: str) -> str:
    if field.kind == "spot":
        return spot_name(lang, value)
    if field.kind == "amount":
        return lang.show(Decimal(value))
    return lang.say(OPTIONS[value]) if value in OPTIONS else value


def action_name(lang: Language, controls: tuple[Control, ...], given: Action) -> str:
    """An answer in the words of the controls. A right one leaves out a field that is free."""
    control = next(each for each in controls if each.verb == given.verb)
    values = dict(given.values)
    fields = (field for field in control.fields if field.name in values)
    chosen = (option_name(lang, field, values[field.name]) for field in fields)
    return " · ".join((lang.say(VERBS[given.verb]), *chosen))


def felt_print(lang: Language, rules: Settings) -> list[str]:
    """The lines printed on the house's cloth."""

    def odds(ratio: str) -> str:
        wins, against = ratio.split(":")
        return lang.say("%(wins)s to %(against)s", wins=wins, against=against)

    draw = later("Bank draws to %(n)s and stands on every %(stand)s")
    if rules.bank_draws_soft_17:
        draw = later("Bank draws to %(n)s and on soft %(soft)s")
    lines = [
        lang.say("Blackjack pays %(odds)s", odds=odds(rules.blackjack_pays)),
        lang.say(draw, n=rules.bank_draws_to, stand=lowest_stand(rules), soft=HIGHEST_SOFT_DRAW),
    ]
    if rules.insurance != "none":
        lines.append(lang.say("Insurance pays %(odds)s", odds=odds(rules.insurance_pays)))
    return lines
