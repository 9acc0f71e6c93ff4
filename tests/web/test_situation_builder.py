"""Laying out a table over HTTP."""

import pytest

from tests.situations import STANDS, a_round, situation
from tests.web.building import Bench, upload
from tests.web.visitors import rows, words
from trainer.questions.question import action
from trainer.school import RefusedError

TICKED = situation(STANDS) + 'ask = ["settle 1"]\n'


def test_the_engine_says_what_it_needs_next_until_the_round_is_over(raul):
    bench = Bench.empty(raul)
    assert "Tap a seat to place a bet" in raul.read(bench.path)
    assert "Which card goes to seat 3?" in bench.do("bets", seat=3, bet="37,5")
    assert "Which card goes to the bank?" in bench.card(3, 0, "5")
    bench.card(0, 0, "Ts")
    bench.card(3, 1, "6")
    assert "What does seat 3 ask for?" in bench.card(0, 1, "7")
    said = bench.do("request", seat=3, index=0, word="stand")
    assert "The dealer refuses: The hand counts 11, which is under 12." in said
    assert "What does seat 3 ask for?" in said
    bench.do("request", seat=3, index=1, word="double")
    assert "Round 1 is complete" in bench.card(3, 2, "9")
    bench.tick("settle 3")
    bench.tick("stand 3")
    refusal, payment = bench.questions
    assert refusal.accepted == (action("refuse"),)
    assert payment.accepted == (action("pay", wager="3/1/hand/", payment="75.00"),)


def test_adding_a_player_moves_no_card_and_no_tick(raul):
    bench = Bench.of_file(raul, TICKED)
    assert "Waiting until play reaches them: 1." in bench.do("bets", seat=5, bet="25")
    bench.do("finish")
    assert "Deal" not in bench.questions[0].solution.en
    (question,) = bench.questions
    assert question.scene.seats[0].hands[0].cards == ("Th", "9d")
    assert question.solution.en == "Pay 100 on the bet of seat 1."


def test_a_tick_stays_with_its_step_when_the_answer_changes(raul):
    bench = Bench.of_file(raul, TICKED)
    bench.card(0, 1, "A")
    assert [each.solution.en for each in bench.questions] == ["Take 100 from the bet of seat 1."]


def test_a_tick_whose_step_is_gone_is_dropped_in_sight_and_undo_brings_it_back(raul):
    bench = Bench.of_file(raul, situation(STANDS) + 'ask = ["stand 1", "clear"]')
    said = bench.card(1, 1, "A")
    assert "ticks were dropped. Undo brings them back. Round 1: Seat 1 asks to stand." in said
    assert bench.stored.layout.rounds[0].ask == ("clear",)
    bench.do("undo")
    assert len(bench.questions) == 2


def test_ticks_go_with_their_round_when_an_earlier_one_is_removed(raul):
    second = a_round('seat = 2, bet = 30, plays = "stand"') + 'ask = ["settle 2"]'
    bench = Bench.of_file(raul, situation(STANDS, shoe="2c Th 9c 9d 8s  Ts 9h Td 8d") + second)
    bench.do("remove-round")
    assert [each.solution.en for each in bench.questions] == ["Pay 30 on the bet of seat 2."]


def test_undo_goes_back_one_change_at_a_time_and_stops_at_the_start(raul):
    bench = Bench.empty(raul)
    layouts = [bench.stored.layout]
    for change, fields in (("bets", {"seat": 1, "bet": 5}), ("finish", {}), ("add-round", {})):
        bench.do(change, **fields)
        layouts.append(bench.stored.layout)
    for earlier in (*layouts[-2::-1], layouts[0]):
        bench.do("undo")
        assert bench.stored.layout == earlier


def test_a_change_to_an_old_revision_overwrites_nothing(raul, visit):
    bench = Bench.of_file(raul, TICKED)
    bench.do("caption", **{"title-en": "Mine"})
    for change in ("caption", "undo", "remove-round"):
        reply = bench.send(change, revision=1, **{"title-en": "Theirs"})
        assert reply.status_code == 409
        assert "Somebody else has changed this situation" in words(reply)
    assert (bench.stored.title.en, bench.stored.revision) == ("Mine", 2)


