"""The referee's results, written out for a person to read."""

from collections.abc import Iterator
from decimal import Decimal

from trainer.game.rulebook import Rulebook
from trainer.play.referee import BoxResult, RoundResult, RuledMoment
from trainer.play.situation import Situation
from trainer.play.step_names import StepNames
from trainer.words.events import describe
from trainer.words.language import Language
from trainer.words.places import place, sentence
from trainer.words.printable import printable
from trainer.words.reasons import reason


def report(
    lang: Language, situation: Situation, rounds: list[RoundResult], with_names: bool = False
) -> Iterator[str]:
    book = situation.book
    for text in (situation.title, situation.note):
        if said := text[lang.code] or text.en or text.es:
            yield printable(said)
    yield lang.say("%(house)s, version %(n)s", house=book.name[lang.code], n=book.version)
    for number, result in enumerate(rounds, start=1):
        yield ""
        yield lang.say("Round %(n)s", n=number)
        names = StepNames()
        for ruled in result.moments:
            name = names.of(ruled.moment.event)
            ticked = name in situation.rounds[number - 1].ask
            yield _step(lang, book, ruled, ticked) + (f'  "{name}"' if name and with_names else "")
        if result.bank:
            yield "  = " + lang.say("Bank: %(cards)s", cards=result.bank)
        yield from ("  = " + _outcome(lang, box) for box in result.boxes.values())
    assumed = tuple(name for each in rounds for ruled in each.moments for name in ruled.rests_on)
    if assumed:
        yield ""
        yield "* " + lang.say("Rests on an assumption that the house has not confirmed:")
        yield from (f"  {line.text[lang.code]}" for line in book.lines_on(assumed))


def _step(lang: Language, book: Rulebook, ruled: RuledMoment, ticked: bool) -> str:
    moment = ruled.moment
    text = describe(lang, moment.event)
    if moment.refusal:
        text += " " + lang.say("REFUSE: %(reason)s", reason=reason(lang, moment.refusal))
    title = book.clauses[moment.clause].title[lang.code]
    marks = f"{'?' if ticked else ' '} {'*' if ruled.rests_on else ' '}"
    return f"{marks} {text}  [{moment.clause}: {title}]"


def _signed(lang: Language, amount: Decimal) -> str:
    return ("+" if amount > 0 else "") + lang.show(amount)


def _outcome(lang: Language, box: BoxResult) -> str:
    hands = " | ".join(map(lang.show, box.hands)) or lang.say("not dealt to")
    parts = [f"{place(lang, box.seat)}: {hands}", lang.say("net %(n)s", n=_signed(lang, box.net))]
    for who, net in box.behind.items():
        parts.append(lang.say("backer %(who)s %(n)s", who=who, n=_signed(lang, net)))
    if box.forfeited:
        parts.append(lang.say("%(amount)s to the bank", amount=box.forfeited))
    return sentence(lang, "; ".join(parts))
