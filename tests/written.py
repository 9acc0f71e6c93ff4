"""Written questions for tests."""

from pathlib import Path

from trainer.files.questions.gift import read_gift
from trainer.words.language import language

EN, ES = language("en"), language("es")
ONE_OF_EACH = {
    "single": "Who settles a dispute? {~The dealer =The supervisor#Always. ~The guest ####Call.}",
    "multiple": "What do you report? {~%50%A marked card ~%50%A bent card ~A win ~A tip ~A tie}",
    "true-false": "You may lend money to a guest. {F#Never lend.#Quite so.}",
    "amount": "What do three chips of 12.50 come to? {#37.50}",
    "short": "¿Qué hace el jugador con la mano? {=Señal rápida =%50%gesto}",
    "ordering": "Order the start of a shift. {>\nDress\nReport\nWalk to the table\nClap\n}",
    "matching": "Who deals with it? {=A dispute -> Supervisor =A fight -> Security "
    "=Cashing chips -> Cashier = -> Bar}",
}
GIFT = "\n\n".join(ONE_OF_EACH.values())


def gift(text):
    return read_gift(Path("bank.txt"), text, "en")


def question(source):
    """From GIFT, or the name of a kind."""
    reading = gift(ONE_OF_EACH.get(source, source))
    assert reading.problems == []
    [found] = reading.found
    return found.question


def problems(reading):
    return {each.line: EN.say(each.cause[0], **each.cause[1]) for each in reading.problems}


def notes(found):
    return " ".join(EN.say(message, **values) for message, values in found.notes)


def ticking(paper, *texts):
    return [str(n) for n, each in enumerate(paper.shown, 1) if each.text.en in texts]


def right_answer(paper):
    """What a trainee who knows it all posts."""
    if paper.kind == "ordering":
        return [str(paper.options.index(each) + 1) for each in paper.shown]
    if paper.kind == "matching":
        return [str(paper.shown_matches.index(each.match) + 1) for each in paper.shown]
    best = max(paper.options, key=lambda each: each.worth)
    if paper.kind in ("amount", "short"):
        return [best.text.en or str(best.amount)]
    right = (
        [each for each in paper.options if each.worth > 0] if paper.kind == "multiple" else [best]
    )
    return ticking(paper, *(each.text.en for each in right))
