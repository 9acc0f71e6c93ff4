import json

import pytest
from click.testing import CliRunner

from tests.observing.observer import LOBBY, Observer, start
from tests.web.visitors import rows, words
from trainer import cli
from trainer.audit.rows import NEEDS
from trainer.school import accounts, people
from trainer.words.rows import ACTIONS


def test_every_action_of_the_log_can_be_entered():
    assert ACTIONS.keys() == NEEDS.keys()


def test_a_usual_round_of_three_boxes_takes_a_tap_a_card_and_six_more(observer):
    observer.bets(1, 3, 5)
    for _ in range(2):
        observer.cards("K 5 9 6 Q 7 9")
        observer.press("Face down")
        observer.press("Seat 1 Stands")
        observer.cards("6")
        observer.press("Seat 3 Stands")
        observer.press("Seat 5 Stands")
        observer.cards("T 2")
        observer.press("All settled")
        before = observer.shown["count"]
        observer.press("Same bets again")
    assert before == 2 * (10 + 6)
    assert "Rounds: 2. Findings: 0. Advice: 0." in observer.text("found")
    assert [(r.action, r.seat) for r in observer.log() if r.round == "2"][-3:] == [
        ("push", 5),
        ("push", 3),
        ("pay", 1),
    ]


def test_a_wrong_payment_shows_at_once_and_an_undo_takes_it_back(observer):
    observer.bets(1)
    observer.up_to_the_payment()
    before = observer.shown["parts"]
    observer.row("pay", 1, amount="62,50")
    assert "Bet settled wrongly. The house lost 12.50." in observer.text("news")
    observer.undo()
    assert observer.shown["parts"] == before


def test_undo_goes_back_into_an_earlier_round_but_never_past_the_limits(observer):
    start_of_it = observer.shown["parts"]
    observer.bets(1)
    observer.up_to_the_payment()
    observer.press("Pay 50")
    observer.press("Same bets again")
    assert observer.shown["round"] == 2
    while observer.shown["latest"]:
        observer.undo()
    observer.tap("undo")
    assert observer.shown["parts"] == start_of_it


@pytest.mark.parametrize("kind", ["opening", "rows"])
def test_a_round_that_is_lost_before_its_first_bet_does_not_swallow_the_next(observer, kind):
    observer.row("deal", 1, card="K")
    assert "Rows are missing" in observer.text("news")
    observer.tap(kind, rows=[{"action": "bet", "seat": "1", "amount": "50"}])
    observer.up_to_the_payment()
    observer.row("pay", 1, amount="25")
    assert "Rounds: 2. Findings: 1." in observer.text("found")


def test_advice_is_kept_apart(observer):
    observer.row("burn")
    found = observer.part("found")
    assert "Burn that was not due" in found.select_one(".advised").text
    assert found.select(".findings li") == []


def test_a_suit_is_asked_for_only_where_a_prize_may_hang_on_it(observer):
    observer.bets(1, 2, 3)
    for seat in (1, 2):
        observer.row("bet", seat, wager="jackpot", amount="10")
    assert [each["suitMatters"] for each in observer.shown["cards"]] == ["7", "7", "", ""]
    observer.cards("7h K 7 9")
    assert [each["suitMatters"] for each in observer.shown["cards"]] == ["7", "", ""]


def test_the_look_ahead_stops_where_a_card_could_change_what_is_due(carmen):
    observer = start(carmen, "double-eleven")
    observer.bets(1)
    assert [each["label"] for each in observer.shown["cards"]] == ["Seat 1: Card", "Bank: Card"]


def test_the_same_bets_include_backers_and_jackpots(observer):
    observer.bets(1, 2)
    observer.row("bet", 1, who="2", amount="50")
    observer.row("bet", 2, wager="jackpot", amount="10")
    observer.cards("K")
    observer.tap("same-bets")
    bets = [(r.round, r.seat, r.who, r.wager) for r in observer.log() if r.action == "bet"]
    assert [each[1:] for each in bets[:4]] == [each[1:] for each in bets[4:]]
    assert [each[0] for each in bets] == [*"11112222"]


def test_a_resend_counts_once(observer):
    taps = [
        observer.made(ahead=n, rows=[{"action": "bet", "seat": str(n + 1), "amount": "50"}])
        for n in range(3)
    ]
    observer.send(*taps[:2])
    assert observer.send(*taps)["taken"] == 3
    assert [row.seat for row in observer.log() if row.action == "bet"] == [1, 2, 3]


def test_a_page_that_is_behind_adds_nothing_and_undoes_nothing(observer, visit):
    observer.bets(1)
    other = Observer(visit("carmen"), observer.url)
    stale = other.shown["latest"][-1]["token"]
    late = [other.made(ahead=n, rows=[{"action": "burn"}]) for n in range(2)]
    observer.cards("K")
    reply = other.send(*late)
    assert (reply["taken"], reply["stop"]["kind"]) == (0, "overtaken")
    other.tap("undo", undoes=stale)
    assert [row.action for row in other.log()[-2:]] == ["bet", "deal"]
    assert observer.end().location == observer.url
    assert "taps that the page had not shown" in observer.visitor.read(observer.url)


def test_an_unreadable_row_stops_the_queue_and_names_its_cause(observer):
    good, bad = ({"action": "bet", "seat": "1", "amount": each} for each in ("50", "5.0.0"))
    reply = observer.send(observer.made(rows=[good, bad]), observer.made(ahead=1, rows=[good]))
    assert (reply["taken"], reply["stop"]["row"], reply["shown"]["count"]) == (0, 1, 0)
    assert "is not an amount" in reply["stop"]["said"]


