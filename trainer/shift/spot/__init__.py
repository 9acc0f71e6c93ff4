"""Spot the error: the practice table deals a round by itself, perhaps with one wrong step."""

SKILL = "spot-the-error"
