"""House rules: drafting and publishing them, and what holds for the whole casino."""
