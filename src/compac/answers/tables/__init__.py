"""Reads tables as people save them, and refuses to guess."""
