from tests.tables import EUROPEAN, PROGRESSIVE, asked, behind, betting, but, insure, pay, push, take
from trainer.game import events as ev


def to_settle(rules):
    return asked(rules, "T 9", "T 8", "T 7", bank="T 8").play("stand " * 3).until(ev.Settle)


def test_the_highest_seat_is_settled_first():
    at = to_settle(PROGRESSIVE)
    assert at.refuses(pay(1, 100)) == ("pay.order", "not-due")
    for settlement in (take(3, 100), push(2), pay(1, 100), ev.Clear()):
        assert at.chores == [settlement]
        at.do(settlement)


def test_a_house_may_settle_in_any_order():
    at = to_settle(but(PROGRESSIVE, settling_order="any"))
    assert set(at.chores) == {take(3, 100), push(2), pay(1, 100)}


def test_the_wagers_on_one_box_are_settled_in_any_order():
    at = betting(EUROPEAN, 100).do(behind(1, "Ana", 20)).deal("T 9", bank="A").do(insure(1, 50))
    assert set(at.play("stand 7").until(ev.Settle).chores) == {
        pay(1, 100),
        pay(1, 20, who="Ana"),
        take(1, 50, wager="insurance"),
    }


def test_no_wager_is_settled_twice_or_left_unsettled():
    at = to_settle(PROGRESSIVE).do(take(3, 100))
    assert not at.allows(take(3, 100))
    assert not at.allows(ev.Clear())


def test_the_cards_are_cleared_last_of_all():
    assert to_settle(PROGRESSIVE).finish().due == [(ev.Clear(), "pay.order")]
