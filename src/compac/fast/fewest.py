"""What the searches for the best box and the best half-space share: their budgets, and z3."""

import threading
from collections.abc import Callable, Sequence
from concurrent import futures
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from compac.fast.columns import Mask, Rows
from compac.kernel.analysis.spaces import Vector
from compac.kernel.errors import Undecided

MAX_CANDIDATES = 200_000
MAX_WORK = 100_000_000
"""An exhaustive search may try this many candidates, and this many times the rows."""

MAX_CELLS = 120_000
MAX_ROWS = 2_000
"""z3 is shown this much of a sample at first."""

_ROUNDS = 12

Found: TypeAlias = tuple[Vector, Mask]
"""An index, and the rows that it labels 1."""


@dataclass
class Unproved(Undecided):
    """The budget ended with this for the best hypothesis, and none makes under `at_least`."""

    found: Found
    errors: int
    at_least: int

    def __str__(self) -> str:
        return (
            f"the best hypothesis found makes {self.errors:,} mistakes, and the search ended "
            f"having proved only that each makes at least {self.at_least:,}"
        )


def can_exhaust(candidates: int, rows: int) -> bool:
    return candidates <= MAX_CANDIDATES and candidates * rows <= MAX_WORK


def _interruptibly(work: Callable[[], object], interrupt: Callable[[], object]) -> object:
    """z3 would take Ctrl-C for the end of its budget. From another thread, it leaves us signals.

    Only the main thread is sent any, and once that has ended Python starts no pool.
    """
    main = threading.main_thread()
    if threading.current_thread() is not main or not main.is_alive():
        return work()
    with futures.ThreadPoolExecutor(1) as pool:
        search = pool.submit(work)
        try:
            return search.result()
        finally:
            while not search.done():
                interrupt()
                futures.wait([search], 0.01)


def _most_satisfied(rules: str, wishes: Sequence[str], steps: int) -> tuple[int, Mask | None, int]:
    """How many wishes must fail, which hold if that is the least, and the steps left over."""
    import z3

    solver = z3.Optimize(ctx=z3.Context())
    solver.set(rlimit=min(steps, 2**32 - 1), maxsat_engine="rc2", enable_sat=False, ctrl_c=False)
    # Older versions of z3 miscount wishes that repeat, unless each has a flag that it can't
    # substitute away. That is slower.
    link = "=" if z3.get_version() >= (5, 5) else "=>"
    flagged = (
        f"(declare-const ok{k} Bool)(assert ({link} ok{k} {wish}))" for k, wish in enumerate(wishes)
    )
    solver.add(z3.parse_smt2_string("".join([rules, *flagged]), ctx=solver.ctx))
    flags = [z3.Bool(f"ok{k}", solver.ctx) for k in range(len(wishes))]
    failures = [solver.add_soft(flag) for flag in flags][-1]
    if _interruptibly(solver.check, solver.ctx.interrupt) != z3.sat:
        return failures.lower().as_long(), None, 0
    model, spent = solver.model(), solver.statistics().get_key_value("rlimit count")
    hold = [z3.is_true(model.eval(flag, model_completion=True)) for flag in flags]
    return failures.lower().as_long(), np.array(hold), steps - spent


def fewest(
    found: Found,
    at_least: int,
    labels: Mask,
    rows: Rows,
    most_rows: int,
    steps: int,
    encode: Callable[[Rows], tuple[str, list[str]]],
    fitting: Callable[[Rows], Found],
) -> Found:
    """Improves a hypothesis and a lower bound until they meet, or raises `Unproved`.

    `encode` gives SMT-LIB for a hypothesis, and for its being right on each of some rows.
    `fitting` gives one that is right on some rows. A bound for some of the `rows` holds for all,
    so z3 sees a part of them, and then also those that its answer gets wrong.
    """

    def mistakes(found: Found) -> Rows:
        return np.flatnonzero(found[1] != labels)

    def some(rows: Rows, most: int) -> Rows:
        return rows[:: -(-len(rows) // max(most, 1)) or 1]

    shown, wrong = some(rows, most_rows), mistakes(found)
    for _ in range(_ROUNDS):
        if at_least == len(mistakes(found)) or steps <= 0:
            break
        shown = np.union1d(shown, some(np.setdiff1d(wrong, shown), most_rows // 8))
        bound, right, steps = _most_satisfied(*encode(shown), steps)
        at_least = max(at_least, bound)
        if right is not None:
            wrong = mistakes(other := fitting(shown[right]))
            found = other if len(wrong) < len(mistakes(found)) else found
    errors = int(np.count_nonzero(found[1] != labels))
    if at_least > errors:
        raise AssertionError(f"the lower bound {at_least} is above {errors}, which is attained")
    if at_least < errors:
        raise Unproved(found, errors, at_least)
    return found
