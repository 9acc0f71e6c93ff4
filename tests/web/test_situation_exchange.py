"""Situations from files, drills and replayed rounds, and back to files."""

from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from tests.responses import right_response, wrong_response
from tests.situations import CASES, STANDS, rounds_of, run_referee, situation, written
from tests.web import house_forms
from tests.web.building import Bench, upload
from tests.web.visitors import rows, words
from trainer.files.rulebooks import HOUSES
from trainer.files.situation_export import exported
from trainer.files.situations import read_situation, read_upload
from trainer.game.rulebook import Text
from trainer.play.builder.rehearsal import Rehearsal
from trainer.school import people, table
from trainer.school.situations import starting
from trainer.shift.state import Phase
from trainer.store import groups
from trainer.store import people as stored_people
from trainer.store.people import Role


def test_every_case_comes_back_out_with_the_same_result(raul, tmp_path):
    cases = sorted(CASES.glob("*.toml"))
    assert len(cases) > 20
    for case in cases:
        bench = Bench.of_file(raul, case.read_bytes())
        file = bench.export()
        assert rounds_of(written(tmp_path, file)) == rounds_of(case), case.name
        assert Bench.of_file(raul, file).stored.layout == bench.stored.layout


def test_everything_that_the_builder_sets_survives_a_file(raul, tmp_path):
    bench = Bench.empty(raul)
    backer = {"who-0": 'Ana "la" Peña', "insurance-0": "2.5", "objects-0": "on", "who-1": "4"}
    rare = {"even_money": "on", "late_bet": "0", "split_insurance": "5", "insurance": "12,50"}
    bench.do("bets", seat=2, bet="25", jackpot="on", **backer, **rare)
    bench.do("bets", seat=4, bet="1.500")
    bench.do("bets", seat=6, bet="10", spoken="on")
    bench.do("table", max="2000", pool="1234,56", new_dealer="on", ritual="on", decline="2")
    bench.do("request", seat=2, index=0, word="double-for", amount="7.5")
    bench.do("finish")
    bench.tick("late-bet 2")
    bench.tick('behind 2 ana "la" peña')
    bench.tick("cut")
    bench.do("caption", **{"title-es": "Noche de «ñ»", "note-en": 'Say "no".'})
    again = Bench.of_file(raul, bench.export())
    assert again.export() == bench.export()
    assert again.stored.caption == bench.stored.caption
    before, after = ([replace(q, facts=None) for q in each.questions] for each in (bench, again))
    assert (after, len(after)) == (before, 3)
    printed = run_referee(written(tmp_path, bench.export()), "--names").stdout
    assert "Noche de «ñ»" in printed
    (late,) = (line for line in printed.splitlines() if line.endswith('"late-bet 2"'))
    assert late.startswith("? ")


def test_a_house_of_ones_own_travels_inside_the_file(tmp_path):
    usual = read_situation(
        written(tmp_path, situation("seat = 1, bet = 100", shoe="2c Ah 9c Kd 8s"))
    )
    rules = replace(usual.book.settings, blackjack_pays="6:5")
    ours = replace(usual.book, id="ours", name=Text("Ours", "Nuestra"), settings=rules)
    file = exported(replace(usual, book=ours))
    assert rounds_of(written(tmp_path, file))[0]["boxes"][0]["net"] == "120.00"
    assert read_upload(tmp_path, file, {"ours": ours}).book is ours


