"""An event as a sentence: the dealer's steps as instructions, the players' requests as news."""

from collections.abc import Callable, Sequence

from trainer.game import events as ev
from trainer.game.cards import Card
from trainer.words.language import Language, later
from trainer.words.places import place, sentence

_PLAYS = {
    "hit": later("%(where)s asks for a card."),
    "stand": later("%(where)s asks to stand."),
    "double": later("%(where)s asks to double."),
    "split": later("%(where)s asks to split."),
    "surrender": later("%(where)s asks to surrender."),
    "even-money": later("%(where)s asks for even money."),
    "touch": later("%(where)s reaches for the cards."),
    "appeal": later("%(where)s disputes the table chief's ruling."),
    "advise": later("A backer tells %(where)s how to play."),
}
_SETTLEMENTS = {
    "pay": later("Pay %(amount)s on %(wager)s."),
    "take": later("Take %(amount)s from %(wager)s."),
    "push": later("Push: leave %(wager)s."),
}
_WAGERS = {
    "hand": later("the bet of %(where)s"),
    "insurance": later("the insurance of %(where)s"),
    "jackpot": later("the jackpot bet of %(where)s"),
}
Spelling = Callable[[Sequence[Card]], str]


def describe(lang: Language, event: ev.Event, spell: Spelling | None = None) -> str:
    """Unless `spell` is given, cards are spelled as files and logs have them: `Ah`."""
    spell = spell or lang.show
    told = _shoe(lang, event, spell) or _request(lang, event) or _chore(lang, event, spell)
    return sentence(lang, told)


def _shoe(lang: Language, event: ev.Event, spell: Spelling) -> str | None:
    match event:
        case ev.NewShoe(decks):
            return lang.count("A fresh shoe of %(n)s deck.", "A fresh shoe of %(n)s decks.", decks)
        case ev.ShoeRunsOut(void=True):
            return lang.say(
                "The shoe runs out. You stop and call the supervisor, "
                "who voids the round and returns the bets that are still in play."
            )
        case ev.ShoeRunsOut():
            return lang.say(
                "The shoe runs out. You stop and call the supervisor, "
                "who has the discards shuffled and cut to finish the round."
            )
        case ev.HandOver(giver, taker):
            return lang.say(
                "%(giver)s hands the cards to %(taker)s.",
                giver=place(lang, giver),
                taker=place(lang, taker),
            )
        case ev.Count():
            return lang.say("Count the cards.")
        case ev.Wash():
            return lang.say("Wash the cards on the table.")
        case ev.Fan(decks, True):
            return lang.count("Fan %(n)s deck, backs up.", "Fan %(n)s decks, backs up.", decks)
        case ev.Fan(decks):
            return lang.count("Fan %(n)s deck, faces up.", "Fan %(n)s decks, faces up.", decks)
        case ev.Shuffle(None):
            return lang.say("Shuffle the cards.")
        case ev.Shuffle(int(times)):
            return lang.count("Shuffle them once.", "Shuffle them %(n)s times.", times)
        case ev.Comb(one, other):
            return lang.count(
                "Comb: %(n)s card one way, %(other)s the other.",
                "Comb: %(n)s cards one way, %(other)s the other.",
                one,
                other=other,
            )
        case ev.OfferCut("dealer"):
            return lang.say("Cut the cards yourself.")
        case ev.OfferCut(to):
            return lang.say("Offer the cut to %(where)s.", where=place(lang, to))
        case ev.DeclineCut(seat):
            return lang.say("%(where)s declines to cut.", where=place(lang, seat))
        case ev.Authorise(by):
            return lang.say("Have %(who)s authorise the cut.", who=place(lang, by))
        case ev.Cut(by, depth):
            return lang.count(
                "%(who)s cuts %(n)s card deep.",
                "%(who)s cuts %(n)s cards deep.",
                depth,
                who=place(lang, by),
            )
        case ev.PlaceMarker(None):
            return lang.say("Place the last-round card.")
        case ev.PlaceMarker(int(distance)):
            return lang.count(
                "Place the last-round card %(n)s card from the cut plate.",
                "Place the last-round card %(n)s cards from the cut plate.",
                distance,
            )
        case ev.Burn(count, to, cards):
            burn = lang.count(
                "Burn %(n)s card to %(where)s", "Burn %(n)s cards to %(where)s", count,
                where=place(lang, int(to) if to.isdecimal() else to),
            )  # fmt: skip
            return f"{burn}: {spell(cards)}." if cards else f"{burn}."
    return None


