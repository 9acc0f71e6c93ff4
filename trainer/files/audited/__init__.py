"""A log's audit, boiled down to what a report keeps. Its size does not grow with the rounds."""
