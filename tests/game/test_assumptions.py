from msgspec.structs import replace

from tests.tables import DOUBLE_ELEVEN, EUROPEAN, PROGRESSIVE, Position, asked, dealt, pay
from trainer.files.rulebooks import shipped
from trainer.game import events as ev
from trainer.game.assumptions import readings, rests_on
from trainer.game.procedure import objection

PROGRESSIVE_BOOK, EUROPEAN_BOOK = shipped("progressive"), shipped("european")


def assumed(book, at, event):
    return rests_on(book, lambda rules: objection(at.table, rules, event) is None)


def test_a_verdict_that_the_text_states_rests_on_nothing():
    assert assumed(PROGRESSIVE_BOOK, asked(PROGRESSIVE, "6 5"), ev.Play(1, "stand")) == ()
    assert assumed(EUROPEAN_BOOK, asked(EUROPEAN, "5 3"), ev.Play(1, "double")) == ()


def test_one_step_may_be_stated_in_one_house_and_assumed_in_another():
    for house, names in (("progressive", ()), ("double-eleven", ("bank_draws_soft_17",))):
        book = shipped(house)
        at = asked(book.settings, "T 8", bank="A 6").play("stand").until(ev.Stop)
        assert assumed(book, at, ev.Stop(ev.BANK)) == names


def test_an_assumption_counts_only_where_another_value_would_turn_the_verdict():
    book, split = shipped("double-eleven"), ev.Play(1, "split")
    assert assumed(book, asked(DOUBLE_ELEVEN, "K Q"), split) == ("split_by",)
    assert assumed(book, asked(DOUBLE_ELEVEN, "K K"), split) == ()
    assert assumed(book, asked(DOUBLE_ELEVEN, "K 9"), split) == ()


def test_only_an_odd_payment_rests_on_the_rounding():
    for stake, paid, names in (("25", "37.50", ()), ("7.50", "11", ("odd_amounts",))):
        at = dealt(PROGRESSIVE, "A K", bank="9 8", stake=stake).until(ev.Settle)
        assert assumed(PROGRESSIVE_BOOK, at, pay(1, paid)) == names


def test_following_the_letter_against_common_practice_rests_on_an_assumption():
    on_21 = asked(PROGRESSIVE, "T 6").play("hit 5")
    assert assumed(PROGRESSIVE_BOOK, on_21, ev.Play(1, "hit")) == ("card_on_21",)
    all_bust = asked(PROGRESSIVE, "T 6", bank="5 6").play("hit K").until(ev.Stop)
    assert assumed(PROGRESSIVE_BOOK, all_bust, ev.Deal(ev.BANK)) == ("bank_always_draws",)


def test_a_setting_that_the_house_has_confirmed_is_no_assumption():
    at = Position(EUROPEAN).do(ev.NewShoe(6, ready=True))
    confirmed = replace(EUROPEAN_BOOK, basis=EUROPEAN_BOOK.basis | {"burn_cards": "confirmed"})
    assert assumed(EUROPEAN_BOOK, at, ev.Burn(5)) == ("burn_cards",)
    assert assumed(confirmed, at, ev.Burn(5)) == ()


def test_any_settling_order_is_accepted_until_the_house_confirms_its_own():
    book = replace(PROGRESSIVE_BOOK, letter=replace(PROGRESSIVE, lowest_stand="any"))
    in_any_order = replace(PROGRESSIVE, settling_order="any")
    assert readings(book) == [PROGRESSIVE, book.letter, in_any_order]
    confirmed = replace(book, basis={**book.basis, "settling_order": "confirmed"})
    assert readings(confirmed) == [PROGRESSIVE, book.letter]
