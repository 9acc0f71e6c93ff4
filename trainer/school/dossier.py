"""All that is kept about one person, as a ZIP of tables that open in Excel."""

import json
import zlib
from collections.abc import Iterator
from datetime import datetime
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from sqlalchemy import Connection

from trainer.exams.paper import Paper
from trainer.files.tables import write_table
from trainer.school import School, charge
from trainer.school.exams import existing, terms
from trainer.store import attempts, groups, history, personal
from trainer.store.attempts import Attempt
from trainer.store.people import Person, Role
from trainer.store.personal import Rows
from trainer.store.sittings import unpacked
from trainer.words.language import Language, later

_CONTENTS = {
    "people": later("The account"),
    "roles": later("Roles"),
    "memberships": later("Groups"),
    "sign_ins": later("Open sign-ins"),
    "known_browsers": later("When each browser was last used to sign in"),
    "failed_tries": later("Failed sign-ins of the last day"),
    "authenticators": later("When an authenticator app was set up"),
    "links": later("Unused links and slips"),
    "sittings": later("Each run of a drill, a table or an exam"),
    "items": later("The questions asked"),
    "answers": later("The answers given"),
    "marks": later("The mark of each answer"),
    "reviews": later("Each day's result in each skill"),
    "attempts": later("Attempts at exams"),
    "exam_answers": later("Written answers in exams"),
    "grades": later("Each grade of each attempt"),
    "comments": later("Supervisors' comments on answers"),
    "assignments": later("Assignments given to this person alone"),
    "completions": later("Assignments that they finished"),
    "extensions": later("Extensions of due dates"),
    "attendance": later("Attendance at classes"),
    "hands_on_tries": later("Each try at a hands-on check"),
    "table_tests": later("Tests at a real table"),
    "certifications": later("Their certifications"),
    "audit_shares": later("The rounds of theirs that were audited"),
    "findings": later("What audits found in their dealing"),
    "finding_remarks": later("Decisions on those findings, and their replies"),
    "history": later("Changes made to this person's record"),
    "history_reasons": later("The reasons given for those changes"),
}


def _sealed(school: School, db: Connection, person_id: int) -> list[Attempt]:
    """The file is for its subject, so it tells no more of an exam than their own pages do."""
    return [
        each
        for each in attempts.of_person(db, person_id)
        if not each.ended_at
        or not terms.answers_are_out(school, db, existing(db, each.exam_id), person_id)
    ]


def _withhold(tables: dict[str, Rows], sealed: list[Attempt]) -> None:
    attempt_ids = {each.id for each in sealed}
    sitting_ids = {each for a in sealed for each in (a.questions_id, a.rounds_id)}
    answer_ids = {row["id"] for row in tables["answers"] if row["sitting_id"] in sitting_ids}
    del tables["held_marks"]
    tables["marks"] = [row for row in tables["marks"] if row["answer_id"] not in answer_ids]
    for table, key, ids, column in (
        ("sittings", "id", sitting_ids, "answered_right"),
        ("items", "sitting_id", sitting_ids, "question"),
        ("comments", "sitting_id", sitting_ids, "text"),
        ("attempts", "id", attempt_ids, "paper"),
        ("grades", "attempt_id", attempt_ids, "detail"),
    ):
        for row in tables[table]:
            if row[key] in ids:
                row[column] = None


def _written_questions(stored: bytes, code: str) -> Iterator[str]:
    """With the options numbered as the answers name them."""
    for entry in msgspec.json.decode(zlib.decompress(stored), type=Paper):
        if question := entry.written:
            yield f"{entry.number}. {question.text[code]}"
            if question.kind not in ("amount", "short"):
                for texts in ([each.text for each in question.shown], question.shown_matches):
                    yield from (f"  ({n}) {text[code]}" for n, text in enumerate(texts, start=1))


def _put_in_words(tables: dict[str, Rows], code: str) -> None:
    for row in tables["items"]:
        if row["question"]:
            question = unpacked(row["question"])
            row["question"] = " ".join(each[code] for each in (*question.story, question.prompt))
    for row in tables["attempts"]:
        row["paper"] = row["paper"] and "\n".join(_written_questions(row["paper"], code))


def _cell(school: School, value: object) -> object:
    if isinstance(value, datetime):
        return value.astimezone(school.zone)
    if isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False)
    # What is still packed is a table in play, with its cards to come.
    return None if isinstance(value, bytes) else value


def _read_me(school: School, lang: Language, name: str, tables: dict[str, Rows]) -> Iterator[str]:
    yield lang.say("What Dealer Trainer keeps about %(name)s", name=name)
    yield f"{school.local_now():%Y-%m-%d %H:%M %Z}\n"
    for table, rows in tables.items():
        about = later("What this person wrote, signed or changed") if "." in table else None
        about = about or _CONTENTS.get(table)
        yield f"{table}.csv ({len(rows)})" + (f": {lang.say(about)}" if about else "")
    yield ""
    yield lang.say(
        "Times are the casino's. Left out: passwords, sign-in codes, answer keys, the cards and "
        "marks of a table still in play, and the questions, single marks and comments of an "
        "exam whose answers have not been released."
    )


def export(school: School, actor: Person, person_id: int, lang: Language) -> tuple[Person, bytes]:
    with school.db.snapshot() as db:
        holder = charge.account(db, actor, person_id, even_erased=True)
        tables = personal.rows_of(db, person_id) | personal.acts_of(db, person_id)
        _withhold(tables, _sealed(school, db, person_id))
        names = {g.id: g.name for role in Role for g in groups.of_person(db, person_id, role)}
    for row in tables["memberships"]:
        row["group"] = names[row["group_id"]]
    _put_in_words(tables, lang.code)
    tables, packed = {name: rows for name, rows in tables.items() if rows}, BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        read_me = "\n".join(_read_me(school, lang, holder.name, tables)) + "\n"
        archive.writestr(lang.say("read-me") + ".txt", read_me.encode("utf-8-sig"))
        for name, rows in tables.items():
            cells = ([_cell(school, value) for value in row.values()] for row in rows)
            with archive.open(f"{name}.csv", "w") as target:
                write_table(target, "csv", lang, list(rows[0]), cells)
    with school.db.writing() as db:
        history.record(db, school.now(), actor.id, "exported", person_id)
    return holder, packed.getvalue()
