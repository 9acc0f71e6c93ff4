"""Random houses and random rounds: no false alarm, and one finding for one mistake."""

from collections import Counter
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from tests.audit.tables import Casino, findings_in, findings_of
from tests.play.random_houses import HOW_MANY, random_book
from trainer.audit.auditor import Auditor, audit
from trainer.audit.findings import Code, Finding, Round
from trainer.audit.mistakes import KINDS, plant
from trainer.audit.rows import NEEDS, Row, lacking, rows_of
from trainer.files.audit_report import as_json
from trainer.files.rulebooks import HOUSES, shipped
from trainer.game import events as ev
from trainer.game.cards import parse_card
from trainer.game.irregularities import remedy
from trainer.words.findings import entry
from trainer.words.language import LANGUAGES, language

# Without one of these, a log is still the whole record of a round.
OPTIONAL = {
    *("min", "max", "chip", "jackpot-stake", "pool", "shoe", "change-dealer", "peek", "back"),
    *("hand-over", "count", "wash", "fan", "fan-up", "shuffle", "comb", "hand-back"),
    *("seated", "offer-cut", "decline", "authorise", "cut", "marker"),
}


def casinos(count=HOW_MANY):
    for seed in range(count):
        rng = Random(seed)
        yield Casino(shipped(HOUSES[seed % 4]) if seed % 3 == 0 else random_book(rng), rng)


def test_a_faultless_dealer_has_no_findings_whatever_is_left_unrecorded():
    for casino in casinos():
        rows = list(rows_of(casino.rounds(12)))
        assert findings_in(rows, casino.book) == []
        unrecorded = OPTIONAL - {"shoe", "change-dealer", "chip", "back"}
        bare = [
            replace(row, card=row.card and parse_card(row.card.rank))
            for row in rows
            if row.action not in unrecorded
        ]
        assert findings_in(bare, casino.book) == []


def test_any_one_mistake_is_one_finding():
    planted_kinds = Counter()
    for casino in casinos(3 * HOW_MANY):
        before = casino.rounds(casino.rng.choice((0, 0, 1, 2)) * (casino.rules.decks > 3))
        start, events = casino.a_round()
        for kind in KINDS:
            if planted := plant(casino.book, start, events, kind, casino.rng):
                findings = findings_of([*before, *planted.events], casino.book)
                # Cards that playing on calls for are drawn with no eye to the earlier rounds.
                codes = [f.code for f in findings if not before or f.code != Code.TOO_MANY_COPIES]
                assert len(codes) == 1, (kind, findings)
                assert codes[0] in planted.codes, (kind, findings)
                planted_kinds[kind] += 1
                if kind in ("wrong-amount", "wrong-outcome") and len(findings) == 1:
                    right, wrong = events[planted.index], planted.events[planted.index]
                    assert (findings[0].due, findings[0].done) == (right, wrong)
    assert set(planted_kinds) == set(KINDS)


def test_a_card_too_many_that_a_ruling_takes_back_is_one_finding():
    tried = 0
    for casino in casinos():
        events = casino.a_round()[1]
        closing = [
            (index, event.seat, getattr(event, "hand", 1))
            for index, event in enumerate(events, 1)
            if isinstance(event, ev.Stop) or getattr(event, "word", None) == "stand"
        ]
        for index, seat, hand in closing:
            rows, card = list(rows_of(events[:index])), casino.shoe[0]
            rows += [Row("deal", seat, hand, card=card), Row("ruling")]
            mishap = "card_after_stand" if seat else "bank_overdraws"
            if remedy(casino.rules, mishap)[0] != "next-card":
                rows.append(Row("burn", card=card))
            findings = findings_in([*rows, *rows_of(events[index:])], casino.book)
            if casino.book.letter == casino.rules:
                assert [f.code for f in findings] in ([Code.BANK_OVERDREW], [Code.CARD_NOT_DUE])
                tried += 1
    assert tried > HOW_MANY


def test_a_dropped_row_is_nearly_always_one_finding_and_never_one_in_another_round():
    counts = Counter()
    for casino in casinos():
        rows = list(rows_of(casino.rounds(4)))
        for index in casino.rng.sample(range(len(rows)), 20):
            dropped = rows[index]
            findings = findings_in(rows[:index] + rows[index + 1 :], casino.book)
            assert {finding.round for finding in findings} <= {dropped.round}
            if findings or not (dropped.action in OPTIONAL or dropped.wager == "jackpot"):
                counts[len(findings)] += 1
    assert counts[1] >= 0.95 * counts.total()


def _jumbled(rows, rng):
    rows = list(rows)
    for _ in range(rng.choice((1, 3, 12))):
        at, other = rng.randrange(len(rows)), rng.choice(rows)
        changed = rng.choice(
            (
                other,
                replace(other, action=rng.choice(list(NEEDS)), who=None),
                replace(rows[at], seat=rng.randrange(4), hand=rng.choice((1, 1, 2))),
                replace(rows[at], amount=other.amount, card=other.card, wager=other.wager),
                Row("ruling"),
            )
        )
        counted = changed.action in ("shoe", "fan", "fan-up")
        if not (lacking(changed) or counted or changed.amount == 0):
            rows[at : at + rng.randrange(2)] = [replace(changed, round=rows[at].round)]
    return rows


@pytest.mark.parametrize("code", LANGUAGES)
def test_any_jumble_of_rows_gives_findings_that_can_be_worded_and_stored(code):
    for casino in casinos():
        rows = list(rows_of(casino.rounds(3)))
        for _ in range(4):
            for finished in audit(_jumbled(rows, casino.rng), casino.book, scenes=True):
                assert msgspec.json.decode(msgspec.json.encode(finished), type=Round) == finished
                for finding in finished.findings:
                    assert finding.scene
                    assert all(entry(language(code), casino.book, finding))
                    assert as_json(language(code), finding)["expected"]


def test_an_audit_that_is_saved_and_restored_at_every_row_finds_the_same():
    for casino in casinos(HOW_MANY // 2):
        rows = _jumbled(rows_of(casino.rounds(3)), casino.rng)
        saved, news = Auditor(casino.book).save(), []
        for row in rows:
            auditor = Auditor(casino.book)
            auditor.restore(saved)
            news += auditor.feed(msgspec.json.decode(msgspec.json.encode(row), type=Row))
            auditor.due()
            saved = auditor.save()
        news += auditor.finish()
        assert [each for each in news if not isinstance(each, Finding)] == list(
            audit(rows, casino.book)
        )


def test_a_faultless_dealers_next_row_is_among_the_defaults():
    for casino in casinos(HOW_MANY // 2):
        auditor = Auditor(casino.book)
        for row in rows_of(casino.rounds(3)):
            if row.action in ("deal", "deal-down", "reveal", "hit", "stand", "pay", "take", "push"):
                offered = {(each.action, each.seat, each.hand) for each in auditor.due()}
                assert (row.action, row.seat, row.hand) in offered
            auditor.feed(row)
