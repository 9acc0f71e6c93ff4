from random import Random

import pytest

from tests.dealers import HABITS, faultless
from tests.web.house_forms import soup
from tests.web.visitors import rows, words
from trainer.files.rulebooks import HOUSES, shipped
from trainer.school import School, people, table
from trainer.shift import as_question
from trainer.shift.state import Options, restored

EVERYTHING = ["shoe", "bets", "deal", "play", "bank", "settle"]


class Dealer:
    """Ana at a practice table, over HTTP."""

    def __init__(
        self, visitor, house="progressive", mode="practice", seed=1, players=5, automatic=()
    ):
        self.visitor, self.book, self.rng = visitor, shipped(house), Random(seed)
        visitor.post("/house", house=house)
        options = Options(mode, players, busy=True, automatic=frozenset(automatic))
        self.id = table.start(visitor.school, people.find(visitor.school, 1), options, seed)

    @property
    def shift(self):
        found = rows(self.visitor.school, f"SELECT state FROM shifts WHERE sitting_id = {self.id}")
        return restored(found[0][0]) if found else None

    @property
    def steps(self):
        return rows(self.visitor.school, f"SELECT answered FROM sittings WHERE id = {self.id}")[0][
            0
        ]

    def post(self, path, **fields):
        return self.visitor.post(f"/table/{self.id}/{path}", {"X-Table": "1"}, **fields)

    def tap(self, response=None, number=None):
        response = response or faultless(self.shift, self.book, self.rng)
        return self.post(f"answers/{number or self.steps + 1}", **response)

    def deal_the_shoe(self, habit=lambda shift, book: None):
        while shift := self.shift:
            assert self.tap(habit(shift, self.book)).status_code in (200, 303)

    @property
    def result(self):
        return self.visitor.read(f"/sittings/{self.id}/record")


@pytest.mark.parametrize("house", HOUSES)
@pytest.mark.parametrize(("mode", "players"), [("practice", 7), ("audition", 3), ("practice", 1)])
def test_a_faultless_dealer_scores_full_marks_on_a_whole_shoe(ana, school, house, mode, players):
    dealer = Dealer(ana, house, mode, seed=len(house) + players, players=players)
    dealer.deal_the_shoe()
    assert dealer.steps > 250
    assert rows(school, "SELECT correct, count(*) FROM marks GROUP BY 1") == [(True, dealer.steps)]
    assert "Every skill that came up meets its minimum. Accuracy 100%" in dealer.result


@pytest.mark.parametrize("mode", ["practice", "audition"])
@pytest.mark.parametrize("skill", HABITS)
def test_a_planted_habit_loses_marks_in_that_skill_alone(ana, school, skill, mode):
    dealer = Dealer(ana, mode=mode, seed=3, players=3, automatic=["shoe", "deal"])
    dealer.deal_the_shoe(HABITS[skill])
    assert rows(school, "SELECT DISTINCT skill FROM marks WHERE NOT correct") == [(skill,)]


def test_easy_taps_do_not_hide_wrong_payouts_and_the_result_gives_their_cost(ana, school):
    dealer = Dealer(ana, mode="audition", seed=3)
    dealer.deal_the_shoe(HABITS["payouts"])
    [(share, cents)] = rows(
        school, "SELECT avg(CAST(correct AS INTEGER)), sum(cost_cents) FROM marks WHERE NOT assumed"
    )
    assert share > 0.95
    assert "Under the minimum in: Payouts Accuracy" in dealer.result
    shorted = f"{-cents / 100:,.2f}".removesuffix(".00")
    assert f"would have cost the house 0, and the players {shorted}." in dealer.result


def test_an_audition_shows_no_mark_anywhere_until_it_ends(ana, visit, school):
    dealer = Dealer(ana, mode="audition")
    replies = [words(dealer.tap({"verb": "wash"})), words(dealer.tap())]
    assert not any(word in reply for reply in replies for word in ("Right", "Wrong"))
    assert rows(school, "SELECT * FROM marks") == []
    assert "marks come when it ends" in dealer.result
    assert ana.get(f"/sittings/{dealer.id}/record/1").status_code == 404
    dealer.post("close")
    assert rows(school, "SELECT correct FROM marks ORDER BY id") == [(False,), (True,)]
    assert "Wrong" in visit("carmen").read(f"/sittings/{dealer.id}/record/1")


