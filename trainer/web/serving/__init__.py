"""The server's process: its socket, its ways of being reached, its log and its chores."""
