"""What earlier runs worked out, by a digest of all that it depends on.

The file has a line for each entry, with a checksum. A line that is damaged is not there, and a file
that can't be read or written is empty. So either costs only time.
"""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import blake2b
from pathlib import Path

_LIMIT = 2**25  # bytes, past which the older half of the file goes


def digest(*parts: object) -> bytes:
    """Of some texts, numbers, bytes, and tuples of them."""
    return blake2b(repr(parts).encode(), digest_size=20).hexdigest().encode()


@dataclass(eq=False)
class Cache:
    """It gives only what was there when it was opened. With no `path` it keeps nothing."""

    path: Path | None = None
    used: set[bytes] = field(default_factory=set)
    _lines: dict[bytes, bytes] = field(default_factory=dict)

    @staticmethod
    def of_this_user() -> "Cache":
        home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
        path, content = Path(home).absolute() / "compac" / "results-1", b""
        with suppress(OSError):
            content = path.read_bytes() if path.is_file() else b""
            if len(content) > _LIMIT:
                path.write_bytes(content := content[-_LIMIT // 2 :])
        lines = (line.partition(b" ") for line in content.split(b"\n"))
        return Cache(path, set(), {key: rest for key, _, rest in lines})

    def get(self, key: bytes) -> bytes | None:
        checksum, _, value = self._lines.get(key, b"").partition(b" ")
        if checksum != digest(key, value):
            return None
        self.used.add(key)
        return value

    def put(self, entries: Mapping[bytes, bytes]) -> None:
        """No value has a line break. Several processes may add to the file at once."""
        if self.path is None or not entries:
            return
        lines = (b"\n%b %b %b" % (key, digest(key, value), value) for key, value in entries.items())
        with suppress(OSError):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            flags = os.O_WRONLY | os.O_APPEND | os.O_CREAT | os.O_NONBLOCK
            with open(os.open(self.path, flags, 0o600), "wb", buffering=0) as file:
                file.write(b"".join(lines))
