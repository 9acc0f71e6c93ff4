"""Rounds that show a rule, for the handbook and for a house's settings."""