@pytest.mark.parametrize("change", ["caption", "undo", "add-round"])
def test_a_change_whose_reply_was_lost_is_made_once_and_blamed_on_nobody(raul, change):
    bench = Bench.of_file(raul, TICKED)
    bench.do("bets", seat=5, bet="25")
    sent = {"revision": 2, "once": "mine", "title-en": "Mine"}
    assert [bench.send(change, **sent).status_code for _ in range(2)] == [200, 200]
    assert bench.stored.revision == 3
    assert bench.send(change, **sent | {"once": "theirs"}).status_code == 409
    bench.do("caption", **{"title-en": "Theirs"})
    assert bench.send(change, **sent).status_code == 409


def test_a_seventh_copy_of_a_card_is_explained_and_can_be_replaced(raul):
    bench = Bench.empty(raul)
    for seat in range(1, 8):
        bench.do("bets", seat=seat, bet=10)
        said = bench.card(seat, 0, "As")
    assert "That is one A♠ too many: this house's shoe holds 6 of each card." in said
    assert "Which card goes to seat 7?" in said
    assert "Which card goes to the bank?" in bench.card(7, 0, "A")


def test_the_burned_card_gives_way_to_one_that_is_wanted(raul):
    bench = Bench.of_file(raul, TICKED)
    for seat in range(1, 7):
        bench.do("bets", seat=seat, bet=10)
        said = bench.card(seat, 0, "2c")
    assert "too many" not in said


@pytest.mark.parametrize(
    ("fields", "explanation"),
    [
        ({"ritual": "on", "cuts": "1"}, "No cut has been accepted."),
        ({"ritual": "on", "cuts": "100 100"}, "nobody cuts again"),
        ({"ritual": "on", "marker": "400"}, "That is past the end of the cards."),
        ({"ritual": "on", "marker": "311"}, "The last-round card has come out"),
        ({"pool": ""}, "the meter needs an amount"),
    ],
)
def test_an_impossible_table_is_explained_without_a_files_words(raul, fields, explanation):
    sevens = 'seat = 1, bet = 100, jackpot = true, plays = "hit"'
    file = situation(sevens, shoe="2c 7h 9c 7d 8s 7s") + "pool = 9000\n[[rounds]]"
    bench = Bench.of_file(raul, file)
    before = bench.stored.layout
    said = bench.do("table", **{"pool": "9000", **fields})
    assert explanation in said
    assert "`" not in said
    assert bench.stored.layout.rounds[0].cards == before.rounds[0].cards


@pytest.mark.parametrize(
    ("change", "fields", "complaint"),
    [
        ("bets", {"seat": 1, "bet": "1,2,3"}, "is not an amount"),
        ("bets", {"seat": 1, "bet": "0"}, "is not an amount"),
        ("bets", {"seat": 1, "bet": ""}, "Put a bet on the box first."),
        ("bets", {"seat": 1, "bet": 5, "who-0": "", "bet-0": 5}, "Give each backer a seat"),
        ("bets", {"seat": 1, "bet": 5, **{f"who-{n}": "A" for n in range(9)}}, "8 backers at most"),
        ("bets", {"seat": 8, "bet": 5}, "out of date"),
        ("card", {"seat": 1, "index": 0, "rank": "Z"}, "out of date"),
        ("request", {"seat": 1, "index": 0, "word": "double-for"}, "Type the amount"),
        ("tick", {"round": 2, "step": "clear"}, "out of date"),
        ("table", {"min": "2000"}, "must not be above the maximum"),
        ("table", {"ritual": "on", "cuts": "deep"}, "must be whole numbers"),
        ("caption", {"title-es": "x" * 81}, "80 characters at most"),
        ("shuffle", {}, "out of date"),
    ],
)
def test_bad_input_changes_nothing(raul, change, fields, complaint):
    bench = Bench.of_file(raul, TICKED)
    reply = bench.send(change, **fields)
    assert (reply.status_code, bench.stored.revision) == (400, 1)
    assert complaint in reply.text


def test_an_absent_players_chips_ride_and_the_question_tells_of_the_earlier_rounds(raul):
    bench = Bench.empty(raul)
    bench.do("bets", seat=2, bet=50, absent="on")
    for number in (1, 2, 3):
        for seat, index, rank in ((2, 0, "K"), (0, 0, "9"), (2, 1, "Q"), (0, 1, "9")):
            bench.card(seat, index, rank, round=number)
        if number < 3:
            bench.do("add-round")
    bench.tick("chips 2", round=3)
    (question,) = bench.questions
    assert question.solution.en == "Withdraw 400 from seat 2 to the bank."
    assert "without its holder: won, won, won." in question.story[0].en


