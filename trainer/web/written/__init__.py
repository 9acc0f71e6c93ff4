"""The pit boss's pages for written questions."""
