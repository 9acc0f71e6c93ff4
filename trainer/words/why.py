"""Why a step was right: the facts of the table, and how the rule bears on them."""

from trainer.words.language import later

WHY = {
    # Totals
    "total": later("%(cards)s = %(total)s."),
    "total-soft": later("%(cards)s = %(total)s, with the ace as 11."),
    "total-aces": later("%(cards)s = %(total)s, with one ace as 11."),
    "total-ace-low": later("%(cards)s = %(total)s: an ace as 11 would bust, so it counts 1."),
    "total-ace-as-one": later("%(cards)s = %(total)s, with the ace counted as 1 to double."),
    "total-over": later("%(cards)s = %(total)s, which is over 21."),
    "total-bust": later("%(cards)s = %(total)s at the least, which is over 21."),
    # Making up the shoe
    "no-decks": later("A shoe begins with its decks."),
    "cards-not-handed-over": later("The cards have not changed hands yet."),
    "cards-on-their-way": later("The cards have not reached the dealer yet."),
    "not-counted": later("The dealer has the cards, and has not counted them."),
    "not-washed": later("The cards are neither washed nor shuffled yet."),
    "decks-left": later("Decks still to shuffle: %(left)s of %(decks)s."),
    "not-shuffled": later("These cards have not been shuffled yet."),
    "shuffles-so-far": later("This lot needs %(needed)s shuffles, and has had %(done)s."),
    "may-shuffle-again": later("This house sets no number of shuffles."),
    "all-shuffled": later("Every deck has had its shuffles."),
    "all-made-up": later("Nothing is left to do in making up the cards."),
    # The cut
    "first-seat": later("Seat 1 is taken, and has not declined."),
    "seats-passed-over": later("Every seat before seat %(seat)s is empty or has declined."),
    "seated-and-not-declined": later("Any seated player who has not declined may cut."),
    "no-player-cuts": later("No player is to be offered the cut."),
    "everyone-declined": later("Every seated player has declined."),
    "authorised": later("No player will cut, and the authorisation has been given."),
    "short-of": later("It takes %(least)s cards or more, and this is only %(cards)s."),
    "exactly": later("%(cards)s cards are exactly enough."),
    "more-than": later("%(cards)s cards are more than the %(least)s needed."),
    "no-least-distance": later("This house sets no least depth."),
    "marker-from": later(
        "The cut is made. The card goes %(least)s cards or more from the cut plate."
    ),
    "marker-anywhere": later(
        "The cut is made. The card may go at any distance from the cut plate."
    ),
    # Bets
    "within-limits": later("%(amount)s is within the table's limits, %(minimum)s to %(maximum)s."),
    "no-limit-is-passed": later("%(amount)s is within the table's limits."),
    "takes-spoken-bets": later("This house accepts a spoken bet."),
    "plays-for-the-absent": later("In this house the dealer plays a box whose holder is away."),
    "bets-are-open": later("No card has been dealt, so a bet may still change."),
    "holder-consents": later("The holder consents."),
    "backer-has-a-box": later("The holder consents, and the backer has a box of their own."),
    "holders-bet": later("The holder's bet is %(stake)s."),
    "equals-the-holders": later("The bet equals the holder's %(stake)s."),
    "room-on-the-box": later(
        "The box has room for %(room)s more, up to the maximum of %(maximum)s."
    ),
    "fills-the-room": later("The bet is exactly what is left."),
    "box-has-a-bet": later("The box has a bet, so it may play the jackpot."),
    "the-jackpot-stake": later("%(stake)s is the stake that the table fixes for it."),
    "may-touch": later("This house lets players touch their cards."),
    # The deal
    "no-card-drawn-yet": later("No card has left this shoe yet."),
    "no-burn-yet": later("No card has been burned for this round."),
    "no-burn-due": later("No burn is due now, and seat %(seat)s is the first with a bet."),
    "no-burn-now": later("No burn is due now."),
    "next-with-none": later("Seat %(seat)s is the first with a bet and no card."),
    "next-with-one": later("The bank has a card, and seat %(seat)s is the first with only one."),
    "boxes-have-one": later("Every box with a bet has its first card."),
    "boxes-have-two": later("Every box with a bet has two cards, and the bank has one."),
    "all-have-two": later("Every box with a bet has two cards, and so has the bank."),
    "peeks-under": later(
        "The bank shows %(card)s, and with that card this house checks for a blackjack."
    ),
    "no-peek-under": later(
        "The bank shows %(card)s, and with that card this house does not check for a blackjack."
    ),
    "peek-found-nothing": later("The peek found no blackjack."),
    "nobody-plays": later("The bank has a blackjack, so no box plays."),
    # Insurance
    "players-ace": later("The player's ace is waiting for its next card."),
    "banks-ace": later("The deal is done, and the bank shows an ace."),
    "first-cards": later(
        "The box's first card is %(hand)s, and the bank's is %(bank)s. In this "
        "house neither calls for insurance."
    ),
    "half-the-stake": later("Half of the stake of %(stake)s is %(half)s."),
    "insures-exactly-that": later("The insurance is exactly that."),
    "insures-less": later("The insurance may be anything up to that."),
    "blackjack-against-an-ace": later("The hand is a blackjack, and the bank shows an ace."),
    "insurance-on-the-bank-wins": later(
        "The bank has %(cards)s, a blackjack, so the insurance of %(stake)s wins."
    ),
    "insurance-on-the-bank-loses": later(
        "The bank has %(cards)s, no blackjack, so the insurance of %(stake)s loses."
    ),
    "insurance-loses-on-the-peek": later(
        "The peek found no blackjack, so the insurance of %(stake)s loses."
    ),
    "insurance-on-the-ace-wins": later(
        "The hand is %(cards)s: the ace got a ten or a picture, so the insurance of %(stake)s wins."
    ),
    "insurance-on-the-ace-loses": later(
        "The hand is %(cards)s: the ace got no ten or picture, so the insurance of %(stake)s loses."
    ),
    # Signals
    "why-it-means-hit": later("A touch on the cloth shows where the next card is to go."),
    "why-it-means-stand": later("That waves the next card away."),
    "why-it-means-double": later(
        "A second stake doubles or splits. One finger means one more card."
    ),
    "why-it-means-split": later("A second stake doubles or splits. Two fingers mean two hands."),
    # Playing the hands
    "first-with-a-choice": later("It is the first hand that still has a choice."),
    "hand-has-one-card": later("It is this hand's turn, and it has only one card."),
    "asked": later("The player has asked for a card."),
    "card-for-a-double": later("This is the one card of a double."),
    "a-pair": later("%(cards)s are a pair in this house."),
    "first-two-cards": later("The hand has only its first two cards."),
    "may-still-draw": later("On that total the player may still draw."),
    "any-total-stands": later("In this house a player may stand on any total."),
    "enough-to-stand": later("A player may stand on %(least)s or more."),
    "any-two-double": later("In this house any first two cards may double."),
    "that-total-doubles": later("This house doubles on that total."),
    "may-double-for-less": later("It may be for less than the stake."),
    # The absent player
    "absent-draws-low": later("An absent player's hand draws on %(most)s or less."),
    "absent-draws-soft": later("In this house an absent player's hand draws on a soft %(total)s."),
    "absent-stands-high": later("Above %(most)s, an absent player's hand stands."),
    "absent-stands-soft": later(
        "Above %(most)s, an absent player's hand stands, even if it is soft."
    ),
    "rounds-away": later("That was round %(round)s of %(rounds)s without the holder."),
    "rounds-with-ties": later(
        "That was round %(round)s of %(rounds)s without the holder, as a tie counts too."
    ),
    "rounds-without-ties": later(
        "A tie does not count, so the rounds without the holder come to %(round)s of %(rounds)s."
    ),
    "chips-within": later("The chips come to %(chips)s, within the maximum of %(maximum)s."),
    "chips-over": later("The chips come to %(chips)s, over the maximum of %(maximum)s."),
    "chips-after-a-loss": later("The stake is lost, and %(chips)s had been set aside."),
    "back-in-time": later("The holder is back after round %(round)s, with %(chips)s on the box."),
    "chips-are-still-there": later("The chips have not gone to the bank yet."),
    # The bank
    "banks-turn": later("The boxes have played, and the bank has only one card."),
    "bank-draws-low": later("The bank draws on %(most)s or less."),
    "bank-draws-soft": later("In this house the bank draws on a soft %(total)s."),
    "bank-stands-high": later("That is more than %(most)s, so the bank stands."),
    "bank-stands-soft": later("In this house the bank stands on a soft %(total)s."),
    "no-hand-in-play": later("No hand is left whose result depends on the bank's total."),
    "bet-waits-on-a-blackjack": later("A bet still depends on whether the bank has a blackjack."),
    # Settling
    "nothing-settled-yet": later("No box has been settled yet."),
    "highest-seat": later("This is the highest seat with a bet."),
    "this-box-first": later("This box is settled before the one that you chose."),
    "not-decided-yet": later("The bet that you chose is not decided yet, and this one is."),
    "card-is-face-down": later("The hand is next to be settled, and has a card face down."),
    "against": later("The hand has %(hand)s, and the bank has %(bank)s."),
    "a-total": later("%(total)s"),
    "a-split-total": later("%(total)s after a split"),
    "a-low-ace": later("%(total)s, as its ace counted 1 for the double"),
    "a-blackjack": later("a blackjack"),
    "a-bust": later("%(total)s and is bust"),
    "the-stake": later("The stake is %(stake)s."),
    "added-to-double": later("Of the stake of %(stake)s, %(added)s was added to double."),
    "added-to-split": later("The stake of %(stake)s was added to split."),
    "added-to-both": later(
        "Of the stake of %(stake)s, %(added)s was added to double, and the rest to split."
    ),
    "blackjack-on": later("It is a blackjack, on a stake of %(stake)s."),
    "took-even-money": later("The blackjack has taken even money, on a stake of %(stake)s."),
    "surrendered": later("The hand has surrendered, on a stake of %(stake)s."),
    "loses-half": later("It loses half, which is %(amount)s."),
    "at-odds": later("At %(odds)s, that is %(stake)s \u00d7 %(wins)s ÷ %(against)s = %(amount)s."),
    "at-whole-odds": later("At %(odds)s, that is %(stake)s \u00d7 %(wins)s = %(amount)s."),
    "rounded": later("The smallest chip is %(chip)s, so that is rounded to %(amount)s."),
    "all-settled": later("Every bet has been settled."),
    # The sevens
    "cards-received": later("The first cards of seat %(seat)s were %(cards)s."),
    "2-suited-sevens": later("That is two sevens in a row, of one suit."),
    "2-mixed-sevens": later("That is two sevens in a row, of different suits."),
    "3-suited-sevens": later("That is three sevens, all of one suit."),
    "3-mixed-sevens": later("That is three sevens, not all of one suit."),
    "fixed-prize": later("They win a fixed prize of %(amount)s."),
    "the-whole-pool": later("They win the whole pool, %(pool)s."),
    "share-of-the-pool": later(
        "They win %(percent)s%% of the pool: %(pool)s \u00d7 %(percent)s ÷ 100 = %(amount)s."
    ),
    "no-run-of-sevens": later("A prize takes two or three sevens in a row."),
    "run-starts-late": later("In this house the sevens must start with the first card."),
    "no-prize-on-a-bust": later("In this house a box that is bust wins no prize."),
    # Chips
    "piles-make": later("%(piles)s = %(worth)s."),
    "buys": later("%(worth)s ÷ %(chip)s = %(count)s."),
    "buys-and-leaves": later(
        "%(count)s \u00d7 %(chip)s = %(bought)s, which leaves %(rest)s in small chips."
    ),
    # Irregularities
    "was-due": later("%(why)s So this was due: %(step)s"),
    "not-by-the-book": later("This goes against procedure."),
    "against-procedure": later(
        "This is not how the cards should have gone, and the dealer never puts that right alone."
    ),
    "bank-had-enough": later("The bank should have stood before that card."),
    "ace-called-for-an-offer": later("The ace called for an offer of insurance."),
    "supervisor-has-ruled": later(
        "The supervisor has ruled, and this is the house's remedy for that case."
    ),
}