def _backer(lang: Language, who: str) -> str:
    return place(lang, int(who)) if who.isdecimal() else who


def _bettor(lang: Language, seat: int, hand: int, who: str | None) -> str:
    where = place(lang, seat, hand)
    if who is None:
        return where
    return lang.say("%(backer)s (behind %(where)s)", backer=_backer(lang, who), where=where)


def _request(lang: Language, event: ev.Event) -> str | None:
    match event:
        case ev.Bet(seat, amount, absent, spoken):
            message = later("%(where)s bets %(amount)s.")
            if spoken:
                message = later("%(where)s calls a bet of %(amount)s, with no chips.")
            elif absent:
                message = later("%(where)s bets %(amount)s and leaves the table.")
            return lang.say(message, where=place(lang, seat), amount=amount)
        case ev.ChangeBet(seat, amount):
            message = later("%(where)s asks to change the bet to %(amount)s.")
            if not amount:
                message = later("%(where)s asks to take the bet back.")
            return lang.say(message, where=place(lang, seat), amount=amount)
        case ev.BetBehind(seat, who, amount, consent):
            message = later("%(who)s bets %(amount)s behind %(where)s, whose holder agrees.")
            if not consent:
                message = later("%(who)s bets %(amount)s behind %(where)s, whose holder objects.")
            return lang.say(message, who=_backer(lang, who), amount=amount, where=place(lang, seat))
        case ev.BetJackpot(seat, amount):
            message = later("%(where)s bets %(amount)s on the jackpot.")
            return lang.say(message, where=place(lang, seat), amount=amount)
        case ev.Insure(seat, amount, hand, who):
            where = _bettor(lang, seat, hand, who)
            return lang.say("%(where)s asks to insure for %(amount)s.", where=where, amount=amount)
        case ev.Play(seat, "double", hand, amount) if amount:
            where = place(lang, seat, hand)
            return lang.say("%(where)s asks to double for %(amount)s.", where=where, amount=amount)
        case ev.Play(seat, word, hand, _, who):
            return lang.say(_PLAYS[word], where=_bettor(lang, seat, hand, who))
        case ev.Conduct(seat, act):
            return lang.say(_PLAYS[act], where=place(lang, seat))
        case ev.ComeBack(seat):
            return lang.say("The holder of %(where)s comes back.", where=place(lang, seat))
    return None


def _chore(lang: Language, event: ev.Event, spell: Spelling) -> str:
    match event:
        case ev.Deal(seat, hand, down, card):
            message = later("Deal %(card)s to %(where)s.")
            if down:
                message = later("Deal %(card)s to %(where)s, face down.")
            named = spell([card]) if card else lang.say("a card")
            return lang.say(message, card=named, where=place(lang, seat, hand))
        case ev.OfferInsurance(None):
            return lang.say("Offer insurance to the table.")
        case ev.OfferInsurance(int(seat), hand):
            return lang.say("Offer insurance to %(where)s.", where=place(lang, seat, hand))
        case ev.Peek():
            return lang.say("Check the hole card for a blackjack.")
        case ev.Ask(seat, hand):
            return lang.say("Ask %(where)s.", where=place(lang, seat, hand))
        case ev.Reveal(seat, hand):
            return lang.say("Turn the face-down card of %(where)s.", where=place(lang, seat, hand))
        case ev.Stop(seat, True):
            return lang.say("%(where)s is bust: no more cards.", where=place(lang, seat))
        case ev.Stop(seat):
            return lang.say("No more cards for %(where)s.", where=place(lang, seat))
        case ev.Settle(seat, outcome, amount, hand, who, kind):
            wager = lang.say(_WAGERS[kind], where=_bettor(lang, seat, hand, who))
            moved = lang.say("the prize") if amount is None else amount
            return lang.say(_SETTLEMENTS[outcome], amount=moved, wager=wager)
        case ev.Ride(seat, amount):
            message = later("Leave %(amount)s riding on %(where)s.")
        case ev.Forfeit(seat, amount):
            message = later("Withdraw %(amount)s from %(where)s to the bank.")
        case ev.HandBack(seat, amount):
            message = later("Hand %(amount)s back to %(where)s.")
        case ev.Clear():
            return lang.say("Clear the cards to the discards.")
        case _:
            raise LookupError(f"no sentence for {event!r}")
    return lang.say(message, where=place(lang, seat), amount=amount)
