"""Reads and writes the files that users keep."""

import contextlib
import fcntl
import json
import os
import shutil
from collections.abc import Collection, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TypeVar

from compac.kernel import InvalidArgument, LimitExceeded
from compac.kernel.errors import require

T = TypeVar("T")

_LARGEST = 64 * 2**20
_DRAFTS = ".compac-drafts"


def read_document(path: Path, kind: str, newest: int = 1) -> dict[str, Any]:
    """A JSON object with a `format` that this version knows. Any editor may have saved it."""
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
    except OSError as error:
        raise InvalidArgument(f"{path} can't be read: {error.strerror}") from None
    if len(data) > _LARGEST:
        raise LimitExceeded(f"{path} is over {_LARGEST >> 20} MiB, too large for {kind}")
    try:
        document = json.loads(data)  # which tells UTF-8 from UTF-16, with or without a BOM
    except json.JSONDecodeError as error:
        raise InvalidArgument(
            f"{path}:{error.lineno}:{error.colno}: not JSON: {error.msg}"
        ) from None
    except (ValueError, RecursionError):
        raise InvalidArgument(f"{path} is not JSON in UTF-8 or UTF-16, so not {kind}") from None
    version = document.get("format") if isinstance(document, dict) else None
    if type(version) is not int or version < 1:
        raise InvalidArgument(f'{path} is not {kind}: it has no "format" number')
    if version > newest:
        raise InvalidArgument(f"{path} has format {version}, which needs a newer compac")
    return dict(document)


def read_record(path: Path, kind: str, record: type[T]) -> T:
    """A document of format 1, as a record whose fields have the types that it declares."""
    import msgspec

    document = read_document(path, kind)
    try:
        return msgspec.convert(document, record)
    except (msgspec.ValidationError, UnicodeError) as error:
        problem, _, place = str(error).partition(" - at ")
        where = place and f", at {place[:200]}"
        raise InvalidArgument(f"{path} is not {kind}: {problem[:200]}{where}") from None


def json_text(document: object) -> str:
    return json.dumps(document, indent=2) + "\n"


def require_free(path: Path) -> None:
    require(not os.path.lexists(path), f"{path} exists, and nothing is overwritten")


def _put(folder: Path, files: Mapping[str, str | bytes], remove: Collection[str] = ()) -> None:
    """Nothing changes until all the content is on the disk. Then files go, and come in order."""
    drafts, name = folder / _DRAFTS, _DRAFTS
    shutil.rmtree(drafts, ignore_errors=True)  # a writer that was killed leaves them
    try:
        drafts.mkdir()
        for name, content in files.items():
            with (drafts / name).open("xb") as file:
                file.write(
                    content.encode(errors="replace") if isinstance(content, str) else content
                )
                file.flush()
                os.fsync(file.fileno())
        for name in remove:
            (folder / name).unlink()
        for name in files:
            (drafts / name).replace(folder / name)
    except OSError as error:
        place = folder if name == _DRAFTS else folder / name
        raise InvalidArgument(f"{place} can't be written: {error.strerror}") from None
    finally:
        shutil.rmtree(drafts, ignore_errors=True)


class Put(Protocol):
    def __call__(self, files: Mapping[str, str | bytes], remove: Collection[str] = ()) -> None:
        """Write files in the folder, by name, each whole or not at all."""


@contextlib.contextmanager
def writing(folder: Path) -> Iterator[Put]:
    """The one way to write. Others who write there wait, so what the block reads stays true."""
    with contextlib.ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            stack.callback(os.close, handle := os.open(folder, os.O_RDONLY))
            fcntl.flock(handle, fcntl.LOCK_EX)
        except OSError as error:
            cause = "it is no folder" if isinstance(error, FileExistsError) else error.strerror
            raise InvalidArgument(f"{folder} can't be written in: {cause}") from None
        stack.callback(fcntl.flock, handle, fcntl.LOCK_UN)  # closing won't do, if a fork shares it
        yield partial(_put, folder)


def create(path: Path, content: str | bytes) -> None:
    """Write a new file, and never over an old one."""
    with writing(path.parent) as put:
        require_free(path)
        put({path.name: content})
