"""Table logs of simulated dealing, drawn from a seed."""

import csv
from io import BytesIO, TextIOWrapper
from itertools import chain, count

from msgspec.structs import replace

from tests.audit.tables import Casino
from trainer.audit.rows import rows_of
from trainer.files.logs import write_log
from trainer.files.rulebooks import shipped
from trainer.game.events import ChangeDealer
from trainer.words.language import language

HOUSE = "progressive"
_ESSENTIAL_COLUMNS = 8


def dealt(rng, rows, wrong=0.0):
    """On to the end of a round. `wrong` is the share of payments that are doubled."""
    casino, last = Casino(shipped(HOUSE), rng), None
    events = chain.from_iterable(casino.a_round()[1] for _ in count())
    one_dealer = (each for each in events if each != ChangeDealer())
    for written, row in enumerate(rows_of(one_dealer)):
        if written >= rows and row.round != last:
            return
        last, slips = row.round, row.action == "pay" and row.amount and rng.random() < wrong
        yield replace(row, amount=2 * row.amount) if slips else row


def save(path, rows):
    """A CSV gets no empty columns, which would slow a bare reader more than the audit."""
    with path.open("wb") as target:
        write_log(target, path.suffix[1:], language("en"), rows)
    if path.suffix == ".csv":
        lines = csv.reader(TextIOWrapper(BytesIO(path.read_bytes()), "utf-8-sig", newline=""))
        with path.open("w", newline="") as target:
            csv.writer(target).writerows(cells[:_ESSENTIAL_COLUMNS] for cells in lines)
    return path
