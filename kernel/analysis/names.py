"""Names: all that a computation can know of a point."""

from collections.abc import Callable, Iterator, Sequence
from typing import Generic, NoReturn, TypeVar

from compac.kernel.errors import natural

P = TypeVar("P")


class Name(Generic[P]):
    """Stands for one point. Called with n, it gives an ideal point less than 2^-n away.

    A point has many names, and their entries need not be nested. Whether two names stand for
    one point can't be decided, so names have no equality.
    """

    def __init__(self, approximate: Callable[[int], P]) -> None:
        self._approximate = approximate
        self._read: dict[int, P] = {}

    def __call__(self, precision: int) -> P:
        if precision not in self._read:
            precision = natural(precision, "precision")
            self._read[precision] = self._approximate(precision)
        return self._read[precision]

    @staticmethod
    def constant(point: P) -> "Name[P]":
        """The name of an ideal point that gives that point every time."""
        return Name(lambda _: point)

    def recorded(self) -> "Name[P]":
        """The same name with nothing read yet, so that `use` is that of one run."""
        return Name(self)

    @property
    def use(self) -> int:
        """The greatest precision read so far, or 0."""
        return max(self._read, default=0)

    def transcript(self) -> list[P]:
        """The entries up to the use. A run can't tell apart two names that start with these."""
        return [self(precision) for precision in range(self.use + 1)]

    def after(self, transcript: Sequence[P]) -> "Name[P]":
        """The name that replays `transcript`, and gives this one's entries from there on."""
        start = tuple(transcript)
        return Name(lambda n: start[n] if n < len(start) else self(n))

    def __eq__(self, other: object) -> NoReturn:
        raise TypeError("names have no equality: it can't be decided, but see `compare`")

    def __repr__(self) -> str:
        shown = ", ".join(f"{n}: {self._read[n]}" for n in sorted(self._read)[:4])
        return f"<name read to precision {self.use} ({shown})>" if shown else "<unread name>"


def reading_order(fuel: int) -> Iterator[int]:
    """Each precision below `fuel`, in a good order for a test that any one entry may settle.

    Doubling from 8 nearly always ends such a test. The others follow, finest first, because
    an entry that settled it with less fuel must still be read with more.
    """
    fuel = natural(fuel, "fuel")
    doubling = []
    precision = 8
    while precision < fuel:
        yield precision
        doubling.append(precision)
        precision *= 2
    yield from (n for n in reversed(range(fuel)) if n not in doubling)
