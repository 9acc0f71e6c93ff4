"""All that a dealer who walks up to a table in mid-round must be told, since it does not show."""

from collections.abc import Iterator, Sequence

from trainer.drills.kit.why import unseen
from trainer.game import events as ev
from trainer.game.table import Ritual, Stage, Table
from trainer.play.dealer import Moment
from trainer.words.events import describe
from trainer.words.labels import OUTCOMES
from trainer.words.language import Language
from trainer.words.places import place, sentence


def recap(lang: Language, table: Table, past: Sequence[Moment], coming: ev.Event) -> list[str]:
    """`past` is the round so far. Nothing here depends on what the coming step should be."""
    if table.shoe.ritual < Ritual.READY:
        return [_done(lang, moment) for moment in past[-2:] if _is_told(moment.event)]
    told = [*_absences(lang, table), *_backers(lang, table, coming)]
    if table.stage is Stage.BETS:
        told += _opening(lang, table, coming)
    return told + [_done(lang, moment) for moment in _lately(table, past, coming)]


def _is_told(event: ev.Event) -> bool:
    return not isinstance(event, ev.NewShoe | ev.Ride | ev.DeclineCut)


def _opening(lang: Language, table: Table, coming: ev.Event) -> Iterator[str]:
    if table.shoe.fresh:
        yield lang.say("It is the first round of a fresh shoe.")
    else:
        yield lang.say("It is a new round of a shoe in play.")
    if table.new_dealer:
        yield lang.say("You have just relieved a colleague.")
    if isinstance(coming, ev.Deal):
        yield lang.say("The bets are closed.")
    elif not isinstance(coming, ev.Request):
        yield lang.say("The players have yet to bet.")


def _absences(lang: Language, table: Table) -> Iterator[str]:
    for seat, absence in table.away.items():
        where = place(lang, seat)
        if absence.outcomes:
            rounds = ", ".join(lang.say(OUTCOMES[each]).lower() for each in absence.outcomes)
            told = lang.say(
                "Rounds that %(where)s has played without its holder: %(rounds)s.",
                where=where,
                rounds=rounds,
            )
        else:
            told = lang.say("The holder of %(where)s is away.", where=where)
        yield sentence(lang, told)
        if absence.holder_back:
            yield _done_already(lang, ev.ComeBack(seat))


def _backers(lang: Language, table: Table, coming: ev.Event) -> Iterator[str]:
    if isinstance(coming, ev.BetBehind) and (hand := table.hand(coming.seat)):
        for wager in hand.wagers:
            if wager.who:
                yield _done_already(lang, ev.BetBehind(hand.seat, wager.who, wager.opening))


def _lately(table: Table, past: Sequence[Moment], coming: ev.Event) -> list[Moment]:
    """The last step, and any before it that left no trace on the table."""
    told = [moment for moment in past if _is_told(moment.event)]
    in_play = any(isinstance(moment.event, ev.Ask) for moment in told)
    to_a_split_hand = isinstance(coming, ev.Deal | ev.Insure) and coming.hand > 1
    traceless: tuple[type[ev.Event], ...] = (ev.Peek,)
    if table.stage is Stage.BETS:
        traceless = (ev.Burn,)
    elif to_a_split_hand or not in_play:
        traceless = (ev.Peek, ev.OfferInsurance)
    earlier = [moment for moment in told[:-1] if isinstance(moment.event, traceless)]
    if table.stage is Stage.BETS:  # the bets that were accepted are there to see
        return earlier + [each for each in told[-1:] if isinstance(each.event, ev.Chore)]
    return earlier + told[-1:]


def _done(lang: Language, moment: Moment) -> str:
    if moment.refusal:
        return lang.say("%(request)s You have refused it.", request=describe(lang, moment.event))
    return _done_already(lang, moment.event)


def _done_already(lang: Language, event: ev.Event) -> str:
    if isinstance(event, ev.Chore):
        return lang.say("Done: %(step)s", step=describe(lang, unseen(event)))
    return lang.say("%(request)s You have accepted it.", request=describe(lang, event))