def test_a_slip_in_an_audition_can_be_undone_once(ana, school):
    dealer = Dealer(ana, mode="audition")
    dealer.tap()
    before = dealer.shift
    dealer.tap({"verb": "wash"})
    for number in (1, 2, 2):
        dealer.post(f"undo/{number}")
    assert as_question.posed(dealer.shift, dealer.book) == as_question.posed(before, dealer.book)
    dealer.tap()
    dealer.post("close")
    assert rows(school, "SELECT correct FROM marks") == [(True,), (True,)]
    assert rows(school, "SELECT count(*) FROM answers") == [(3,)]


def test_a_mistake_in_practice_cannot_be_undone(ana, school):
    dealer = Dealer(ana)
    assert "Wrong" in words(dealer.tap({"verb": "wash"}))
    dealer.post("undo/1")
    assert rows(school, "SELECT correct FROM marks") == [(False,)]
    assert dealer.shift.table.shoe.holder == "floor-chief"


def test_only_guided_play_shows_the_step_and_it_is_not_scored(ana):
    hint = "The Officer hands the cards to the Floor Chief."
    assert hint not in ana.read(f"/table/{Dealer(ana).id}")
    dealer = Dealer(ana, mode="guided")
    assert hint in ana.read(f"/table/{dealer.id}")
    dealer.tap()
    assert "No answers yet" in ana.read("/progress")


def test_a_hole_card_does_not_reach_the_browser(ana):
    dealer = Dealer(ana, automatic=["shoe", "bets", "deal"], players=1)
    assert dealer.shift.table.bank.face_down
    assert 'data-piece="card-bank-2" data-face=""' in ana.get(f"/table/{dealer.id}").text


def test_a_resend_is_one_step_and_a_step_out_of_order_is_none(ana):
    dealer = Dealer(ana)
    response = faultless(dealer.shift, dealer.book, dealer.rng)
    assert dealer.tap(response, 1).text == dealer.tap(response, 1).text
    assert dealer.tap({"verb": "count"}, 3).status_code == 409
    assert dealer.steps == 1


def test_a_stale_tab_is_told_that_the_first_answer_stands(ana):
    dealer = Dealer(ana)
    dealer.tap()
    assert "The first answer stands." in words(dealer.tap({"verb": "wash"}, 1))


def test_a_tap_that_was_queued_behind_a_wrong_one_is_not_marked(ana, school):
    dealer = Dealer(ana)
    dealer.tap({"verb": "wash"})
    assert "data-interrupted" in dealer.tap({"verb": "count", "queued": "1"}).text
    assert rows(school, "SELECT count(*) FROM answers") == [(1,)]


def test_it_resumes_on_another_device_after_a_restart(
    ana, app, visit, school, school_url, tmp_path, clock
):
    dealer = Dealer(ana)
    for _ in range(60):
        dealer.tap()
    before = ana.read(f"/table/{dealer.id}")
    school.db.close()
    app.extensions["school"] = restarted = School(tmp_path, clock, school_url)
    laptop = visit("ana")
    assert f'href="/table/{dealer.id}"' in laptop.get("/today").text
    assert laptop.read(f"/table/{dealer.id}") == before
    restarted.db.close()


@pytest.mark.parametrize(
    "form",
    [
        {"mode": "practice", "players": 3},
        {"mode": "practice", "players": 8, "phases": EVERYTHING},
        {"mode": "exam", "players": 3, "phases": EVERYTHING},
    ],
)
def test_a_table_that_cannot_be_played_is_not_opened(ana, school, form):
    assert ana.post("/table", **form).status_code == 400
    assert rows(school, "SELECT * FROM sittings") == []


def test_opening_a_new_table_ends_the_old_one_with_its_marks(ana, school):
    Dealer(ana, mode="audition").tap({"verb": "wash"})
    assert ana.post("/table", mode="practice", players=2, phases=EVERYTHING).location == "/table/2"
    assert rows(school, "SELECT correct FROM marks") == [(False,)]
    assert rows(school, "SELECT sitting_id FROM shifts") == [(2,)]


@pytest.mark.parametrize("house", HOUSES)
def test_the_lobby_explains_take_some_wherever_the_table_has_it(ana, house):
    dealer = Dealer(ana, house, automatic=["shoe"])
    has_it = bool(soup(ana.get(f"/table/{dealer.id}")).select("[data-verb=take-part]"))
    assert ("Take some" in ana.read("/table")) == has_it
