"""How near a claim's inequalities came to failing, and the tolerance that they needed."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from compac.claims.case import Case, Comparison
from compac.claims.verdicts import Closest, EngineResult
from compac.engines.explain import rounded, shown
from compac.kernel import Rational


def _slack(seen: Comparison) -> Rational:
    """The gap as a share of the larger side, so that two tiny numbers need not be close."""
    return (seen.right - seen.left) / (max(abs(seen.left), abs(seen.right)) or 1)


@dataclass
class CloseCalls:
    """Gathered case by case. `bits` is the widest tolerance that any case needed."""

    bits: int | None = None
    _least: dict[str, tuple[Rational, Comparison, Mapping[str, object]]] = field(
        default_factory=dict
    )

    def add(self, case: Case) -> None:
        for seen in case.compared:
            if seen.tolerance is not None and case.status != "rejected":
                self.bits = min(seen.tolerance, self.bits or seen.tolerance)
            slack, least = _slack(seen), self._least.get(seen.text)
            if case.status == "telling" and slack >= 0 and (least is None or slack < least[0]):
                self._least[seen.text] = slack, seen, case.inputs

    def noted_in(self, result: EngineResult) -> EngineResult:
        closest = tuple(
            Closest(
                seen.text,
                rounded(seen.left),
                rounded(seen.right),
                rounded(slack),
                ", ".join(f"{name} = {shown(value)}" for name, value in inputs.items()),
            )
            for slack, seen, inputs in self._least.values()
        )
        return replace(result, tolerance=f"2^-{self.bits}" if self.bits else "", closest=closest)
