"""Tests another implementation by judging its answers, never by comparing them with ours."""
