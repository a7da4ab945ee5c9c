"""Every method of the protocol, by name."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import compac
from compac.answers.deferred import Deferred
from compac.answers.limits import MAX_STEPS
from compac.answers.machines import checked_run
from compac.fast.certifying import Budget, Checks
from compac.fast.checked_dimension import checked_shattered
from compac.oracle import name_methods, real_methods
from compac.oracle.demand_methods import ON_NAMES, ON_SPACES
from compac.oracle.spaces import CYLINDER, SPACES
from compac.oracle.wire import KINDS, OPERATIONS, Field, Params, Request

if TYPE_CHECKING:
    from compac.oracle import exact_methods
else:
    exact_methods = Deferred("compac.oracle.exact_methods")  # NumPy would double the server's start


def _hello(params: Field) -> Params:
    if params["protocol"].count() != 1:
        raise params["protocol"].error("this server speaks protocol 1")
    return {
        "protocol": 1,
        "name": "compac",
        "version": compac.__version__,
        "methods": [name for name in METHODS if name != "hello"],
        "operations": list(OPERATIONS),
        "classes": [*KINDS, CYLINDER],
        "spaces": list(SPACES),
        "numbers": "exact",
        "agnostic": True,
        "proper": True,
        "extensional": True,
    }


def _run_machine(params: Request) -> Params:
    machine, fuel = params["machine"].machine(), params["fuel"].count(MAX_STEPS)
    return checked_run(machine, fuel, params.budget)[0]._asdict()


def _vc_dimension(params: Request) -> Params:
    shattered = checked_shattered(params["rows"].table(), Checks(params.budget))
    return {"dimension": len(shattered), "shattered": list(shattered)}


METHODS: dict[str, Callable[[Request], Params]] = {
    "hello": _hello,
    "real.approx": real_methods.approx,
    "real.compare": real_methods.compare,
    "ball.image": real_methods.ball_image,
    "machine.run": _run_machine,
    "presentation.evaluate": name_methods.evaluate,
    "erm.search": name_methods.search,
    "learn.index": exact_methods.learn_index,
    "learn.predict": exact_methods.learn_predict,
    "vc.dimension": _vc_dimension,
    **ON_NAMES,
    **ON_SPACES,
}


def ask(method: str, params: Params) -> Params:
    """The oracle's result for one request, with no server. An error is a `CompacError`.

    The core checks what a fast path finds, for about a second at most.
    """
    return METHODS[Field(method, "method").one_of(METHODS)](Request(params, Budget()))
