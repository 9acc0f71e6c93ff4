"""Each of a review's reports, as a table to export."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cache

from flask import Response

from trainer.files.tables.cells import Rows
from trainer.school.records import Record
from trainer.school.review.attempts import Sat
from trainer.school.review.mistakes import clause_title
from trainer.school.review.scope import Filters
from trainer.school.review.trend import Trend
from trainer.store.figures import Breaches, Mistakes
from trainer.store.people import Person
from trainer.store.scores import Scores, Tally
from trainer.store.selected_answers import Listed
from trainer.web import exports
from trainer.web.visitor import lang, school
from trainer.words.labels import SKILLS
from trainer.words.language import later
from trainer.words.names import action_name

_WHO = later("Trainee"), later("Username")
_TALLY = later("Answers"), later("Right answers"), later("Percent right"), later("Mean seconds")
_COSTS = later("Cost to the house"), later("Cost to players")
_VERDICT = later("Right"), later("Scored"), later("Seconds"), *_COSTS


def clause_name(clause: str, house: str | None) -> str:
    title = clause_title(school(), clause, house)
    return title[lang().code] if title else clause


def _sheet(name: str, chosen: Filters | None, header: Sequence[str], rows: Rows) -> Response:
    say = lang().say
    kind = [say("Exams") if chosen.exam else say("Practice")] if chosen else []
    return exports.report(" ".join([say(name), *kind]), [say(each) for each in header], rows)


def _hundredths(count: float) -> Decimal:
    return Decimal(round(count)).scaleb(-2)


def _tally(tally: Tally) -> tuple[object, ...]:
    if not tally.answers:
        return 0, 0, None, None
    return tally.answers, tally.right, tally.percent, _hundredths(tally.seconds_each * 100)


def _mistakes(made: Mistakes) -> tuple[object, ...]:
    return made.count, made.to_the_house.amount, made.to_players.amount


def _verdict(correct: bool, assumed: bool, milliseconds: int, cents: int) -> tuple[object, ...]:
    hundredths = milliseconds / 10, max(cents, 0), max(-cents, 0)
    return correct, not assumed, *map(_hundredths, hundredths)


def skills(chosen: Filters, people: Iterable[tuple[Person, Scores]]) -> Response:
    def rows(person: Person, scores: Scores) -> Rows:
        tallies = ((name, scores.by_skill[skill].counted) for skill, name in SKILLS.items())
        answered = [(lang().say(name), *_tally(each)) for name, each in tallies if each.answers]
        return ((person.name, person.username, *r) for r in answered or [(None, *_tally(Tally()))])

    every = (row for person, scores in people for row in rows(person, scores))
    return _sheet(later("Skills"), chosen, (*_WHO, later("Skill"), *_TALLY), every)


def trend(chosen: Filters, found: Trend) -> Response:
    rows = ((each.first, each.last, *_tally(each.tally)) for each in found.periods)
    return _sheet(later("Trends"), chosen, (later("First day"), later("Last day"), *_TALLY), rows)


def clauses(chosen: Filters, found: Breaches) -> Response:
    header = later("Clause"), later("Trainees"), later("Mistakes"), *_COSTS
    rows = (
        (clause_name(clause, chosen.house), len(made.people), *_mistakes(made))
        for clause, made in found.by_clause.items()
    )
    return _sheet(later("Clauses"), chosen, header, rows)


def costs(chosen: Filters, found: Breaches, people: dict[int, Person]) -> Response:
    rows = ((people[p].name, people[p].username, *_mistakes(m)) for p, m in found.by_person.items())
    return _sheet(later("Costs"), chosen, (*_WHO, later("Mistakes"), *_COSTS), rows)


def attempts(people: Iterable[tuple[Person, list[Sat]]]) -> Response:
    def cells(sat: Sat) -> tuple[object, ...]:
        attempt, draft = sat.attempt, sat.edition.draft
        score = None if attempt.hundredths is None else _hundredths(attempt.hundredths)
        exam = draft.name[lang().code], sat.edition.number, attempt.number
        return *exam, attempt.started_at, attempt.ended_at, score, attempt.passed

    exam = later("Exam"), later("Version"), later("Attempt"), later("Began"), later("Ended")
    header = *_WHO, *exam, later("Score in percent"), later("Passed")
    rows = (
        (person.name, person.username, *row)
        for person, sat in people
        for row in list(map(cells, sat)) or [(None,) * (len(header) - len(_WHO))]
    )
    return _sheet(later("Exam attempts"), None, header, rows)


def answers(chosen: Filters, listed: Iterable[tuple[Person, Listed]]) -> Response:
    words = lang()

    @cache
    def about(house: str, skill: str, clause: str) -> tuple[str, ...]:
        house_name = school().book(house).name[words.code]
        return house_name, words.say(SKILLS[skill]), clause_name(clause, house)

    def row(person: Person, each: Listed) -> tuple[object, ...]:
        question, answer = each.item.question, each.item.answer
        assert answer
        return (
            *(person.name, person.username, answer.answered_at),
            *about(each.house, question.skill, question.clause),
            action_name(words, question.controls, answer.given),
            words.say("Regraded") if each.regraded else question.solution[words.code],
            *_verdict(answer.correct, answer.assumed, answer.duration_ms, int(answer.cost * 100)),
        )

    subject = later("When"), later("House"), later("Skill"), later("Clause")
    header = *_WHO, *subject, later("Answer given"), later("The right step"), *_VERDICT
    return _sheet(later("Answers"), chosen, header, (row(*each) for each in listed))


def sitting(record: Record) -> Response:
    rows = (
        (
            *(record.trainee.name, record.trainee.username, mark.number),
            lang().say(SKILLS[mark.skill]),
            *_verdict(mark.correct, mark.assumed, mark.duration_ms, mark.cost_cents),
        )
        for mark in record.marks
    )
    header = *_WHO, later("Number"), later("Skill"), *_VERDICT
    return _sheet(later("Answers"), None, header, rows)
