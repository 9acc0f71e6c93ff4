"""A round is void whether the log says so or only hands the stakes back."""

import pytest

from tests.audit.logs import found, house, sure
from tests.audit.rounds import CLEAN, DEAL, PAY, STAND, TWO

RUNS_OUT = "shoe-runs-out; ruling;"
BANK_ON_12 = TWO.replace("bank 7", "bank 2")
BUST = "hit 1; deal 1 5; take 1 10;"
AFTER_A_BUST = (
    *("void", "push 2", "push 2; void", "push 1; void"),
    *("push 2; push 1", "push 1; push 2"),
)
VOIDED = [
    *(TWO + BUST + "hit 2;" + RUNS_OUT + rows for rows in AFTER_A_BUST),
    *(BANK_ON_12 + BUST + "stand 2; reveal bank;" + RUNS_OUT + rows for rows in AFTER_A_BUST),
    *(BANK_ON_12 + STAND + RUNS_OUT + rows for rows in ("void", "push 1; push 2")),
]
UNINSURED = TWO.replace("bank T", "bank A").replace("bank 7", "bank K") + STAND


@pytest.mark.parametrize("dealt", VOIDED)
def test_a_void_round_is_judged_only_as_a_remedy_and_a_bust_stake_may_go_either_way(dealt):
    wrong = "wrong-remedy irregular.shoe-runs-out"
    assert found(dealt, CLEAN, book=sure(remedy_shoe_runs_out="void-round")) == []
    assert found(dealt, CLEAN, book=sure()) == [wrong]
    assert found(dealt, CLEAN, book=house()) == [f"{wrong} remedy_shoe_runs_out"]


@pytest.mark.parametrize("ordered", ["void-round", "unset"])
@pytest.mark.parametrize("rows", ["void", "push 2; push 1", "push 2; void"])
def test_a_round_may_be_voided_once_the_bank_has_played(ordered, rows):
    dealt = f"{UNINSURED} insurance-missed; ruling; {rows}"
    [finding] = found(dealt, CLEAN, book=sure(remedy_insurance_missed=ordered))
    assert finding.startswith("insurance-missed")


def test_losers_are_not_handed_back_where_the_house_plays_on():
    dealt = f"{UNINSURED} insurance-missed; ruling; push 2; take 1 10"
    findings = found(dealt, CLEAN, book=sure(remedy_insurance_missed="play-on"))
    assert findings[1].startswith("wrong-payment")


def test_a_ruling_excuses_no_push_once_play_has_gone_on():
    dealt = TWO.replace("1 10", "1 1500") + "ruling;" + STAND + "push 2; pay 1 1000"
    assert found("max 1000;" + dealt, CLEAN)[1:] == ["wrong-payment pay.result -20"]
    returned = TWO + BUST + "face-up-card; ruling; burn; stand 2; push 1; reveal bank; pay 2 20"
    assert found(returned, CLEAN) == ["settled-twice play.bust"]


@pytest.mark.parametrize(
    ("rows", "findings"),
    [
        ("push 2; take 1 10", ["wrong-payment pay.bank-blackjack 20"]),
        ("push 2; pay 1 10", ["wrong-payment pay.bank-blackjack 20"] * 2),
        (
            "push 2",
            ["wrong-payment pay.bank-blackjack 20", "never-settled pay.bank-blackjack 10"],
        ),
        ("push 2; push 1; pay 1 500", ["settled-twice pay.bank-blackjack 500"]),
        ("push 1; push 2", []),
    ],
)
def test_one_push_is_no_void_where_the_supervisor_might_have_ordered_one(rows, findings):
    assert found(f"{UNINSURED} insurance-missed; ruling; {rows}", CLEAN)[1:] == findings


def test_stakes_that_were_all_taken_may_come_back_in_a_void():
    taken = f"{UNINSURED} take 2 20; take 1 10; insurance-missed; ruling; push 2; push 1"
    assert found(taken, CLEAN) == ["insurance-missed play.insurance"]


@pytest.mark.parametrize("ruled", ["ruling;", RUNS_OUT + "shoe;"])
def test_a_bust_stake_does_not_come_back_in_a_round_that_goes_on(ruled):
    dealt = TWO + BUST + ruled + "push 1; stand 2; reveal bank; pay 2 20"
    assert found(dealt, CLEAN) == ["settled-twice play.bust"]


