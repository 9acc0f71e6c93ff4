"""The practice table: a trainee deals a whole shoe to simulated players."""
