"""Timings of each feature through the interface that users call. Run with `make bench`."""
