"""What the referee makes of a script, beyond the worked cases."""

import pytest

from tests.situations import (
    RULEBOOK_HEAD,
    STANDS,
    a_round,
    rounds_of,
    run_referee,
    situation,
    written,
)


@pytest.fixture
def boxes_of(tmp_path):
    def last_round(text, settings=""):
        written(tmp_path, f"{RULEBOOK_HEAD}[stated]\n{settings}", "ours.toml")
        return rounds_of(written(tmp_path, text))[-1]["boxes"]

    return last_round


def test_a_refused_bet_takes_the_boxs_other_bets_with_it_unlisted(boxes_of):
    too_low = "seat = 2, bet = 4, jackpot = true, insurance = 2, behind = [{ who = 1, bet = 4 }]"
    assert boxes_of(situation(STANDS, too_low))[1] == {
        "seat": 2,
        "hands": [],
        "net": "0.00",
        "behind": {},
        "refused": ["bet"],
        "forfeited": "0.00",
    }


def test_an_absent_holder_is_a_refused_bet_where_the_house_has_no_such_rule(boxes_of):
    (box,) = boxes_of(situation("seat = 1, bet = 10, absent = true", rules="double-eleven"))
    assert (box["hands"], box["refused"]) == ([], ["bet"])


@pytest.mark.parametrize(
    ("extra", "refused"),
    [
        ("insurance = 50", "insurance"),
        ("split_insurance = 50", "insurance"),
        ("even_money = true", "even-money"),
        ("late_bet = 200", "bet"),
        ("behind = [{ who = 'Ana', bet = 100, insurance = 50 }]", "behind"),
    ],
)
@pytest.mark.parametrize("house", ["progressive", "double-eleven"])
def test_a_forbidden_request_is_refused_once_and_costs_nothing(boxes_of, house, extra, refused):
    (box,) = boxes_of(situation(f"{STANDS}, {extra}", rules=house))
    assert (box["refused"], box["net"], box["behind"]) == ([refused], "100.00", {})


def test_after_a_refused_word_the_next_is_read(boxes_of):
    (box,) = boxes_of(situation("seat = 1, bet = 100, plays = 'split touch surrender stand'"))
    assert (box["refused"], box["net"]) == (["split", "touch", "surrender"], "100.00")


def test_a_backer_may_be_listed_before_their_own_box(boxes_of):
    backed = f"{STANDS}, behind = [{{ who = 2, bet = 100 }}]"
    own = "seat = 2, bet = 5, plays = 'stand'"
    boxes = boxes_of(situation(backed, own, shoe="2c Th Ts 9c 9d 9h 8s"))
    assert boxes[0]["behind"] == {"2": "100.00"}


def test_the_meter_keeps_what_an_earlier_round_left_on_it(boxes_of):
    sevens = "seat = 1, bet = 10, jackpot = true, plays = 'hit'"
    first = situation(sevens, shoe="2c" + " 7h Tc 7d 9c 7s" * 2) + "pool = 100000\n"
    assert boxes_of(first + a_round(sevens))[0]["net"] == "9000.00"


def test_the_tables_own_limits_replace_the_defaults(boxes_of):
    head = "[table]\nmax = 5000\nchip = 5"
    (box,) = boxes_of(situation("seat = 1, bet = 1005", shoe="2c Ah 9c Kd 8s", head=head))
    assert box["net"] == "1505.00"


def test_a_houses_own_rulebook_is_found_beside_the_situation(boxes_of):
    text = situation("seat = 1, bet = 100", shoe="2c Ah 9c Kd 8s", rules="ours.toml")
    assert boxes_of(text, "blackjack_pays = '6:5'")[0]["net"] == "120.00"


def test_a_script_may_double_for_less(boxes_of):
    box = "seat = 1, bet = 100, plays = 'double:37.50'"
    text = situation(box, shoe="2c 6h 9c 5d 8s Kd", rules="ours.toml")
    assert boxes_of(text, "double_for_less = true")[0]["net"] == "137.50"


def test_a_new_dealer_burns_where_the_house_asks_for_it(boxes_of):
    first = situation(STANDS, shoe="2c Th 9c 9d 8s  3c Kh 9c Kd 8s", rules="ours.toml")
    text = first + a_round(STANDS) + "new_dealer = true"
    assert boxes_of(text, "burn_when = 'shoe-and-dealer'")[0]["hands"] == [["Kh", "Kd"]]


def test_a_scripted_ritual_refuses_a_shallow_cut_and_takes_the_next(tmp_path):
    ritual = "[ritual]\ndecline = [1]\ncuts = [51, 52]\nmarker = 60"
    printed = run_referee(written(tmp_path, situation(STANDS, head=ritual))).stdout
    assert "Seat 1 declines to cut." in printed
    assert "The Floor Chief cuts 51 cards deep. REFUSE" in printed
    assert "The Floor Chief cuts 52 cards deep.  [cut.depth" in printed
