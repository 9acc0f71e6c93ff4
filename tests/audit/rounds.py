"""Rightly dealt rounds and their parts, for tests to put a mistake into."""

TABLE = "min 5; max 1000; chip 0.50;"
# 19 and 18 against 17.
DEAL = "deal 1 K; deal 2 Q; deal bank T; deal 1 9; deal 2 8; deal-down bank 7;"
TWO = f"bet 1 10; bet 2 20; {DEAL}"
STAND = "stand 1; stand 2; reveal bank;"
PAY = "pay 2 20; pay 1 10;"
CLEAN = TWO + STAND + PAY
OUT_OF_ORDER = "card-out-of-order deal.order"


def one(first, up, second, down, stake=10):
    return f"bet 1 {stake}; deal 1 {first}; deal bank {up}; deal 1 {second}; deal-down bank {down};"


def away(stake, outcome="pay"):
    cards = {"pay": "7", "push": "9", "take": "K"}[outcome]
    return one("K", "T", "9", cards, stake).replace("bet", "absent") + (
        f"reveal bank; {outcome} 1 {stake};"
    )
