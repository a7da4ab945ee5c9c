"""Exact answers on a user's own data: the calls behind `learn`, `real`, `machine` and `vc`."""
