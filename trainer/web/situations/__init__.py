"""The pages of situations: the pit boss's list and builder, and the class view."""
