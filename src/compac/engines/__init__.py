"""Finds claims and runs them. The engines differ only in who chooses a case's integers."""
