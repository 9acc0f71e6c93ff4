"""The review pages and their exports."""
