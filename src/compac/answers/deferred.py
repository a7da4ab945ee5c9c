"""Lets a table name functions whose modules are slow to import."""

from collections.abc import Callable
from importlib import import_module


class Deferred:
    """Stands for a module of functions, which is imported when one of them is first called.

    Import the real module under `TYPE_CHECKING`, so that each name and type is still checked.
    """

    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> Callable[..., object]:
        return lambda *arguments: getattr(import_module(self._module), name)(*arguments)
