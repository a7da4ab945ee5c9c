"""The reference oracle, and the tests that it puts other implementations through."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Implementation",
    "Report",
    "ask",
    "checks",
    "command",
    "conform",
    "estimator",
    "function",
    "learner",
]

if TYPE_CHECKING:
    from compac.oracle.conformance.child import command
    from compac.oracle.conformance.exchange import Implementation
    from compac.oracle.conformance.implementations import estimator, function, learner
    from compac.oracle.conformance.report import Report
    from compac.oracle.conformance.suite import checks, conform
    from compac.oracle.methods import ask
else:
    # Each name is imported on first use, so that the server starts quickly.
    _HOMES = {
        "ask": "methods",
        "command": "conformance.child",
        "Implementation": "conformance.exchange",
        **dict.fromkeys(["estimator", "function", "learner"], "conformance.implementations"),
        **dict.fromkeys(["checks", "conform"], "conformance.suite"),
        "Report": "conformance.report",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'compac.oracle' has no attribute {name!r}")
        return getattr(import_module(f"compac.oracle.{_HOMES[name]}"), name)
