"""Imports a user's file, with errors that name the place."""

import contextlib
import importlib
import importlib.util
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import compac.theorems
from compac.engines.isolation import deadline, in_subprocess, in_worker
from compac.kernel import CompacError, InvalidArgument
from compac.support.processes import no_forks
from compac.support.suggest import nearest
from compac.support.timeouts import OutOfTime, time_limit

_IMPORT_SECONDS = 30

Passed = tuple[type[BaseException], ...]


@contextlib.contextmanager
def _explained(what: object, passed: Passed = ()) -> Iterator[None]:
    """Turns whatever an import raises into one line, but for what is to be `passed` on."""
    from compac.claims.assertions import AuthoringError
    from compac.engines.explain import place_of

    try:
        yield
    except (AuthoringError, KeyboardInterrupt):
        raise
    except passed:
        raise
    except SyntaxError as error:
        place = f"{error.filename or what}:{error.lineno or 1}"
        raise CompacError(f"{place}: {error.msg}; mend the syntax there") from None
    except OutOfTime as limit:
        raise CompacError(f"{place_of(limit)}: importing {what} took over {limit}") from None
    except BaseException as error:
        missing = isinstance(error, ImportError)
        fix = "; check the spelling, or install what is missing" if missing else ""
        cause = f"{type(error).__name__}: {error}"
        raise CompacError(f"{place_of(error)}: {what} can't be imported: {cause}{fix}") from None


def _guarded(what: object, load: Callable[[], ModuleType], passed: Passed = ()) -> ModuleType:
    """Import a module that may hang, or end the process. The caller's own is never the first."""

    def trial() -> None:
        with contextlib.suppress(*passed):
            _guarded(what, load, passed)

    if not in_worker():
        in_subprocess(trial)
        with _explained(what, passed):
            return load()
    # The time limit names the line, but can't stop compiled code. The supervisor can.
    with (
        deadline(f"{what} can't be imported", _IMPORT_SECONDS * 1.2),
        _explained(what, passed),
        contextlib.redirect_stdout(sys.stderr),
        time_limit(_IMPORT_SECONDS),
    ):
        return load()


def load_module(name: str) -> ModuleType:
    with no_forks():
        if in_worker() or not (name.startswith("compac.") or name in sys.modules):
            return _guarded(name, lambda: importlib.import_module(name))
        with _explained(name):
            return importlib.import_module(name)


def _dotted_name(path: Path) -> tuple[Path | None, str]:
    """The folder that a file is imported from, unless it is ours, and its name from there."""
    ours = Path(compac.theorems.__file__).resolve().parent
    bare = path.parent if path.stem == "__init__" else path.with_suffix("")
    if path.is_relative_to(ours):
        return None, ".".join(["compac.theorems", *bare.relative_to(ours).parts])
    root = path.parent
    while (root / "__init__.py").exists() and root != root.parent:
        root = root.parent
    return root, ".".join(bare.relative_to(root).parts)


def load_file(given: Path, passed: Passed = ()) -> ModuleType:
    """Import a file under the name that its neighbours would use, so that it loads only once."""
    if not given.is_file() or given.suffix != ".py":
        raise InvalidArgument(
            f"{given} is not a Python file" if given.exists() else f"there is no file {given}"
        )
    path = given.resolve()
    with no_forks():  # which also keeps a second thread from a module that is half loaded
        for module in list(sys.modules.values()):
            known = vars(module).get("__file__") if isinstance(module, ModuleType) else None
            if known and known.endswith(path.name) and Path(known).resolve() == path:
                return module
        importlib.invalidate_caches()
        return _guarded(given, lambda: _load(path), passed)


def _load(path: Path) -> ModuleType:
    root, name = _dotted_name(path)
    folders = [] if root is None else [str(root), str(Path.cwd())]
    if in_worker():
        sys.path += [folder for folder in folders if folder not in sys.path]
    beside, top = compac._NEIGHBOURS.folders, name.partition(".")[0]  # noqa: SLF001
    if root is not None and top not in sys.modules:
        beside[top] = folders
    try:
        spec = importlib.util.find_spec(name)
    except (ModuleNotFoundError, ValueError):
        spec = None
    if spec is not None and spec.origin and Path(spec.origin).resolve() == path:
        return importlib.import_module(name)
    # Another module has that name, as with a file called random.py.
    name = f"_compac_{len(sys.modules)}_{path.stem.replace('.', '_')}"
    beside[name] = folders
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None and spec.loader is not None
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module


def split_reference(reference: str) -> tuple[Path, str]:
    file, _, name = reference.rpartition(":")
    if not file or not name:
        raise InvalidArgument(f"{reference!r} should be FILE.py:NAME, a file and a name in it")
    return Path(file), name


def load_object(reference: str) -> Any:
    """What `FILE.py:NAME` refers to."""
    file, name = split_reference(reference)
    module = load_file(file)
    if not hasattr(module, name):
        known = [key for key in vars(module) if not key.startswith("_")]
        raise InvalidArgument(f"{file} defines no {name}.{nearest(name, known)}")
    return getattr(module, name)
