"""A wrong belief in words: as the habit that an onlooker sees, and as the rule that is believed."""

from trainer.game.settings import Settings
from trainer.words.language import Language, later
from trainer.words.settings import SETTING_NAMES

# By the belief's name and, where its values read differently, the value.
_HABITS: dict[object, str] = {
    "bank-stops-short": later("Stands the bank on %(short)s"),
    "bank-draws-on": later("Draws for the bank on %(value)s"),
    "tie-is-taken": later("Takes the stake on a tie"),
    "tie-is-paid": later("Pays a tie as a win"),
    "blackjack-ties-21": later("Ties a blackjack with a drawn 21"),
    "split-21-as-blackjack": later("Pays 21 after a split as a blackjack"),
    "suit-is-ignored": later("Pays suited sevens as mixed ones"),
    ("bank_draws_soft_17", "True"): later("Draws on soft 17"),
    ("bank_draws_soft_17", "False"): later("Stands on soft 17"),
    "blackjack_pays": later("Pays a blackjack at %(value)s"),
    "insurance_pays": later("Pays insurance at %(value)s"),
    ("lowest_stand", "any"): later("Lets a player stand on any total"),
    "lowest_stand": later("Lets nobody stand under %(value)s"),
    ("hole_card", "True"): later("Deals the bank a hole card"),
    ("hole_card", "False"): later("Deals the bank no hole card"),
    ("double_on", "any"): later("Lets any two cards double"),
    ("split_by", "rank"): later("Refuses to split a ten and a picture"),
    ("split_by", "value"): later("Lets a ten and a picture split"),
    ("most_hands", "no-limit"): later("Lets a box split without limit"),
    "most_hands": later("Limits a box to %(value)s hands"),
    ("split_aces_one_card", "True"): later("Gives split aces one card only"),
    ("split_aces_one_card", "False"): later("Lets split aces draw on"),
    "absent_draws_to": later("Draws for an absent player on %(value)s or less"),
    "absent_rounds": later("Ends an absent player's run after round %(value)s"),
    "burn_cards": later("Makes the number of burned cards %(value)s"),
}
# Where a rulebook has no sentence for it, or none that stands alone.
_RULES: dict[object, str] = {
    "tie-is-taken": later("Equal totals go to the bank."),
    "tie-is-paid": later("Equal totals go to the player."),
    "blackjack-ties-21": later("A blackjack only ties with a 21 of three or more cards."),
    "split-21-as-blackjack": later("An ace and a ten after a split are paid as a blackjack."),
    "suit-is-ignored": later("Sevens of one suit win no more than mixed ones."),
    "insurance_pays": later("Insurance pays %(value)s."),
    ("bank_draws_soft_17", "True"): later("The bank draws on a soft 17."),
    ("bank_draws_soft_17", "False"): later("The bank stands on a soft 17."),
    "absent_draws_to": later("An absent player's box draws on %(value)s or less."),
}


def habit(lang: Language, name: str, setting: str, believed: Settings) -> str:
    value = getattr(believed, setting)
    if message := _HABITS.get((name, str(value))) or _HABITS.get(name):
        return lang.say(message, value=value, short=believed.bank_draws_to + 1)
    return lang.say("Goes by another rule: %(rule)s", rule=lang.say(SETTING_NAMES[setting]))


def own_sentence(lang: Language, name: str, setting: str, believed: Settings) -> str | None:
    value = getattr(believed, setting)
    message = _RULES.get((name, str(value))) or _RULES.get(name)
    return message and lang.say(message, value=value)
