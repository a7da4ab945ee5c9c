"""Answers worked out from the definitions, by other means than the code that they judge."""
