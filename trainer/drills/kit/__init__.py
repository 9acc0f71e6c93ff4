"""What a drill is made of: a stretch of play, the queries put to it, and the reasons given."""
