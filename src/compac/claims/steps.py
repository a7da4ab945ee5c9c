"""What only helps to prove a statement: steps and invariants. A plain run keeps them apart."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from traceback import extract_tb

from compac.claims.case import Abandoned, Case, ClaimFailure, Misstep, is_past_a_limit, running_case

STEPS = object()
"""What `with steps()` gives, by which a recompiled proof knows the block."""


@contextmanager
def aside(case: Case, blame: Callable[[Exception], str]) -> Iterator[None]:
    """Run something that is no part of the statement. If it fails, that is a misstep.

    It leaves no other mark on the case, unless a hypothesis in it sets the case aside.
    """
    ending, sampling = (case.status, case.error), (case.ran_out, case.is_sampled)
    kept = len(case.checked), len(case.tellings), len(case.compared)
    was_doubtful, case.ran_out, case.is_sampled = case.ran_out, False, False
    try:
        yield
    except Abandoned:
        if case.status == "rejected":
            ending = case.status, None
            raise
    except Exception as error:
        is_doubtful = was_doubtful or case.ran_out or case.is_sampled or is_past_a_limit(error)
        if case.misstep is None and not is_doubtful:
            case.misstep = Misstep(blame(error))
    finally:
        (case.status, case.error), (case.ran_out, case.is_sampled) = ending, sampling
        del case.checked[kept[0] :], case.tellings[kept[1] :], case.compared[kept[2] :]


def _blame(error: Exception) -> str:
    frames = [frame for frame in extract_tb(error.__traceback__) if frame.filename != __file__]
    if isinstance(error, ClaimFailure):
        return f"{frames[-1].filename}:{error.line}: the step {error.text} is false"
    place = f"{frames[0].filename}:{frames[0].lineno}"
    return f"{place}: a step raised {type(error).__name__}: {error}"


@contextmanager
def _block(case: Case) -> Iterator[object]:
    case.settle()
    with aside(case, _blame):
        yield STEPS


def steps() -> AbstractContextManager[object]:
    """`with steps():` holds a proof's steps. All that is outside it is the proof's statement.

    Variables that it binds don't outlive it. A step that is false doesn't refute the statement.
    """
    return _block(running_case("steps"))
