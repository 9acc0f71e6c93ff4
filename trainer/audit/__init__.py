"""Check what a dealer really did, one row of a log at a time. Every verdict is the engine's."""
