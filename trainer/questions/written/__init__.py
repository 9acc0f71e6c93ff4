"""Questions that a person writes and keys, for what no engine can judge."""

from trainer.questions.written.marking import credit, read_given
from trainer.questions.written.model import Given, Kind, Option, Written, dealt
from trainer.questions.written.revising import rekeyed, same_key

__all__ = [
    "Given",
    "Kind",
    "Option",
    "Written",
    "credit",
    "dealt",
    "read_given",
    "rekeyed",
    "same_key",
]
