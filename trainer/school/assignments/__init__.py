"""Drills, table time and exams given to a group or a person, and how each is getting on."""

from trainer.school.assignments.giving import assign_drill
from trainer.school.assignments.standing import Standing, standings, warm_up

__all__ = ["Standing", "assign_drill", "standings", "warm_up"]
