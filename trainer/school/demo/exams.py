"""The simulated casino's exams, and a quiz that some of its trainees have sat."""

from collections.abc import Mapping
from importlib.resources import files
from itertools import permutations
from random import Random

from msgspec.structs import replace

from trainer.exams.draft import FromDrill, FromTag, Scripted
from trainer.game.rulebook import Text
from trainer.questions.question import numbers
from trainer.questions.written import Given, Written, credit
from trainer.school import School, written
from trainer.school.demo.responses import simulated_response
from trainer.school.exams import answering, authoring, inbox, sitting
from trainer.school.practice import Reply
from trainer.school.situations import import_file
from trainer.store.people import Person, Role

_TAG = "semana 1"
_SLIPS = {"trainee2": 0.0, "trainee3": 0.3, "trainee4": 0.1, "trainee5": 0.15, "trainee6": 0.5}


def populate(school: School, cast: Mapping[str, Person], rng: Random) -> None:
    author = cast[Role.PIT_BOSS]
    house = school.default_house
    authoring.publish(school, author, authoring.create_certification(school, author, house, "1"))
    quiz_id = _write_a_quiz(school, author, house)
    for username, slips in _SLIPS.items():
        attempt_id = sit(school, cast[username], quiz_id, slips, rng)
    inbox.report(school, cast[username], attempt_id, 1, "No entendí bien el enunciado.")


def _write_a_quiz(school: School, author: Person, house: str) -> int:
    here = files(__package__)
    ids = written.import_gift(school, author, (here / "quiz.gift").read_text("utf-8"), [_TAG], "es")
    situation_id = import_file(school, author, "sevens.toml", (here / "sevens.toml").read_bytes())
    exam = authoring.find(school, authoring.create(school, author, house, True, "2"))
    parts = FromTag(_TAG, count=len(ids)), FromDrill("payouts", count=3), Scripted(situation_id)
    draft = replace(exam.draft, title=Text("Week one", "Semana uno"), parts=parts, pass_percent=80)
    authoring.save(school, exam.id, exam.revision, replace(draft, minutes=15))
    authoring.publish(school, author, exam.id)
    return exam.id


def sit(school: School, person: Person, exam_id: int, slips: float, rng: Random) -> int:
    attempt_id = sitting.start(school, person, exam_id, 1)
    paper = sitting.desk(school, person, attempt_id).work.paper
    for entry in paper:
        if entry.written:
            given = _written_answer(entry.written, rng, slip=rng.random() < slips)
            answering.save_written(school, person, attempt_id, entry.number, given, 1, "es")
    for place in dict.fromkeys(entry.place for entry in paper if not entry.written):
        _, turn = answering.turn(school, person, attempt_id, place)
        while item := turn.asking:
            response = simulated_response(item.question, rng, slip=rng.random() < slips)
            reply = Reply(item.number, response, "es")
            _, turn = answering.answer(school, person, attempt_id, place, reply)
    sitting.hand_in(school, person, attempt_id)
    return attempt_id


def _written_answer(question: Written, rng: Random, slip: bool) -> Given:
    places, first = numbers(1, len(question.asked)), question.options[0]
    by_kind: dict[str, list[Given]] = {
        "amount": [(str(first.amount),), (str(first.amount * 2),)],
        "short": [(first.text.es,), ("no sé",)],
        "matching": list(permutations(places)),
    }
    possible = by_kind.get(question.kind) or [(place,) for place in places]
    return rng.choice(possible) if slip else max(possible, key=lambda g: credit(question, g))
