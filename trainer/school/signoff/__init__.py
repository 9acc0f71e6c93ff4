"""Who is ready for a table, and the record of how they got there."""

from trainer.school.signoff.assessment import Readiness, readiness, warm_up
from trainer.school.signoff.houses import houses_of

__all__ = ["Readiness", "houses_of", "readiness", "warm_up"]
