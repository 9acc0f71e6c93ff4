"""The situation builder: a table laid out by hand, edited, rehearsed and filled in."""
