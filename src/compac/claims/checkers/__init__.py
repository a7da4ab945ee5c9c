"""One module for each kind of certificate, with its `check(candidate, facts)`."""
