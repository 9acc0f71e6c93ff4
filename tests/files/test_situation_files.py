import pytest

from tests.situations import STANDS, a_round, complaint_about, rounds_of, situation, written

GOOD = situation(STANDS)
SIX_ACES = "As " * 6


@pytest.mark.parametrize(
    "saved",
    [
        GOOD.replace("\n", "\r\n"),
        GOOD.encode("utf-8-sig"),
        GOOD.upper(),
        GOOD.replace('rules = "progressive"', ""),
        situation(STANDS, shoe="2C, 10h, 9c; 9d 8s"),
        situation("seat = 1, bet = 100.0, plays = ['stand']"),
        situation("seat = 1, bet = '100,00', plays = ' Stand '"),
    ],
)
def test_other_ways_to_write_a_situation_give_the_same_result(tmp_path, saved):
    assert rounds_of(written(tmp_path, saved)) == rounds_of(written(tmp_path, GOOD))


def test_a_toml_float_is_read_as_an_exact_decimal(tmp_path):
    text = situation("seat = 1, bet = 8.2", shoe="2c Ah 9c Kd 8s", head="[table]\nchip = 0.1")
    assert rounds_of(written(tmp_path, text))[0]["boxes"][0]["net"] == "12.30"


@pytest.mark.parametrize(
    ("box", "cause"),
    [
        ("bet = 100", "words in `plays` run out: the hand Th 9d"),
        ("bet = 100, plays = 'stand hit'", "left over in `plays`: hit"),
        ("bet = 1, plays = 'stand'", "The bet is refused, so these words"),
        ("bet = 100, plays = 'hit'", "The cards run out"),
        ("bet = 100, plays = 'stay'", 'has the word "stay"'),
        ("bet = 100, plays = 3", "`plays` must be text"),
        ("bet = 100, play = 'stand'", "Unknown key `play`. Did you mean `plays`?"),
        ("plays = 'stand'", "`bet` is missing"),
        ("bet = 'lots'", "`bet` must be an amount"),
        ("bet = true", "`bet` must be an amount"),
        ("bet = nan", "`bet` must be an amount"),
        ("bet = -5", "`bet` must be above 0"),
        ("bet = 1e99", "`bet` must be above 0 and at most"),
        ("bet = 5.000", "more than two decimals: 5.000"),
        ("bet = 5, absent = 'yes'", "`absent` must be true or false"),
        ("bet = 5, behind = 2", "`behind` must be a list of tables"),
    ],
)
def test_a_fault_in_a_box_names_its_round_seat_and_cause(tmp_path, box, cause):
    text = situation(STANDS, shoe="2c" + " Th 9c 9d 8s" * 2) + a_round(f"seat = 3, {box}")
    complaint = complaint_about(written(tmp_path, text))
    assert complaint.startswith("round 2, seat 3: ")
    assert cause in complaint


@pytest.mark.parametrize("who", ["''", "0", "-2", "'0'", "true", "1.5"])
def test_a_backer_is_a_name_or_a_seat(tmp_path, who):
    text = situation(f"{STANDS}, behind = [{{ who = {who}, bet = 100 }}]")
    complaint = complaint_about(written(tmp_path, text))
    assert complaint.startswith("round 1, seat 1, entry 1 of `behind`: `who` must be")


@pytest.mark.parametrize(
    ("content", "start"),
    [
        ("", "`shoe` is missing"),
        ("shoe = '2c'", "There is no round"),
        ("shoe = '2c'\n[rounds]\nboxes = []", "`rounds` must be a list of tables"),
        (b"\x89PNG\xff", "This is not UTF-8"),
        (situation(STANDS, rules="vegas"), '`rules` is "vegas", which is neither a house'),
        (situation(STANDS, shoe="2c Th 1c"), 'Card 3 of `shoe` is "1c"'),
        (situation(STANDS, shoe="2c T"), 'Card 2 of `shoe` is "T"'),
        (situation(STANDS, shoe=""), "round 1: The cards run out at the burn"),
        (situation(STANDS, shoe="2c Th 9c 9d"), "round 1, the bank: The cards run out"),
        (situation(STANDS, head="[table]\nmin = 2000"), "in `table`: `min` (2,000) is above"),
        (situation(STANDS, head="[table]\nchip = 0"), "in `table`: `chip` must be above 0"),
        (situation(STANDS, STANDS), "round 1, seat 1: The seat is listed twice"),
        (situation("seat = 8, bet = 5"), "round 1, seat 8: There is no seat 8"),
        (situation("seat = 0, bet = 5"), "round 1, seat 0: There is no seat 0"),
        (situation("bet = 5"), "round 1, entry 1 of `boxes`: `seat` is missing"),
        (
            situation("seat = 2, bet = 5, plays = 'hit hit'", shoe=SIX_ACES + "As"),
            "round 1, seat 2: `shoe` has one As too many",
        ),
        (situation(STANDS, shoe=f"As Th 9c 9d 8s {SIX_ACES}"), "`shoe` has one As too many"),
        (
            situation("seat = 1, bet = 5, jackpot = true, plays = 'hit'", shoe="2c 7h 9c 7h 8s 7d"),
            "round 1, seat 1: The box wins from the pool, but no `pool`",
        ),
        (
            situation(STANDS, head="[ritual]\ncuts = [9]\nmarker = 60"),
            "round 1: `cuts` runs out",
        ),
        (
            situation(STANDS, head="[ritual]\ncuts = [99]\nmarker = 51"),
            "The last-round card is too near the cut plate: its distance is 51",
        ),
    ],
)
def test_a_broken_situation_names_its_place_and_cause(tmp_path, content, start):
    assert complaint_about(written(tmp_path, content)).startswith(start)


def test_bad_toml_names_its_line(tmp_path):
    assert "line 2" in complaint_about(written(tmp_path, "rules = 'european'\nshoe = 2c"))


def test_a_folder_is_not_a_situation(tmp_path):
    assert complaint_about(tmp_path).startswith("Cannot be read")
