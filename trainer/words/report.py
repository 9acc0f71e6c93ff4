"""The referee's results, written out for a person to read."""

from collections.abc import Iterator
from decimal import Decimal

from trainer.game.rulebook import Rulebook
from trainer.play.referee import BoxResult, RoundResult, RuledMoment
from trainer.words.events import describe
from trainer.words.language import Language
from trainer.words.places import place, sentence
from trainer.words.reasons import reason


def report(lang: Language, book: Rulebook, rounds: list[RoundResult]) -> Iterator[str]:
    yield lang.say("%(house)s, version %(n)s", house=book.name[lang.code], n=book.version)
    for number, result in enumerate(rounds, start=1):
        yield ""
        yield lang.say("Round %(n)s", n=number)
        yield from (_step(lang, book, ruled) for ruled in result.moments)
        if result.bank:
            yield "  = " + lang.say("Bank: %(cards)s", cards=result.bank)
        yield from ("  = " + _outcome(lang, box) for box in result.boxes.values())
    assumed = tuple(name for each in rounds for ruled in each.moments for name in ruled.rests_on)
    if assumed:
        yield ""
        yield "* " + lang.say("Rests on an assumption that the house has not confirmed:")
        yield from (f"  {line.text[lang.code]}" for line in book.lines_on(assumed))


def _step(lang: Language, book: Rulebook, ruled: RuledMoment) -> str:
    moment = ruled.moment
    text = describe(lang, moment.event)
    if moment.refusal:
        text += " " + lang.say("REFUSE: %(reason)s", reason=reason(lang, moment.refusal))
    title = book.clauses[moment.clause].title[lang.code]
    return f"  {'*' if ruled.rests_on else ' '} {text}  [{moment.clause}: {title}]"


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
