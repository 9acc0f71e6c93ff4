"""The questions that tell one rulebook from another."""
