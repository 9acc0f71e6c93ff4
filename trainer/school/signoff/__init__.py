"""Who is ready for a table, and the record of how they got there."""

from trainer.school.signoff.judging import Readiness, houses_of, readiness, warm_up

__all__ = ["Readiness", "houses_of", "readiness", "warm_up"]
