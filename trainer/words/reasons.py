"""Why a request is refused, a script is broken or a rulebook contradicts itself."""

from trainer.game.rulings import Note
from trainer.words.language import Language, later

REASONS = {
    "aces-split-once": later("These aces come from a split, and aces are split only once."),
    "already-placed": later("That bet has been placed already."),
    "at-most": later("It may be %(amount)s at most."),
    "backer-is-away": later("The backer is away from the table."),
    "bets-are-closed": later("The first card is out, so the bets are closed."),
    "box-at-the-maximum": later("The box is at the maximum already."),
    "box-is-backed": later("Somebody has bet behind this box."),
    "box-is-full": later("The box has %(most)s bets already, and takes no more."),
    "box-is-taken": later("The box has a bet already."),
    "box-over-the-maximum": later("The bets on the box would pass the maximum of %(maximum)s."),
    "chips-play-out": later("The chips must play out their rounds."),
    "cut-too-shallow": later(
        "The cut is too shallow: its depth is %(depth)s, and the least is %(least)s."
    ),
    "doubled-hand-has-its-card": later("The hand has doubled, so it gets only one card."),
    "even-money-not-open": later(
        "Even money is only for a blackjack, while insurance on the bank's ace is open."
    ),
    "hand-has-21": later("The hand has 21, so it has finished."),
    "hand-is-bust": later("The hand is bust."),
    "hands-off": later("The cards are not the player's to touch."),
    "holder-decides": later("That is for the holder to decide."),
    "holder-is-away": later("The holder is away from the table."),
    "insurance-not-open": later("Insurance is not open to this hand at this moment."),
    "marker-too-close": later(
        "The last-round card is too near the cut plate: its distance is %(distance)s, "
        "and the least is %(least)s."
    ),
    "must-be-exactly": later("It must be exactly %(amount)s."),
    "no-absent-players": later("This house deals to no box whose holder is away."),
    "no-bet-on-the-box": later("That needs a bet on the box, and there is none."),
    "no-box-of-their-own": later("The backer has no bet on a box of their own."),
    "no-chips-waiting": later("No chips are waiting on that box."),
    "no-consent": later("The holder does not consent."),
    "no-double-on-this-total": later(
        "The hand counts %(total)s, and this house does not double on that."
    ),
    "no-such-seat": later("There is no seat %(seat)s: the seats run from 1 to %(seats)s."),
    "not-a-pair": later("These two cards are not a pair in this house."),
    "not-after-a-split": later("The hand comes from a split."),
    "not-due": later("That step is not due."),
    "not-offered": later("This house does not offer it."),
    "only-on-two-cards": later("The hand has more than two cards."),
    "out-of-turn": later("It is not this hand's turn."),
    "outside-the-shoe": later("That is past the end of the cards."),
    "over-the-maximum": later("It is over the maximum of %(maximum)s."),
    "own-backer": later("The backer holds this box."),
    "ruling-is-final": later("The ruling has been given, and it is final."),
    "split-ace-has-its-card": later("The split ace has had its card."),
    "spoken-bet": later("It is only spoken, and a bet needs chips."),
    "too-low-to-stand": later("The hand counts %(total)s, which is under %(least)s."),
    "too-many-hands": later("The box has %(most)s hands already, and may have no more."),
    "under-the-minimum": later("It is under the minimum of %(minimum)s."),
    "wrong-number-of-decks": later("The number of decks must be %(decks)s."),
    # Broken scripts
    "cards-run-out": later("The cards run out: add more to `shoe`."),
    "cuts-left-over": later("`cuts` goes on after a cut has been accepted."),
    "cuts-run-out": later("`cuts` runs out before a cut is accepted."),
    "no-card-to-burn": later("The cards run out at the burn: add more to `shoe`."),
    "one-copy-too-many": later(
        "`shoe` has one %(card)s too many: the house's shoe holds %(decks)s of each card."
    ),
    "pool-is-missing": later("The box wins from the pool, but no `pool` is given."),
    "seat-listed-twice": later("The seat is listed twice."),
    "shoe-is-finished": later("The last-round card has come out, and a situation has one shoe."),
    "words-left-over": later("Words are left over in `plays`: %(words)s."),
    "words-run-out": later("The words in `plays` run out: the hand %(cards)s has a choice."),
    "words-without-a-hand": later(
        "The bet is refused, so these words in `plays` are left over: %(words)s."
    ),
    # Contradictions in a rulebook
    "deeper-than-the-shoe": later("`%(setting)s` must be less than `decks`."),
    "even-money-without-insurance": later("`even_money` needs insurance on the bank's blackjack."),
    "peek-without-hole-card": later("`peek` needs a `hole_card`."),
}


def reason(lang: Language, note: Note) -> str:
    return lang.say(REASONS[note.code], **note.values)
