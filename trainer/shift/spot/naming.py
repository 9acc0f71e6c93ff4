"""The names that a viewer can give to a mistake, and which of them fit."""

from trainer.audit.findings import Code, Finding
from trainer.game import events as ev
from trainer.game.procedure import due, objection
from trainer.game.settings import Settings
from trainer.game.table import Table
from trainer.play.cost import owed_instead

# Each name, with the kinds of slip that are planted for it.
KINDS = {
    "burn-error": ("no-burn", "extra-burn"),
    "bet-error": ("bet-outside-limits", "forbidden-side-bet", "late-bet", "forbidden-insurance"),
    "card-error": ("card-out-of-order", "card-not-due"),
    "facing-error": ("wrong-facing", "hole-card-shown"),
    "peek-error": ("needless-peek", "no-peek"),
    "request-error": tuple(
        f"forbidden-{word}"
        for word in ("hit", "stand", "double", "split", "surrender", "even-money")
    ),
    "turn-error": ("hand-passed-over",),
    "bank-error": ("bank-overdraws", "bank-stops-short"),
    "payment-error": ("wrong-amount", "wrong-outcome", "jackpot-not-won", "settled-twice"),
    "order-error": ("never-settled", "settling-order"),
    "absent-error": ("absent-chips",),
}
# A viewer who saw the mistake must not lose the mark over what to call it.
_ALSO = {
    **dict.fromkeys(KINDS["bet-error"], "request-error"),
    "forbidden-even-money": "bet-error",
    "forbidden-double": "bet-error",
    "forbidden-split": "bet-error",
    "forbidden-hit": "card-error",
    "forbidden-stand": "turn-error",
    "card-out-of-order": "turn-error",
    "hole-card-shown": "turn-error",
    "bank-overdraws": "card-error",
    "settled-twice": "order-error",
    "never-settled": "payment-error",
    "absent-chips": "payment-error",
}


def names_of(kind: str, finding: Finding, table: Table, step: ev.Event) -> tuple[str, ...]:
    names = [name for name, kinds in KINDS.items() if kind in kinds]
    names += [_ALSO[kind]] if kind in _ALSO else []
    box = table.boxes.get(finding.seat or ev.BANK)
    if (box and box.absent) or finding.code is Code.ABSENT_CHIPS:
        names.append("absent-error")
    if kind == "card-out-of-order" and finding.seat == ev.BANK:
        names.append("bank-error")
    if isinstance(step, ev.Settle) and step.outcome == "push":  # the chips lie as if skipped
        names.append("order-error")
    if step == ev.Reveal(ev.BANK) and kind != "never-settled":
        names += ["facing-error", "card-error", "peek-error"]
    return tuple(dict.fromkeys(names))


def about(table: Table, event: ev.Event) -> set[str]:
    """The names under which a viewer might find fault with this step."""
    box = table.boxes.get(getattr(event, "seat", None) or ev.BANK)
    return _about(event) | ({"absent-error"} if box and box.absent else set())


def _about(event: ev.Event) -> set[str]:
    match event:
        case ev.Burn():
            return {"burn-error"}
        case ev.Deal(ev.BANK) | ev.Reveal(ev.BANK):
            return {"card-error", "facing-error", "bank-error"}
        case ev.Deal() | ev.Reveal():
            return {"card-error", "facing-error"}
        case ev.Peek():
            return {"peek-error"}
        case ev.Stop(ev.BANK):
            return {"bank-error"}
        case ev.Stop() | ev.Ask():
            return {"turn-error"}
        case ev.Settle():
            return {"payment-error", "order-error"}
        case ev.Ride() | ev.Forfeit() | ev.HandBack() | ev.ComeBack():
            return {"absent-error"}
        case ev.Request() | ev.OfferInsurance():
            return {"bet-error", "request-error"}
    return set()


def faults(table: Table, rules: Settings, event: ev.Event) -> set[str]:
    """What the step could be called in a house with these rules. Nothing, if it is right there."""
    if objection(table, rules, event) is None:
        return set()
    instead = (step.chore for step in due(table, rules)[:1])
    names = about(table, event).union(*(about(table, chore) for chore in instead))
    owed = owed_instead(table, rules, event) if isinstance(event, ev.Settle) else None
    return names - {"payment-error"} if owed and owed.chore == event else names