@pytest.mark.parametrize("taps", ["{", '[{"number": 1}]', json.dumps([{}] * 21)])
def test_what_is_no_list_of_taps_is_refused(observer, taps):
    assert observer.visitor.post(f"{observer.url}/taps", taps=taps).status_code == 422


def test_a_tap_that_waited_has_the_time_when_it_was_made(observer, clock, school):
    clock.advance(minutes=5)
    observer.tap(rows=[{"action": "bet", "seat": "1", "amount": "5"}], age_ms=120_000)
    clock.advance(minutes=-2)
    assert observer.log()[-1].time == f"{school.local_now():%Y-%m-%d %H:%M:%S}"


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_command_finds_the_same_in_the_download(observer, tmp_path, language):
    observer.bets(1)
    observer.up_to_the_payment()
    observer.row("pay", 1, amount="25")
    observer.visitor.post("/language", language=language)
    (path := tmp_path / "log.csv").write_bytes(observer.visitor.get(f"{observer.url}/log").data)
    result = CliRunner().invoke(cli.main, ["audit", str(path), "--rules", "progressive", "--json"])
    [finding] = json.loads(result.output)["findings"]
    assert (finding["code"], finding["cost"]) == ("wrong-payment", "-25.00")


@pytest.mark.parametrize(("unfinished", "last"), [("drop", "1"), ("keep", "2")])
def test_ending_files_it_once_with_or_without_an_unfinished_round(
    observer, school, unfinished, last
):
    observer.bets(1)
    observer.up_to_the_payment()
    observer.row("pay", 1, amount="25")
    observer.press("Same bets again")
    assert observer.end(unfinished=unfinished).location == "/floor/audits/1"
    assert observer.end().location == "/floor/audits/1"
    assert rows(school, "SELECT count(*) FROM audits") == [(1,)]
    assert observer.log()[-1].round == last
    assert observer.send(observer.made("next-round"))["stop"]["kind"] == "closed"
    assert "has been filed" in observer.visitor.read(observer.url)


def test_only_a_round_that_follows_a_whole_one_can_be_left_out(observer):
    observer.bets(1)
    observer.up_to_the_payment()
    assert "Leave it out" not in observer.shown["parts"]["ending"]
    assert "It is the only one" in observer.shown["parts"]["ending"]
    observer.row("pay", 1, amount="25")
    observer.press("Same bets again")
    assert "Leave it out" in observer.shown["parts"]["ending"]


def test_an_empty_recording_is_not_filed_as_a_clean_one(observer, school):
    assert observer.end().location == observer.url
    assert "nothing to file" in observer.visitor.read(observer.url)
    assert observer.visitor.post(f"{observer.url}/discard", seen=0).location == LOBBY
    assert rows(school, "SELECT * FROM observations") == []


def test_quick_mode_files_its_rounds_and_faults(carmen, monkeypatch):
    filed = []
    monkeypatch.setattr(
        "trainer.school.observing.ending.file_tally", lambda *all: filed.append(all[3:6]) or 1
    )
    observer = start(carmen, mode="quick")
    for _ in range(3):
        observer.tap("round")
    observer.undo()
    observer.tap("fault", clause="play.double", note=" on  12 ")
    observer.tap("round")
    assert observer.send(observer.made("fault", clause="x"))["stop"]["kind"] == "unreadable"
    observer.end()
    assert filed == [(3, [(2, "play.double", "on 12")], 1)]


def test_recent_and_common_clauses_come_first(carmen):
    observer = start(carmen, mode="quick")
    noted = ["cut.depth", "deal.burn", "deal.burn", "cut.offer", "play.split", "play.bust"]
    for clause in noted:
        observer.tap("fault", clause=clause)
    page = carmen.get(start(carmen, mode="quick").url).text
    order = ["play.bust", "play.split", "cut.offer", "deal.burn", "cut.depth", "pay.result"]
    assert sorted(order, key=lambda clause: page.index(f'value="{clause}"')) == order


@pytest.mark.parametrize(
    ("typed", "told"), [({"min": "five"}, "is not a limit"), ({"min": "9.000.000"}, "above the")]
)
def test_a_bad_limit_is_named_and_nothing_typed_is_lost(carmen, typed, told):
    response = carmen.post(LOBBY, house="european", title="Table 4", once="1", **typed)
    assert (response.status_code, told in words(response)) == (400, True)
    assert 'value="Table 4"' in response.text


def test_a_dealer_is_watched_under_their_groups_house_unless_another_is_chosen(carmen, school):
    with school.db.writing() as db:
        db.exec_driver_sql("UPDATE groups SET house = 'european'")
    assert "American" in carmen.read(start(carmen, house="american").url)
    assert " selected" not in carmen.get(LOBBY).text
    assert "European" in carmen.read(start(carmen, house="").url)
    assert "European" in carmen.read(start(carmen, house="", dealer="").url)
    assert carmen.post(LOBBY, house="", dealer="4", once="x").status_code == 404


def test_a_double_click_starts_one_recording_which_the_lobby_offers(carmen):
    assert start(carmen, once="a").url == start(carmen, once="a").url
    assert carmen.read(LOBBY).count("Carry on") == 1


def test_erasing_the_dealer_blanks_the_title_and_notes(carmen, school):
    observer = start(carmen, title="Ana's first")
    observer.tap(rows=[{"action": "ruling"}], note="Ana was nervous")
    accounts.erase(school, people.find(school, 5), 1, "ana")
    assert rows(school, "SELECT title FROM observations") == [("",)]
    assert rows(school, "SELECT DISTINCT note FROM observation_taps") == [("",)]
