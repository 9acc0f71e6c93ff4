"""Cards as they leave the shoe: the burn, and how many of each there can be."""

from trainer.audit.checks import ritual, rulings
from trainer.audit.checks.case import Case
from trainer.audit.findings import Code
from trainer.audit.rows import EVENT_OF, Row
from trainer.game import events as ev
from trainer.game.cards import Card
from trainer.game.clauses import Clause
from trainer.game.effects import apply
from trainer.game.shoe import burn_due, tally
from trainer.game.table import Stage


def count(case: Case, card: Card, done: ev.Event) -> None:
    seen, decks = case.state.seen, case.table.shoe.decks
    if tally(seen, card) > (decks or case.rules.decks) and not case.now.lost:
        needed = tally(seen, card, 0)
        case.report(
            Code.TOO_MANY_COPIES,
            Clause.DECKS,
            None,
            done,
            lambda rules: needed <= rules.decks,
        )
        seen.clear()  # a stray deck, or a shoe that was not logged, is one finding


def burn(case: Case, row: Row) -> None:
    table, done = case.table, EVENT_OF["burn"](row)
    before_the_deal = table.stage is Stage.BETS
    if before_the_deal:
        ritual.end(case)
    is_due = before_the_deal and burn_due(table, case.rules)
    if not (is_due or rulings.explains_a_burn(case, done)):
        if not case.found(Code.EXTRA_BURN):
            case.report(Code.EXTRA_BURN, Clause.BURN, None, done)
        if before_the_deal and not table.shoe.fresh:  # perhaps a new shoe that was not logged
            case.state.seen, table.shoe.marker = {}, None
    if row.card:
        count(case, row.card, done)
    apply(table, done)


def check_the_burn(case: Case, done: ev.Event) -> None:
    table, case.state.burn_put_off = case.table, False
    if steps := burn_due(table, case.rules):
        case.report(
            Code.MISSED_BURN,
            Clause.BURN,
            steps[0].chore,
            done,
            lambda rules: not burn_due(table, rules),
            seat=None,
        )
        table.burned = case.rules.burn_cards
