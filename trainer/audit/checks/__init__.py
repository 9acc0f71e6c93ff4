"""What each row of a log is checked for. `by_action` says which module takes which row.

A row that the engine says is due is applied, and that is all. The rest is for a row that is not: to
name the mistake once, tell it from a row that is only missing, and go on from what really happened.
"""
