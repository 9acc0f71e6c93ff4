"""What a drill says: how things stand, what is asked, what was right and why."""

from typing import cast

from msgspec.structs import replace

from trainer.game.rulebook import Text
from trainer.game.rulings import Note
from trainer.questions.question import Question, Unworded
from trainer.words.events import describe
from trainer.words.language import Language, language, later

NOTES = {
    # How things stand
    "new-cards": later("A new shoe is to be made up. Decks: %(decks)s."),
    "take-over": later("You take over from a colleague, whose work so far is right."),
    "shuffled-and-ready": later("The cards are made up."),
    "colleague-places-marker": later(
        "A colleague puts the last-round card %(distance)s cards from the cut plate."
    ),
    "fresh-shoe": later("A fresh shoe has just been cut. The bets are placed."),
    "mid-shoe": later("The next round of a shoe in play. The bets are placed."),
    "new-dealer": later("You relieve a colleague in the middle of a shoe. The bets are placed."),
    "boxes-have-played": later("Every box has played."),
    # What is asked
    "next-for-the-cards": later("What happens next with the cards?"),
    "next-for-the-cut": later("What do you do next?"),
    "accept-it": later("Do you accept it?"),
    "next-card": later("Where does the next card go?"),
    "play-the-box": later("The holder is away. How do you play this hand?"),
    "see-to-the-chips": later("The hand is settled. What becomes of the chips?"),
    "play-the-bank": later("What does the bank do?"),
    # What was right
    "ready-to-cut": later("Go on to the cut."),
    "offer-any-player": later("Offer the cut to any of the seated players."),
    "accept-cut": later("Accept the cut."),
    "refuse-cut": later("Refuse the cut, and have it made again."),
    "accept-marker": later("Leave the last-round card where it is."),
    "refuse-marker": later("The last-round card must be placed again."),
    "place-marker-from": later("Place the last-round card %(least)s or more from the cut plate."),
    "deal-is-over": later("No card is due: the deal is over."),
    # Why
    "cards-not-handed-over": later("The cards have not changed hands yet."),
    "cards-on-their-way": later("The cards have not reached the dealer yet."),
    "not-counted": later("The dealer has the cards, and has not counted them."),
    "not-washed": later("The cards are neither washed nor shuffled yet."),
    "decks-left": later("Decks still to shuffle: %(left)s of %(decks)s."),
    "not-shuffled": later("These cards have not been shuffled yet."),
    "shuffles-so-far": later("Shuffles that this lot has had so far: %(done)s."),
    "all-shuffled": later("Every deck has had its shuffles."),
    "all-made-up": later("Nothing is left to do in making up the cards."),
    "first-seat": later("Seat 1 is taken, and has not been asked yet."),
    "seats-passed-over": later("Every seat before seat %(seat)s is empty or has declined."),
    "seated-and-not-declined": later("Somebody is seated who has not declined."),
    "everyone-declined": later("Every seated player has declined."),
    "authorised": later("No player will cut, and the authorisation has been given."),
    "short-of": later("%(cards)s cards fall short of %(least)s."),
    "exactly": later("%(cards)s cards are exactly enough."),
    "more-than": later("%(cards)s cards are more than the %(least)s needed."),
    "no-least-distance": later("This house sets no least depth."),
    "cut-is-made": later("The cut is made, and the last-round card is not in place."),
    "no-card-drawn-yet": later("No card has left this shoe yet."),
    "no-burn-yet": later("No card has been burned for this round."),
    "no-burn-due": later("No burn is due now, and seat %(seat)s is the first with a bet."),
    "next-with-none": later("Seat %(seat)s is the first with a bet and no card."),
    "next-with-one": later("The bank has a card, and seat %(seat)s is the first with only one."),
    "boxes-have-one": later("Every box with a bet has its first card."),
    "boxes-have-two": later("Every box with a bet has two cards, and the bank has one."),
    "all-have-two": later("Every box with a bet has two cards, and so has the bank."),
    "asked": later("The player has asked for a card."),
    "card-for-a-double": later("This is the one card of a double."),
    "banks-turn": later("The boxes have played, and the bank has only one card."),
    "total": later("%(cards)s = %(total)s."),
    "total-soft": later("%(cards)s = %(total)s, with the ace as 11."),
    "total-aces": later("%(cards)s = %(total)s, with one ace as 11."),
    "total-ace-low": later("%(cards)s = %(total)s: an ace as 11 would bust, so it counts 1."),
    "chips-after-round": later(
        "That was round %(round)s without the holder. "
        "The chips come to %(chips)s, and the maximum is %(maximum)s."
    ),
    "back-in-time": later("The holder is back after round %(round)s, with %(chips)s on the box."),
}


def sentence_of(lang: Language, said: Unworded) -> str:
    return (
        lang.say(NOTES[said.code], **said.values)
        if isinstance(said, Note)
        else describe(lang, said)
    )


def _text(said: Unworded) -> Text:
    return Text(sentence_of(language("en"), said), sentence_of(language("es"), said))


def worded(question: Question[Unworded]) -> Question[Text]:
    """The question with its sentences fixed in every language, ready to be stored."""
    sentences = {name: _text(getattr(question, name)) for name in ("prompt", "solution", "why")}
    story = tuple(map(_text, question.story))
    return cast(Question[Text], replace(question, story=story, **sentences))
