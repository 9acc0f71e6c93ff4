"""Drafts that need no writing: a house's certification exam, and a quiz on what changed."""

from trainer.drills import COURSE, offered
from trainer.exams.draft import Audition, Changes, Draft, FromDrill, Part
from trainer.game.rulebook import Rulebook, Text
from trainer.words.language import later
from trainer.words.questions import in_both_languages


def _titled(message: str, book: Rulebook) -> Text:
    return in_both_languages(lambda lang: lang.say(message, house=book.name[lang.code]))


def certification(book: Rulebook) -> Draft:
    """Every drill of the house, money counting most, and two rounds at the table."""
    parts: list[Part] = [
        FromDrill(drill.skill, count=4, weight=2)
        if drill in COURSE["money"]
        else FromDrill(drill.skill, count=3)
        for drill in offered(book)
    ]
    return Draft(
        title=_titled(later("Certification: %(house)s"), book),
        house=book.id,
        parts=(*parts, Audition(count=2, weight=3)),
        minutes=45,
        attempts=2,
        reveal="after-each",  # every paper has cards of its own, so none gives another away
    )


def what_changed(old_version_id: int, book: Rulebook) -> Draft:
    return Draft(
        title=_titled(later("What changed? %(house)s"), book),
        house=book.id,
        parts=(Changes(old_version_id, count=12),),
        attempts=None,
        reveal="after-each",
    )
