"""Groups and their people: under /floor for a supervisor, and under /people for an admin."""
