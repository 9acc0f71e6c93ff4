"""Rounds played through the engine: scripted situations and simulated tables."""
