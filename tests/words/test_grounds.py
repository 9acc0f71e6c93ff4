"""What makes a request allowed, and the sum behind an amount, in the table's own figures."""

from decimal import Decimal

import pytest

from tests.tables import (
    DOUBLE_ELEVEN,
    EUROPEAN,
    PROGRESSIVE,
    Position,
    asked,
    behind,
    bet,
    betting,
    but,
    card,
    dealt,
    insure,
    pay,
    take,
)
from trainer.drills.kit.why import why_due, why_instead, why_no_prize, why_ruled
from trainer.game import events as ev
from trainer.game.effects import apply
from trainer.game.procedure import objection
from trainer.game.rulings import Note
from trainer.words.language import language
from trainer.words.questions import sentence_of

LIMITS = "is within the table's limits, 5 to 1,000."
OWN_BOX = "The holder consents, and the backer has a box of their own."
ROOM = "The box has room for {} more, up to the maximum of 1,000."


def english(said):
    assert sentence_of(language("es"), said) != sentence_of(language("en"), said)
    return sentence_of(language("en"), said)


def ruling(at, request):
    return english(why_ruled(at.table, at.rules, request, objection(at.table, at.rules, request)))


def next_step(at, kind):
    return english(why_due(at.table, at.rules, at.until(kind).chores[0]))


def with_sevens(hand, plays, rules=PROGRESSIVE):
    at = betting(rules, 100).do(ev.BetJackpot(1, Decimal(10)), ev.SetPool(Decimal("12345.50")))
    return at.deal(hand, bank="T 9").play(plays)


@pytest.mark.parametrize(
    ("rules", "wish", "why"),
    [
        (EUROPEAN, bet(3, 1000), f"1,000 {LIMITS}"),
        (
            PROGRESSIVE,
            bet(3, 5, absent=True),
            f"In this house the dealer plays a box whose holder is away. 5 {LIMITS}",
        ),
        (
            but(EUROPEAN, spoken_bets=True),
            bet(3, 5, spoken=True),
            f"This house accepts a spoken bet. 5 {LIMITS}",
        ),
        (
            EUROPEAN,
            ev.ChangeBet(1, Decimal(0)),
            "No card has been dealt, so a bet may still change.",
        ),
        (EUROPEAN, behind(1, "Ana", 50), f"The holder consents. 50 {LIMITS} {ROOM.format(300)}"),
        (
            PROGRESSIVE,
            behind(2, 1, 100),
            f"{OWN_BOX} The bet equals the holder's 100. {ROOM.format(900)}",
        ),
        (
            PROGRESSIVE,
            behind(1, 2, 300),
            f"{OWN_BOX} The holder's bet is 700. {ROOM.format(300)} "
            "The bet is exactly what is left.",
        ),
        (
            PROGRESSIVE,
            behind(1, 2, 700),
            f"It must be exactly 300. The holder's bet is 700. {ROOM.format(300)}",
        ),
        (
            PROGRESSIVE,
            ev.BetJackpot(1, Decimal(10)),
            "The box has a bet, so it may play the jackpot. "
            "10 is the stake that the table fixes for it.",
        ),
    ],
)
def test_a_bet_is_ruled_on_with_the_figures_that_decide_it(rules, wish, why):
    assert ruling(betting(rules, 700, 100), wish) == why


@pytest.mark.parametrize(
    ("amount", "why"),
    [
        ("12.50", "Half of the stake of 25 is 12.50. The insurance is exactly that."),
        ("5", "Half of the stake of 25 is 12.50. The insurance may be anything up to that."),
        ("13", "It may be 12.50 at most. Half of the stake of 25 is 12.50."),
    ],
)
def test_insurance_is_measured_against_half_the_stake(amount, why):
    assert ruling(dealt(EUROPEAN, "T 9", bank="A", stake=25), insure(1, amount)) == why


def test_an_exact_half_that_chips_cannot_make_is_said_to_be_rounded():
    at = betting(DOUBLE_ELEVEN, 25, chip=1).play("A 9")
    assert ruling(at, insure(1, 12)) == (
        "Half of the stake of 25 is 12.50. The smallest chip is 1, so that is rounded to 12."
    )
    assert ruling(at, insure(1, 13)) == f"It must be exactly 12. {ruling(at, insure(1, 12))}"


@pytest.mark.parametrize("script", ["9", "9 hit 2", "A split 5"])
def test_insurance_on_an_ace_is_decided_by_that_aces_card_even_if_it_was_never_offered(script):
    at = betting(DOUBLE_ELEVEN, 100).play("A T").do(insure(1, 50))
    second, *rest = script.split()
    for event in (ev.Deal(1, card=card(second)), ev.Deal(ev.BANK, down=True, card=card("7"))):
        apply(at.table, event)
    if rest:
        apply(at.table, ev.Play(1, rest[0]))
        apply(at.table, ev.Deal(1, card=card(rest[1])))
    assert english(why_due(at.table, at.rules, take(1, 50, wager="insurance"))) == (
        f"The hand is A {second}: the ace got no ten or picture, so the insurance of 50 loses."
    )


