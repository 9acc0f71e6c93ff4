"""The pit boss's pages for house rules."""