def test_a_split_box_plays_on_after_its_bust_stake_is_wrongly_returned():
    dealt = (
        "bet 1 10; deal 1 8; deal bank T; deal 1 8; deal-down bank 7; split 1; deal 1 K; hit 1;"
        "deal 1 K; take 1 10; deal 1/2 K; ruling; push 1; stand 1/2; reveal bank; pay 1/2 10"
    )
    assert found(dealt, CLEAN) == ["settled-twice play.bust"]


@pytest.mark.parametrize("dealt", VOIDED)
def test_the_next_bets_end_a_void_round_that_has_the_same_name(dealt):
    assert found(f"{dealt}; {CLEAN}", book=sure(remedy_shoe_runs_out="void-round")) == []


@pytest.mark.parametrize("rows", ["dead 2", "push 2", "push 2; reveal bank"])
def test_the_bank_need_not_play_once_the_last_live_hand_is_dead(rows):
    assert found(f"{TWO} {BUST} ruling; {rows}", CLEAN) == []


def test_insurance_is_a_stake_in_play_too():
    insured = UNINSURED.removesuffix(STAND) + "bet 1 insurance 5;" + STAND
    ruled = f"shoe; {insured} ruling; push 2; push 1;"
    assert found(ruled + "push 1 insurance", CLEAN) == ["missed-burn deal.burn"]
    assert "never-settled play.insurance -10" in found(ruled, CLEAN)


@pytest.mark.parametrize(
    ("rows", "costs"),
    [
        ("push 2; push 1", []),
        ("pay 2 20; push 1", ["20"]),
        ("take 2 20; take 1", ["-20", "-10"]),
        ("push 2; push 1; pay 1 500", ["500"]),
        ("pay 2 20; ruling; take 2 20", ["20"]),
    ],
)
def test_a_stake_in_play_is_neither_paid_nor_taken_once_the_round_is_void(rows, costs):
    dealt = f"{BANK_ON_12} {STAND} {RUNS_OUT} void; {rows}"
    findings = found(dealt, CLEAN, book=sure(remedy_shoe_runs_out="void-round"))
    assert findings == [f"wrong-payment irregular.call {cost}" for cost in costs]


@pytest.mark.parametrize(
    "dealt",
    [
        f"{TWO} {STAND} {RUNS_OUT} void; pay 2 20; pay 1 10",
        f"{TWO} hit 1; deal 1 5; {RUNS_OUT} void; take 1 10; push 2",
        f"{TWO.replace('1 9', '1 A').replace('bank T', 'bank 5')} {RUNS_OUT} void; pay 1 15",
        f"{TWO} {BUST} {RUNS_OUT} void; pay 1 10; push 2",
    ],
)
def test_what_was_won_or_lost_before_the_void_may_still_be_settled(dealt):
    assert found(dealt, CLEAN, book=sure(remedy_shoe_runs_out="void-round")) == []


def test_stakes_that_stay_for_a_new_deal_are_not_taken_for_those_of_the_void_round():
    dealt = f"{TWO} {RUNS_OUT} void; {DEAL} {STAND} {PAY}"
    assert found(dealt, CLEAN, book=sure(remedy_shoe_runs_out="void-round")) == []


INSURED = TWO.replace("bank T", "bank A") + "bet 1 insurance 5;"


@pytest.mark.parametrize(
    ("name", "between", "settled", "costs"),
    [
        ("progressive", "", "push 1 insurance", []),
        ("progressive", "", "take 1 insurance 5", ["-5"]),
        ("progressive", "", "pay 1 insurance 10", ["10"]),
        ("progressive", STAND, "take 1 insurance 5", []),
        ("progressive", STAND, "pay 1 insurance 10", ["10"]),
        ("american", "peek;", "take 1 insurance 5", []),
        ("american", "", "take 1 insurance 5", []),
        ("american", "", "pay 1 insurance 10", ["10"]),
    ],
)
def test_insurance_goes_back_in_a_void_round_unless_it_was_decided(name, between, settled, costs):
    dealt = f"{INSURED} {between} {RUNS_OUT} void; {settled}"
    findings = found(dealt, book=sure(name, remedy_shoe_runs_out="void-round"))
    assert findings == [f"wrong-payment irregular.call {cost}" for cost in costs]
