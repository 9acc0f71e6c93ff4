"""Check what a dealer really did, one row of a log at a time. Every verdict is the engine's.

`auditor` takes `rows` and gives `findings`, by way of `checks`. `mistakes` goes the other way: it
makes a round with one wrong step in it, for drills and tests.
"""
