"""Tuned versions of the core. A claim in `compac.theorems` ties each one to it."""