def test_a_step_that_rests_on_an_assumption_says_so(raul):
    bench = Bench.of_file(raul, situation(STANDS, rules="american"))
    said = bench.tick("burn")
    assert "The burn not scored" in said
    assert "so played but not scored: 1." in said
    assert "burn_cards" in bench.questions[0].rests_on


def test_one_language_serves_both_and_markup_stays_text(raul):
    bench = Bench.of_file(raul, TICKED)
    reply = bench.send("caption", **{"title-es": "<b>Pago</b>", "note-es": "Ojo al 17."})
    assert "<b>Pago" not in reply.text
    assert bench.stored.title.en == "<b>Pago</b>"
    assert bench.questions[0].why.en.endswith("The stake is 100. Ojo al 17.")


def test_a_form_sent_twice_makes_one_situation(raul, school):
    made = [raul.post("/desk/situations", house="european", once="abc") for _ in range(2)]
    assert made[0].location == made[1].location
    assert rows(school, "SELECT house FROM situations") == [("european",)]


def test_a_copy_for_another_house_is_keyed_by_that_house(raul):
    bench = Bench.empty(raul, "european")
    bench.do("caption", **{"title-en": "Eight", "title-es": "Ocho"})
    bench.do("bets", seat=1, bet=100)
    for seat, index, rank in ((1, 0, "4"), (1, 1, "4"), (0, 0, "9"), (0, 1, "9")):
        bench.card(seat, index, rank)
    bench.do("request", seat=1, index=0, word="double")
    bench.do("finish")
    bench.tick("double 1")
    copy = Bench(raul, raul.post(f"{bench.path}/copy", house="american"))
    assert copy.stored.title.es == "Copia de Ocho"
    assert [each.questions[0].accepted[0].verb for each in (bench, copy)] == ["refuse", "accept"]


def test_ticks_that_another_house_never_comes_to_are_shown_and_refused(raul):
    bench = Bench.of_file(raul, situation(STANDS) + 'ask = ["turn bank", "clear"]')
    copy = Bench(raul, raul.post(f"{bench.path}/copy", house="european"))
    assert "ticks to check" in raul.read("/desk/situations")
    assert "do not arise under the house's current rules: 1." in raul.read(copy.path)
    with pytest.raises(RefusedError, match="does not arise"):
        assert copy.questions
    copy.do("drop-lost-ticks")
    assert len(copy.questions) == 1


def test_a_retired_situation_leaves_the_lists_and_can_be_restored(raul):
    bench = Bench.of_file(raul, TICKED)
    raul.post(f"{bench.path}/retire")
    assert all("Situation 1" not in raul.read(path) for path in ("/desk/situations", "/situations"))
    assert "Situation 1" in raul.read("/desk/situations?retired=1")
    assert "Restore it" in raul.read(bench.path)
    assert bench.send("finish").status_code == 400
    raul.post(f"{bench.path}/restore")
    assert "Situation 1" in raul.read("/situations")


def test_a_class_is_not_sent_the_answer_until_it_asks(raul, visit):
    bench = Bench.of_file(raul, 'note = "Mind the nine."\n' + TICKED)
    carmen, path = visit("carmen"), f"/situations/{bench.id}"
    hidden, shown = carmen.get(path).text, carmen.read(f"{path}?answer=1")
    for part in ("Pay 100 on the bet of seat 1.", "Mind the nine."):
        assert part not in hidden
        assert part in shown
    assert "Step 1 of 1" in shown
    assert "Step 2 of 12" in carmen.read(f"{path}?all=1&step=2")
    assert carmen.get(f"{path}?step=2").status_code == 404


def test_a_class_sees_the_answer_to_each_step_of_a_shoe_with_no_set_shuffles(raul):
    text = b"""rules = "american"
    shoe = "9d 7c Ts Tc 8s"
    ritual = { cuts = [100], marker = 60 }
    rounds = [{ boxes = [{ seat = 1, bet = 25, plays = "stand" }] }]"""
    number = upload(raul, text).location.rpartition("/")[2]
    slides = [raul.read(f"/situations/{number}?all&answer&step={n}") for n in range(1, 9)]
    assert any("Also right: Shuffle." in slide for slide in slides)
