"""CrossHair's search of a proof for a counterexample, as a second reader of Python.

A proof's integers have no limit here, and one of them may make a true proof run for ever or fill
the memory. So a search that breaks says nothing, and takes no failure that was found with it.
"""

from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from compac.claims.checkable import Checkable, Control
from compac.claims.domains import Recording
from compac.engines.isolation import Broken, deadline, in_worker, run_isolated
from compac.engines.search import TOO_LARGE, Profile, Search
from compac.engines.shrink import shrink

_SECONDS = 20  # or a thirtieth of the watchdog's time, if that is more
_SMALLER_SHARE = 6  # for a lemma or a control
_BRANCHES, _WORK = 18, 3_000  # for each path of the budget


def search_proof(proof: Checkable, control: Control | None, profile: Profile) -> Search:
    from compac.engines.symbolic import explore_loosely

    is_minor = control is not None or proof.role == "lemma"
    paths = profile.proof_paths // (_SMALLER_SHARE if is_minor else 1)
    small = replace(profile, paths=paths, branches=_BRANCHES * paths, solving=_WORK * paths)
    seconds = max(_SECONDS, profile.timeout / 30)
    with deadline(TOO_LARGE, seconds) if in_worker() else nullcontext():
        return explore_loosely(proof, control, small)


def shrink_apart(proof: Checkable, found: Recording, attempts: int) -> Recording:
    """In a process of its own, since a smaller integer may be one on which it never ends."""
    [(_, small)] = run_isolated([partial(shrink, proof, None, found, attempts)], 1, _SECONDS)
    return found if isinstance(small, Broken) else small
