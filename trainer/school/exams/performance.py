"""How each question of an edition has fared."""

from collections.abc import Iterator
from decimal import Decimal

from msgspec import Struct

from trainer.exams import analysis
from trainer.exams.analysis import Figures, Marked
from trainer.exams.edition import Edition
from trainer.exams.grading import Corrections
from trainer.exams.paper import Source, sources
from trainer.game.rulebook import Rulebook, Text
from trainer.questions.folding import as_answer
from trainer.questions.question import Action, Question
from trainer.school import School
from trainer.school.exams import edition_of, existing, marking, numbered
from trainer.school.exams.results import Line, lines_of, new_key
from trainer.school.exams.work import work_of
from trainer.store import attempts, exams
from trainer.store.exams import Exam, Published
from trainer.words import labels, names
from trainer.words.language import Language
from trainer.words.written import answer_text


class Row(Struct, frozen=True):
    source: Source
    figures: Figures | None
    scored: bool
    new_key: Action | None  # of a situation's step, where a regrade has changed it


class Analysis(Struct, frozen=True):
    exam: Exam
    published: Published
    edition: Edition
    papers: int
    rows: list[Row]
    corrections: Corrections


def of_edition(school: School, exam_id: int, number: int, lang: Language) -> Analysis:
    """From each trainee's first finished attempt at it: a second has seen the questions."""
    marking.close_overdue(school)
    with school.db.snapshot() as db:
        published = numbered(db, exam_id, number)
        firsts = {each.person_id: each for each in reversed(attempts.ended_on(db, published))}

        def papers() -> Iterator[Marked]:
            for attempt in firsts.values():
                work = work_of(db, attempt)
                graded = attempts.grades_of(db, attempt.id)[-1].graded
                given = [_in_words(lang, line) for line in lines_of(school, work, graded)]
                yield Marked(work.paper, graded.marks, given)

        figures, edition = analysis.figures(papers()), edition_of(school, published.id)
        drawn = {s.id: s for s in sources(edition) if s.id in figures or len(s.section.pool) < 2}
        corrections = exams.corrections_of(db, published.id)
        book = marking.corrected_book(school, corrections)
        rows = [_row(source, figures.get(source.id), book) for source in drawn.values()]
        return Analysis(existing(db, exam_id), published, edition, len(firsts), rows, corrections)


def _row(source: Source, figures: Figures | None, regraded_by: Rulebook | None) -> Row:
    asked = source.step or source.slot
    scored = figures.scored if figures else not (asked and asked.rests_on)
    key = new_key(source.step, regraded_by) if source.step else None
    return Row(source, figures, scored, key)


def _kind_of_error(lang: Language, question: Question[Text], right: Action, given: Action) -> str:
    verb, key = lang.say(labels.VERBS[given.verb]), dict(right.values)
    if given.verb != right.verb:
        return verb
    amounts = {f.name for c in question.controls for f in c.fields if f.kind == "amount"}
    for name, value in given.values:
        if name in amounts and key.get(name, value) != value:
            too_much = Decimal(value) > Decimal(key[name])
            return lang.say("Too much") if too_much else lang.say("Too little")
    return lang.say("%(verb)s, with a wrong detail", verb=verb)


def _in_words(lang: Language, line: Line) -> str | None:
    if line.written:
        words = answer_text(lang, line.written, line.given)
        return as_answer(words) if line.written.kind == "short" else words
    if line.mistakes:
        return lang.say(labels.SKILLS[line.mistakes[0][0].question.skill])
    if not (line.item and line.item.answer):
        return None
    question, given = line.item.question, line.item.answer.given
    if line.entry.source.startswith("slot-"):  # the cards and amounts differ from paper to paper
        return _kind_of_error(lang, question, line.new_key or question.accepted[0], given)
    return names.action_name(lang, question.controls, given)