def test_insurance_on_the_bank_is_decided_by_the_bank_whoever_it_was_offered_to():
    at = dealt(but(PROGRESSIVE, peek="ace"), "T 9", bank="A 7").blunder(ev.OfferInsurance(1))
    at.do(ev.OfferInsurance(), insure(1, 50), ev.Peek())
    assert next_step(at, ev.Settle) == "The peek found no blackjack, so the insurance of 50 loses."


def test_chips_go_back_because_the_house_plays_for_no_absent_holder():
    at = Position(EUROPEAN).blunder(bet(1, absent=True)).deal("T 9", bank="T").play("8")
    assert next_step(at, ev.HandBack) == "This house deals to no box whose holder is away."


def test_a_box_that_is_settled_too_soon_is_not_said_to_be_out_of_order():
    def told(at, done):
        return english(why_instead(at.table, at.rules, done, Note("all-settled"))).split(".")[0]

    at = asked(PROGRESSIVE, "T 9", "A K", "T 8")
    assert told(at, pay(3, 100)) == "The bet that you chose is not decided yet, and this one is"
    assert told(at, pay(2, 150)) == "This box is settled before the one that you chose"
    assert told(at.play("stand stand").until(ev.Settle), pay(1, 100)).startswith("This box")


@pytest.mark.parametrize(
    ("rules", "hand", "word", "why"),
    [
        (
            EUROPEAN,
            "A 8",
            "double",
            "A + 8 = 9, with the ace counted as 1 to double. This house doubles on that total.",
        ),
        (
            PROGRESSIVE,
            "A 8",
            "double",
            "A + 8 = 19, with the ace as 11. In this house any first two cards may double.",
        ),
        (EUROPEAN, "Kh Qs", "split", "K♥ Q♠ are a pair in this house."),
        (PROGRESSIVE, "9 3", "stand", "9 + 3 = 12. A player may stand on 12 or more."),
        (EUROPEAN, "9 2", "stand", "9 + 2 = 11. In this house a player may stand on any total."),
    ],
)
def test_a_request_is_granted_for_the_reason_that_allows_it(rules, hand, word, why):
    assert ruling(asked(rules, hand), ev.Play(1, word)) == why


@pytest.mark.parametrize(
    ("draws", "kind", "verb"), [(True, ev.Deal, "draws"), (False, ev.Stop, "stands")]
)
def test_a_soft_17_is_explained_by_the_houses_rule_for_it(draws, kind, verb):
    at = asked(but(PROGRESSIVE, bank_draws_soft_17=draws), "T 9", bank="6 A").play("stand")
    assert next_step(at, kind).endswith(f"In this house the bank {verb} on a soft 17.")


def test_a_blackjack_is_worked_out_at_the_houses_odds_and_then_rounded():
    at = dealt(but(PROGRESSIVE, blackjack_pays="6:5"), "A K", bank="T 9", stake=27, chip=1)
    assert next_step(at, ev.Settle).endswith(
        "At 6:5, that is 27 \u00d7 6 ÷ 5 = 32.40. The smallest chip is 1, so that is rounded to 32."
    )


def test_two_sevens_are_said_to_win_a_fixed_prize():
    at = with_sevens("7h 7s", "stand").until(ev.Settle)
    [prize] = (chore for chore in at.chores if chore.wager == "jackpot")
    assert english(why_due(at.table, at.rules, prize)).endswith("a fixed prize of 1,000.")


def test_a_share_of_the_pool_is_worked_out_from_the_meter():
    at = with_sevens("7h 7s", "hit 7h").until(ev.Settle)
    [prize] = (chore for chore in at.chores if chore.wager == "jackpot")
    assert english(why_due(at.table, at.rules, prize)) == (
        "The first cards of seat 1 were 7♥ 7♠ 7♥. That is three sevens, not all of one suit. "
        "They win 10% of the pool: 12,345.50 \u00d7 10 ÷ 100 = 1,234.55. "
        "The smallest chip is 0.50, so that is rounded to 1,234.50."
    )


@pytest.mark.parametrize(
    ("hand", "third", "why"),
    [
        ("7h 3s", "7h", "A prize takes two or three sevens in a row."),
        ("5h 7s", "7h", "In this house the sevens must start with the first card."),
        ("7h 7s", "Th", "In this house a box that is bust wins no prize."),
    ],
)
def test_sevens_that_win_nothing_are_told_what_they_lack(hand, third, why):
    at = with_sevens(hand, f"hit {third}", but(PROGRESSIVE, sevens_on_bust=False))
    assert english(why_no_prize(at.table.boxes[1], at.rules)).endswith(why)


def test_the_wrong_persons_word_is_not_called_the_authorisation():
    at = Position(but(EUROPEAN, cut_offer="nobody")).do(ev.NewShoe(6)).until(ev.Authorise)
    at.blunder(ev.Authorise("floor-chief"))
    assert next_step(at, ev.Authorise) == "No player is to be offered the cut."
