"""Sign-off: requirements, class sheets, table tests, certificates and the history."""