def test_an_upload_never_opens_the_rulebook_that_it_names(raul, tmp_path):
    rulebook = written(
        tmp_path, 'id = "ours"\nversion = 1\nname = { en = "O", es = "O" }', "o.toml"
    )
    file = situation(STANDS, rules=rulebook.as_posix())
    assert "there is no such house here" in words(upload(raul, file))
    assert Bench.of_file(raul, file, under="american").stored.house == "american"


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (situation(STANDS, shoe="2c Th"), "table.toml: round 1, the bank: The cards run out"),
        (situation(STANDS) + 'ask = ["settle 2"]', 'round 1: `ask` names the step "settle 2"'),
        (situation(STANDS) + 'ask = "clear"', "`ask` must be a list of texts"),
        (situation(STANDS) + "[[rounds]]\n" * 30, "30 rounds at most"),
        (f'title = "{"x" * 81}"\n' + situation(STANDS), "80 characters at most"),
        ('title = { fr = "x" }\n' + situation(STANDS), "Unknown key `fr`"),
        (b"\xff\xfe", "not UTF-8"),
        ("#" * 300_000, "over 256 KB"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_explained_and_makes_nothing(raul, school, content, complaint):
    reply = upload(raul, content)
    assert reply.status_code == 400
    assert complaint in words(reply)
    assert rows(school, "SELECT id FROM situations") == []


def test_an_unfinished_situation_says_what_its_file_would_lack(raul):
    bench = Bench.empty(raul)
    bench.do("bets", seat=3, bet=10)
    reply = raul.get(f"{bench.path}/export")
    assert reply.status_code == 400
    assert "It stops in round 1. Which card goes to seat 3?" in words(reply)


def test_a_drill_that_the_house_lacks_is_refused(raul):
    reply = raul.post("/desk/situations", house="european", skill="sevens")
    assert reply.status_code == 400
    assert "does not have that drill" in words(reply)
    made = raul.post("/desk/situations", house="progressive", skill="sevens")
    assert Bench(raul, made).questions


def test_a_drills_answer_becomes_a_situation_with_that_step_ticked(raul):
    sitting = raul.sit("payouts")
    item, path = raul.items(sitting)[2], f"/desk/situations/from?sitting={sitting}&number=3"
    assert item.question.solution.en in raul.read(path)
    (question,) = Bench(raul, raul.post(path)).questions
    assert question.solution == item.question.solution


def test_a_round_of_the_practice_table_becomes_a_situation(raul, school):
    phases = ["bets", "deal", "play", "bank", "settle"]
    path = raul.post("/table", mode="practice", players=3, busy="y", phases=phases).location
    sitting = int(path.rpartition("/")[2])
    person = next(each for each in people.everyone(school) if each.username == "raul")
    while (item := table.turn(school, person, sitting).asking).episode < 3:
        raul.post(f"{path}/answers/{item.number}", **right_response(item.question))
    last = [each for each in raul.items(sitting) if each.episode == 2][-2]
    made = raul.post(f"/desk/situations/from?sitting={sitting}&number={last.number}")
    (question,) = Bench(raul, made).questions
    assert question.solution == last.question.solution
    assert [s.hands for s in question.scene.seats] == [s.hands for s in last.question.scene.seats]


def test_only_answers_that_one_may_review_are_offered(raul, visit, school):
    sitting = visit("ana").sit("payouts")
    path = f"/desk/situations/from?sitting={sitting}&number=1"
    assert (raul.get(path).status_code, raul.post(path).status_code) == (404, 404)
    with school.db.writing() as db:
        stored_people.set_roles(
            db, stored_people.id_of(db, "raul"), [Role.PIT_BOSS, Role.SUPERVISOR]
        )
    assert raul.get(path).status_code == 404
    with school.db.writing() as db:
        groups.join(db, 1, Role.SUPERVISOR, [stored_people.id_of(db, "raul")])
    assert raul.get(path).status_code == 200
    unanswered = raul.start("results")
    assert raul.get(f"/desk/situations/from?sitting={unanswered}&number=1").status_code == 404
    chips = raul.sit("chips")
    assert "can be laid out" in words(raul.get(f"/desk/situations/from?sitting={chips}&number=1"))


@pytest.mark.parametrize("mode", ["practice", "audition"])
@pytest.mark.parametrize("house", HOUSES)
def test_any_step_of_a_shoe_with_mistakes_in_it_gives_a_finished_situation(raul, house, mode):
    raul.post("/house", house=house)
    rng, school = Random(house), raul.school
    path = raul.post("/table", mode=mode, players=4, busy="y", phases=[*get_args(Phase)]).location
    sitting = int(path.rpartition("/")[2])
    person = next(each for each in people.everyone(school) if each.username == "raul")
    while (item := table.turn(school, person, sitting).asking) and item.number < 110:
        respond = wrong_response if rng.random() < 0.08 else right_response
        raul.post(f"{path}/answers/{item.number}", **respond(item.question))
    raul.post(f"{path}/close")
    numbers = [each.number for each in raul.items(sitting) if each.answer]
    layouts = [starting.offer(school, person, sitting, n).layout for n in rng.sample(numbers, 12)]
    assert [Rehearsal(each, school.book(house)).run().halt for each in layouts] == [None] * 12
    # In an audition a mistake stands, so the steps after it are those of another round.
    assert sum(each.ticks > 0 for each in layouts) >= (9 if mode == "practice" else 3)


def test_a_situation_follows_its_own_house_from_version_to_version(raul, tmp_path):
    house_forms.copy(raul)
    house_forms.save(raul)
    file = situation("seat = 1, bet = 100", shoe="2c Ah 9c Kd 8s", rules="ours.toml")
    bench = Bench.of_file(raul, file + 'ask = ["settle 1"]')
    assert bench.questions[0].solution.en == "Pay 150 on the bet of seat 1."
    house_forms.save(raul, "/rules/pay", blackjack_pays="6:5")
    house_forms.save(raul)
    assert bench.questions[0].solution.en == "Pay 120 on the bet of seat 1."
    assert rounds_of(written(tmp_path, bench.export()))[0]["boxes"][0]["net"] == "120.00"
    again = Bench.of_file(raul, bench.export()).stored
    assert (again.house, again.layout) == ("ours", bench.stored.layout)


def test_a_seat_that_the_house_has_done_away_with_is_explained_and_can_be_emptied(raul):
    house_forms.copy(raul)
    house_forms.save(raul)
    bench = Bench.empty(raul, "ours")
    bench.do("bets", seat=7, bet=10)
    house_forms.save(raul, "/rules/bets", seats="5")
    house_forms.save(raul)
    assert "There is no seat 7: the seats run from 1 to 5." in raul.read(bench.path)
    assert "Tap a seat to place a bet" in bench.do("empty-seat", seat=7)
