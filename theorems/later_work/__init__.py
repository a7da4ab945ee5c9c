"""Later work on the questions that the talk leaves open."""
