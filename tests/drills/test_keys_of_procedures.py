"""The drills that go through a procedure: each answer worked out again, by the rule texts."""

from collections import Counter
from decimal import Decimal

import pytest
from msgspec.structs import replace

from tests.drills.drawn import episodes, questions
from tests.drills.seen import low, points
from trainer.drills import DRILLS, ace_table
from trainer.drills.kit.drill import CaseRecord
from trainer.files.rulebooks import HOUSES, shipped
from trainer.questions.question import action


def test_the_whole_ritual_is_the_one_in_the_text():
    pair = [action("fan", decks=2, facing="backs-up"), action("shuffle", times=4)]
    assert [
        q.accepted for q in DRILLS["shuffle"].questions(shipped("progressive"), 1, "whole")
    ] == [
        (step,)
        for step in (
            action("hand-over", giver="officer", taker="floor-chief"),
            action("hand-over", giver="floor-chief", taker="dealer"),
            action("count"),
            action("wash"),
            *pair * 3,
            action("comb", one_way=5, other_way=5),
            action("to-the-cut"),
        )
    ]


def test_a_house_with_a_plain_ritual_has_no_fan_or_comb_and_says_that_it_is_assumed():
    whole = DRILLS["shuffle"].questions(shipped("european"), 1, "whole")
    assert [q.accepted[0].verb for q in whole] == ["count", "wash", "shuffle", "to-the-cut"]
    assert all(question.rests_on for question in whole)


@pytest.mark.parametrize("house", ["european", "double-eleven"])
def test_nothing_is_scored_in_a_ritual_or_cut_that_the_houses_text_does_not_have(house):
    assert all(q.rests_on for skill in ("shuffle", "cut") for q in questions(skill, house))


def test_one_more_shuffle_is_no_fault_where_the_house_sets_no_number():
    *_, last = DRILLS["shuffle"].questions(shipped("european"), 1, "whole")
    assert last.accepted == (action("to-the-cut"), action("shuffle"))


def test_shuffles_that_a_colleague_made_are_not_made_again():
    partly = [q for q in questions("shuffle") if 0 < q.scene.pack.shuffles < 4]
    assert {q.scene.pack.shuffles for q in partly} == {1, 2, 3}
    for question in partly:
        assert question.accepted == (action("shuffle", times=4 - question.scene.pack.shuffles),)


def test_the_cut():
    met = Counter()
    placings = [action("marker", distance=n) for n in range(52, 312, 13)]
    for question in questions("cut"):
        pack = question.scene.pack
        willing = [s.number for s in question.scene.seats if s.holder == "seated" and not s.says]
        if depth := pack.cut or pack.marker:
            again = [action("offer-cut", cutter=[*willing, "floor-chief"][0])]
            if pack.cut:
                due = [action("accept"), *placings] if depth >= 52 else [action("refuse"), *again]
            else:
                due = [action("accept")] if depth >= 52 else [action("refuse"), *placings]
            met[depth] += 1
        elif pack.is_cut:
            due = placings
        elif willing:
            due = [action("offer-cut", cutter=willing[0])]
        elif pack.authorised:
            due = [action("offer-cut", cutter="floor-chief")]
        else:
            due = [action("authorise", by="management")]
        assert list(question.accepted) == due
        assert not question.rests_on
    assert {depth for depth, _ in met.most_common(2)} == {51, 52}


@pytest.mark.parametrize(
    ("house", "burned", "hole_card"),
    [("progressive", 1, True), ("european", 5, False), ("double-eleven", 1, True)],
)
def test_the_burn_and_the_opening_deal(house, burned, hole_card):
    for seed in range(40):
        for case in ("fresh-shoe", "mid-shoe", "new-dealer"):
            run = DRILLS["burn-and-deal"].questions(shipped(house), seed, case)
            boxes = [action("deal", face="up", to=s.number) for s in run[0].scene.seats if s.hands]
            assert [question.accepted[0] for question in run] == [
                *[action("burn", count=burned, into="discards")] * (case == "fresh-shoe"),
                *boxes,
                action("deal", face="up", to=0),
                *boxes,
                *[action("deal", face="down", to=0)] * hole_card,
                action("end-the-deal"),
            ]
            assert run[-1].scene.bank[1:] == ("",) * hole_card
            assert case == "fresh-shoe" or run[0].rests_on == ("burn_when",)


