"""Computable PAC learning that runs."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = [
    "Digits",
    "Experiment",
    "Fate",
    "Fit",
    "Guarantee",
    "Shattering",
    "check",
    "find_claim",
    "first_fit",
    "learn",
    "machine",
    "name_of",
    "pac",
    "real",
    "some_fit",
    "vc",
]

if TYPE_CHECKING:
    from compac.answers.dimensions import Shattering, vc
    from compac.answers.estimator import ExactClassifier as ExactClassifier
    from compac.answers.experiments import Experiment, pac
    from compac.answers.guarantees import Guarantee
    from compac.answers.learning import Fit, learn
    from compac.answers.machines import Fate, machine
    from compac.answers.reals import Digits, real
    from compac.engines.catalog import find_claim
    from compac.fast.fitting import first_fit, some_fit
    from compac.fast.naming import name_of
    from compac.tools.library import check
else:
    # Each name is imported on first use, so that `import compac` loads no library.
    _HOMES = {
        "answers.dimensions": ["Shattering", "vc"],
        "answers.estimator": ["ExactClassifier"],  # not in `__all__`, since it needs scikit-learn
        "answers.experiments": ["Experiment", "pac"],
        "answers.guarantees": ["Guarantee"],
        "answers.learning": ["Fit", "learn"],
        "answers.machines": ["Fate", "machine"],
        "answers.reals": ["Digits", "real"],
        "engines.catalog": ["find_claim"],
        "fast.fitting": ["first_fit", "some_fit"],
        "fast.naming": ["name_of"],
        "tools.library": ["check"],
    }

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"compac.{home}"), name)
        raise AttributeError(f"module 'compac' has no attribute {name!r}")


class _Neighbours:
    """Lets a user's file import those beside it, and leaves the caller's `sys.path` as it is."""

    def __init__(self) -> None:
        self.folders: dict[str, list[str]] = {}  # by the top-level module that may import from them

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if path is not None or not self.folders:
            return None
        from traceback import walk_stack

        askers = (str(frame.f_globals.get("__name__")) for frame, _ in walk_stack(None))
        for asker in (name, *askers):
            folders = self.folders.get(asker.partition(".")[0], [])
            if spec := PathFinder.find_spec(name, folders):
                self.folders[name] = folders
                return spec
        return None


_NEIGHBOURS = _Neighbours()
sys.meta_path.append(_NEIGHBOURS)
