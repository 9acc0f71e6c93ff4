"""What is said of a situation: what it lacks, why it cannot be, and how things stand in it."""

from decimal import Decimal

from trainer.drills.kit.why import spelled, unseen
from trainer.game import events as ev
from trainer.game.cards import Card
from trainer.play.builder.layout import Slot
from trainer.play.builder.rehearsal import Halt
from trainer.words.events import describe
from trainer.words.language import Language, later
from trainer.words.places import place, sentence
from trainer.words.reasons import REASONS

# For somebody who sees a table, and not a file.
_TROUBLES = {
    "one-copy-too-many": later(
        "That is one %(card)s too many: this house's shoe holds %(decks)s of each card. "
        "Choose another."
    ),
    "no-card-left": later("Every card of the shoe has been used. Remove a round or a player."),
    "pool-is-missing": later(
        "This box wins a share of the jackpot, so the meter needs an amount. Give it one."
    ),
    "shoe-is-finished": later(
        "The last-round card has come out, so the shoe is over. "
        "Remove this round, or place that card nearer the cut plate."
    ),
    "cuts-left-over": later(
        "A cut has been accepted, so nobody cuts again. Remove the later ones."
    ),
    "cuts-run-out": later("No cut has been accepted. Add another, deep enough for this house."),
}

REQUESTS = {
    "hit": later("A card"),
    "stand": later("To stand"),
    "double": later("To double"),
    "split": later("To split"),
    "surrender": later("To surrender"),
    "touch": later("Reaches for the cards"),
    "appeal": later("Disputes a ruling"),
    "advise": later("A backer advises"),
}


def as_typed(lang: Language, amount: Decimal) -> str:
    """With no thousands separator, so that tapping a chip can add to it."""
    return lang.show(amount).replace("." if lang.code == "es" else ",", "")


def told(lang: Language, event: ev.Event) -> str:
    """Without its cards: those that matter are drawn beside it."""
    return describe(lang, unseen(event) if isinstance(event, ev.Chore) else event)


def wanted(lang: Language, slot: Slot) -> str:
    where = place(lang, slot.seat, slot.hand)
    if slot.kind == "card":
        return sentence(lang, lang.say("Which card goes to %(where)s?", where=where))
    return sentence(lang, lang.say("What does %(where)s ask for?", where=where))


def trouble(lang: Language, halt: Halt) -> str:
    assert halt.trouble
    code, given = halt.trouble.code, halt.trouble.values
    values = {name: spelled([v]) if isinstance(v, Card) else v for name, v in given.items()}
    return lang.say(_TROUBLES.get(code) or REASONS[code], **values)


def halted(lang: Language, halt: Halt) -> str:
    why = wanted(lang, halt.slot) if halt.slot and not halt.trouble else trouble(lang, halt)
    return lang.say("It stops in round %(n)s. %(why)s", n=halt.round, why=why)
