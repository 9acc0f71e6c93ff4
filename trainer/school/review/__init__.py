"""Review: how trainees are getting on, and the answers behind each figure."""
