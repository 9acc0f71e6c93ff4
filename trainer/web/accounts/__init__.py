"""Signing in, and each person's own account."""
