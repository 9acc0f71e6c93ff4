"""Short names for skills, controls and the things on the table."""

from decimal import Decimal

from trainer.game.events import BANK
from trainer.game.settings import Settings
from trainer.questions.question import Action, Control, Field
from trainer.words.language import Language, later

SKILLS = {
    "shuffle": later("Shuffle and peine"),
    "cut": later("The cut"),
    "burn-and-deal": later("Burn and deal"),
    "absent": later("The absent player"),
    "ace-table": later("The bank's ace table"),
}
SKILL_SUMMARIES = {
    "shuffle": later("Make up the shoe, step by step."),
    "cut": later("Who cuts, how deep, and where the last-round card goes."),
    "burn-and-deal": later("Whether to burn, who gets each card, and which way up."),
    "absent": later("Play a box whose holder has walked away."),
    "ace-table": later("Draw or stand, from an ace to the end of the hand."),
}
CHAPTERS = {
    "shoe": later("Making up the shoe"),
    "cut": later("The cut"),
    "bets": later("Bets"),
    "deal": later("The deal"),
    "play": later("Playing the hands"),
    "absent": later("The absent player"),
    "bank": later("The bank"),
    "pay": later("Settling"),
    "sevens": later("The sevens"),
    "conduct": later("Conduct"),
}
VERBS = {
    "hand-over": later("Hand over"),
    "count": later("Count"),
    "wash": later("Wash"),
    "fan": later("Fan"),
    "shuffle": later("Shuffle"),
    "comb": later("Comb"),
    "to-the-cut": later("On to the cut"),
    "offer-cut": later("Offer the cut"),
    "authorise": later("Get authorisation"),
    "accept": later("Accept"),
    "refuse": later("Refuse"),
    "marker": later("Last-round card"),
    "deal": later("Deal"),
    "burn": later("Burn"),
    "end-the-deal": later("End the deal"),
    "draw": later("Draw"),
    "stand": later("Stand"),
    "bust": later("Bust"),
    "ride": later("Let it ride"),
    "to-the-bank": later("To the bank"),
    "hand-back": later("Hand back"),
}
FIELDS = {
    "giver": later("Tap who hands the cards over."),
    "taker": later("Now tap who receives them."),
    "decks": later("How many decks?"),
    "facing": later("Which way up?"),
    "times": later("How many shuffles do you give them now?"),
    "one_way": later("Cards one way"),
    "other_way": later("Cards the other way"),
    "cutter": later("Tap who is to cut."),
    "by": later("Tap who must authorise it."),
    "distance": later("Slide the card along the stack."),
    "face": later("Which way up?"),
    "to": later("Tap the box that gets it, or the bank."),
    "count": later("How many cards?"),
    "into": later("Tap where they go."),
    "amount": later("How much rides?"),
}
OPTIONS = {
    "faces-up": later("Faces up"),
    "backs-up": later("Backs up"),
    "up": later("Face up"),
    "down": later("Face down"),
}
SPOTS = {
    str(BANK): later("Bank"),
    "shoe": later("Shoe"),
    "discards": later("Discards"),
    "rack": later("Chip rack"),
    "officer": later("Officer"),
    "floor-chief": later("Floor Chief"),
    "management": later("Management"),
    "dealer": later("Dealer"),
}
SPEECH = {
    "decline": later("I pass"),
    "back": later("I'm back"),
    "hit": later("Card"),
    "double": later("Double"),
    "split": later("Split"),
    "surrender": later("I surrender"),
    "even-money": later("Even money"),
}
OUTCOMES = {"pay": later("Won"), "take": later("Lost"), "push": later("Tie")}
LOOKS = {
    "counted": later("Counted"),
    "washed": later("Washed"),
    "fanned": later("Fanned"),
    "shuffled": later("Shuffled"),
    "combed": later("Combed"),
}
_RANKS = {"A": later("ace"), "J": later("jack"), "Q": later("queen"), "K": later("king")}
_SUITS = {"c": later("clubs"), "d": later("diamonds"), "h": later("hearts"), "s": later("spades")}


def card_name(lang: Language, card: str) -> str:
    if not card:
        return lang.say("face-down card")
    rank = lang.say(_RANKS[card[0]]) if card[0] in _RANKS else card[0].replace("T", "10")
    return lang.say("%(rank)s of %(suit)s", rank=rank, suit=lang.say(_SUITS[card[1]]))


def spot_name(lang: Language, spot: str) -> str:
    return lang.say(SPOTS[spot]) if spot in SPOTS else lang.say("Seat %(n)s", n=spot)


def option_name(lang: Language, field: Field, value: str) -> str:
    if field.kind == "spot":
        return spot_name(lang, value)
    if field.kind == "amount":
        return lang.show(Decimal(value))
    return lang.say(OPTIONS[value]) if value in OPTIONS else value


def action_name(lang: Language, controls: tuple[Control, ...], given: Action) -> str:
    """What the trainee did, in the words of the controls."""
    control = next(each for each in controls if each.verb == given.verb)
    values = dict(given.values)
    chosen = (option_name(lang, field, values[field.name]) for field in control.fields)
    return " · ".join((lang.say(VERBS[given.verb]), *chosen))


def felt_print(lang: Language, rules: Settings) -> list[str]:
    """The lines printed on the house's cloth."""

    def odds(ratio: str) -> str:
        wins, against = ratio.split(":")
        return lang.say("%(wins)s to %(against)s", wins=wins, against=against)

    draw = later("Bank draws to %(n)s and stands on every 17")
    if rules.bank_draws_soft_17:
        draw = later("Bank draws to %(n)s and on soft 17")
    lines = [
        lang.say("Blackjack pays %(odds)s", odds=odds(rules.blackjack_pays)),
        lang.say(draw, n=rules.bank_draws_to),
    ]
    if rules.insurance != "none":
        lines.append(lang.say("Insurance pays %(odds)s", odds=odds(rules.insurance_pays)))
    return lines
