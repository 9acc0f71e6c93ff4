"""Assignments: giving them, following them, and the course."""