@pytest.mark.parametrize("house", HOUSES)
def test_only_a_double_in_double_eleven_is_dealt_face_down(house):
    requests = [
        (seat, question)
        for question in questions("burn-and-deal", house)
        for seat in question.scene.seats
        if seat.says
    ]
    assert {seat.says.code for seat, _ in requests} == {"hit", "double"}
    for seat, question in requests:
        down = house == "double-eleven" and seat.says.code == "double"
        assert question.accepted == (action("deal", face="down" if down else "up", to=seat.number),)
        assert (question.after.seats[seat.number - 1].hands[0].cards[-1] == "") == down


def test_the_absent_player():
    met = Counter()
    for question in questions("absent", sittings=150):
        seat = question.scene.seats[question.scene.focus - 1]
        (hand,) = seat.hands
        (bet,) = hand.bets
        chips, rounds = bet.stake + bet.winnings, len(seat.rounds_away)
        if bet.outcome is None:
            due = action("draw" if points(hand.cards) <= 11 else "stand")
            met[points(hand.cards)] += 1
        elif seat.says and seat.says.code == "back":
            due = action("hand-back")
        elif rounds == 3 or chips > 1000:
            due = action("to-the-bank")
            assert ("absent_over_maximum" in question.rests_on) == (rounds < 3)
        else:
            due = action("ride", amount=f"{chips:.2f}")
            met["exactly the maximum"] += chips == Decimal(1000)
        assert question.accepted == (due,)
        met[due.verb] += 1
    assert all(met[verb] > 30 for verb in ("hand-back", "to-the-bank", "exactly the maximum"))
    assert met[11] + met[12] > (met["draw"] + met["stand"]) * 0.35


@pytest.mark.parametrize("house", HOUSES)
def test_the_bank_plays_each_cell_on_to_the_end_of_its_hand(house):
    for episode in episodes("ace-table", house):
        assert [len(q.scene.bank) for q in episode] == list(range(3, 3 + len(episode)))
        totals = [points(question.scene.bank) for question in episode]
        assert totals[-1] >= 17
        for question, total in zip(episode, totals, strict=True):
            soft_17 = house == "american" and (total, low(question.scene.bank)) == (17, 7)
            assert question.accepted == (
                action("draw" if total <= 16 or soft_17 else "stand" if total <= 21 else "bust"),
            )


def test_five_sittings_cover_all_fifty_cells_and_a_missed_cell_comes_back():
    history = {}
    for seed in range(5):
        for first, *_ in DRILLS["ace-table"].sitting(shipped("progressive"), seed, history):
            history[first.case] = CaseRecord(1, 1, last_right=True)
    assert len(history) == 50
    assert set(history) == set(ace_table.CELLS)
    history["5-6"] = CaseRecord(9, 8, last_right=False)
    assert "5-6" in [
        e[0].case for e in DRILLS["ace-table"].sitting(shipped("european"), 0, history)
    ]


def test_the_ace_drill_follows_a_house_that_draws_on_soft_17():
    book = shipped("european")
    soft_17 = replace(book.settings, bank_draws_soft_17=True)
    book = replace(book, settings=soft_17, letter=soft_17)
    assert DRILLS["ace-table"].questions(book, 1, "2-4")[0].accepted == (action("draw"),)


def test_the_letter_of_the_text_is_not_marked_wrong_until_the_house_confirms_otherwise():
    book = shipped("european")
    book = replace(book, letter=replace(book.settings, bank_draws_soft_17=True))
    accepted = DRILLS["ace-table"].questions(book, 1, "2-4")[0].accepted
    assert accepted == (action("stand"), action("draw"))
