"""The names of what a sitting can be."""

from trainer.words import labels
from trainer.words.language import later

ACTIVITIES = {
    **labels.ACTIVITIES,
    "changes": later("What changed?"),
    "exam": later("Table questions"),
}
