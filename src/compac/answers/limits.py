"""Where an answer gives up, for a caller that can't wait. The server stops at the same places."""

MAX_POWER = 10**18
MAX_STEPS = 10**11
