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
    "totals": later("Hand totals"),
    "signals": later("Hand signals"),
    "requests": later("May the player do that?"),
    "bank": later("The bank's hand"),
    "chips": later("Chips"),
    "results": later("Win, lose or tie"),
    "payouts": later("Payouts"),
    "insurance": later("Insurance"),
    "bets": later("Bets and conduct"),
    "sevens": later("The sevens"),
    "irregularities": later("Irregularities"),
    "spot-the-error": later("Spot the error"),
}
SKILL_SUMMARIES = {
    "shuffle": later("Make up the shoe, step by step."),
    "cut": later("Who cuts, how deep, and where the last-round card goes."),
    "burn-and-deal": later("Whether to burn, who gets each card, and which way up."),
    "absent": later("Play a box whose holder has walked away."),
    "ace-table": later("Draw or stand, from an ace to the end of the hand."),
    "totals": later("Many cards, several aces, soft hands both ways."),
    "signals": later("Read what a player asks for without a word."),
    "requests": later("Stand, double, split and split again: give it or refuse it."),
    "bank": later("The hole card, the draw, and when there is nothing to draw for."),
    "chips": later("Read a stack, take a buy-in, make change, colour up."),
    "results": later("Take, push or pay, and in which order."),
    "payouts": later("Blackjacks on odd stacks, doubles, and 21 after a split."),
    "insurance": later("When to offer it, how much to accept, what it pays."),
    "bets": later("Limits, bets behind, late and spoken bets."),
    "sevens": later("Which prize, and how much."),
    "irregularities": later("Stop, call the supervisor, apply the remedy."),
    "spot-the-error": later("Watch a round, stop it at the dealer's mistake, and name it."),
}
COURSE = {
    "cards": later("The cards"),
    "play": later("Playing the hands"),
    "money": later("The money"),
    "table": later("Running the table"),
}
ACTIVITIES = {
    **SKILLS,
    "today": later("Today's sitting"),
    "mistakes": later("My mistakes"),
    "sprint": later("Sprint"),
    "changes": later("What changed?"),
    "exam": later("Table questions"),
    "table": later("Practice table"),
}
TABLE_MODES = {
    "guided": (later("Guided"), later("Each step is shown to you. Nothing is scored.")),
    "practice": (later("Practice"), later("A wrong step is corrected at once.")),
    "audition": (later("Audition"), later("Timed, with no help. The marks come at the end.")),
}
PHASES = {
    "shoe": later("Making up the shoe"),
    "bets": later("Bets"),
    "deal": later("The deal"),
    "play": later("Playing the hands"),
    "bank": later("The bank"),
    "settle": later("Settling"),
}
MASTERY = {
    "new": later("new"),
    "learning": later("learning"),
    "mastered": later("mastered"),
    "lapsed": later("lapsed"),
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
    "irregular": later("Irregularities"),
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
    "marker": later("Place the card"),
    "deal": later("Deal"),
    "burn": later("Burn"),
    "end-the-deal": later("End the deal"),
    "draw": later("Draw"),
    "stand": later("Stand"),
    "bust": later("Bust"),
    "ride": later("Let it ride"),
    "to-the-bank": later("To the bank"),
    "hand-back": later("Hand back"),
    "close-bets": later("Close bets"),
    "ask": later("Ask"),
    "clear": later("Clear up"),
    "new-decks": later("New decks"),
    "call": later("Call"),
    "take": later("Take"),
    "take-part": later("Take some"),
    "push": later("Push"),
    "pay": later("Pay"),
    "settle-first": later("Settle first"),
    "offer-insurance": later("Offer insurance"),
    "carry-on": later("Play on"),
    "no-prize": later("No prize"),
    "means-hit": later("A card"),
    "means-stand": later("To stand"),
    "means-double": later("To double"),
    "means-split": later("To split"),
    "call-the-amount": later("Call the amount"),
    "cut-out": later("Cut out chips"),
    "peek": later("Peek"),
    "turn": later("Turn over"),
    "stop-and-call": later("Stop and call"),
    "remedy": later("Put it right"),
    "stop-the-round": later("Stop the round"),
    "no-mistake": later("No mistake"),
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
    "to": later("To deal a card, tap a box or the bank."),
    "count": later("How many cards?"),
    "into": later("Tap where they go."),
    "amount": later("How much rides?"),
    "payment": later("How much comes out of the rack?"),
    "taken": later("How much of the stake do you take?"),
    "worth": later("How much?"),
    "chips": later("How many chips?"),
    "total": later("The total"),
    "whose": later("Tap whose card to turn."),
    "wager": later("Tap the box."),
    "box": later("Tap the box."),
    "remedy": later("How?"),
}
MISTAKES = {
    "burn-error": later("Burn missed, or not due"),
    "bet-error": later("Forbidden bet accepted"),
    "card-error": later("Card out of order, or not due"),
    "facing-error": later("Card wrongly shown or hidden"),
    "peek-error": later("Peek missed, or not due"),
    "request-error": later("Forbidden request accepted"),
    "turn-error": later("Hand passed over"),
    "bank-error": later("Bank drew or stood wrongly"),
    "payment-error": later("Wrong result or amount"),
    "order-error": later("Bet skipped, or out of turn"),
    "absent-error": later("Absent player's box or chips"),
}
OPTIONS = {
    **MISTAKES,
    "faces-up": later("Faces up"),
    "backs-up": later("Backs up"),
    "up": later("Face up"),
    "down": later("Face down"),
    "bust": later("Bust"),
    "burn": later("Burn it"),
    "next-card": later("It is the next card"),
    "offer-it": later("Offer it round"),
    "deal-last": later("Deal it last"),
    "dead-hand": later("Dead hand"),
    "reshuffle": later("Shuffle the discards"),
    "offer-late": later("Offer insurance now"),
    "burn-later": later("Burn next round"),
    "play-on": later("Let it stand"),
    "void-round": later("Void the round"),
    "right-amount": later("Correct the amount"),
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
    "stand": later("I stand"),
    "bet": later("Bet"),
    "change": later("Change"),
    "behind": later("Behind"),
    "jackpot": later("Jackpot"),
    "insure": later("Insurance"),
    "touch": later("Let me see"),
    "appeal": later("I object"),
    "advise": later("Advice"),
}
SIGNALS = {
    "tap": later("taps the cloth"),
    "scrape": later("scrapes the cloth"),
    "wave": later("waves a level hand"),
    "one-finger": later("a second stake and one finger"),
    "two-fingers": later("a second stake and two fingers"),
}
WAGERS = {"hand": later("Stake"), "insurance": later("Insurance"), "jackpot": later("Jackpot")}
OUTCOMES = {"pay": later("Won"), "take": later("Lost"), "push": later("Tie")}
PLAYED = {
    "stand": later("Stood"),
    "double": later("Doubled"),
    "surrender": later("Gave up"),
    "even-money": later("Even money"),
}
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
    if not card[1:]:  # a log may leave the suit out
        return rank
    return lang.say("%(rank)s of %(suit)s", rank=rank, suit=lang.say(_SUITS[card[1]]))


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
