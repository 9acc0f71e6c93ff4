"""The rules engine. No other package knows a rule of the game."""
