"""Runs the fixed cases and the search against an implementation."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from compac.engines.isolation import in_subprocess
from compac.kernel.errors import Undecided, require
from compac.oracle.conformance.capabilities import TESTED
from compac.oracle.conformance.cases import PROFILES, drawn, fixed, keys_of, require_valid
from compac.oracle.conformance.exchange import UNANSWERED, Implementation
from compac.oracle.conformance.fixed_cases import FixedCase
from compac.oracle.conformance.report import Report, Tally
from compac.oracle.conformance.session import Session
from compac.oracle.wire import Field


def _session(implementation: Implementation, seed: int, profile: str, timeout: float) -> Session:
    require(profile in PROFILES, f"profile must be one of {', '.join(PROFILES)}")
    options = ("--seed", str(seed), "--profile", profile)
    return Session(implementation, timeout, PROFILES[profile].depth, options)


def _drawn(
    session: Session, methods: Sequence[str], profile: str, seed: int
) -> dict[str, list[FixedCase]]:
    """In a worker, since Hypothesis keeps state for the whole of a process."""
    offer = session.offer
    offered = [method for method in methods if method in offer.methods]
    return in_subprocess(
        lambda: {m: list(drawn(m, offer, PROFILES[profile], seed)) for m in offered}
    )


def _report(
    session: Session,
    run: Callable[[], dict[str, Tally]],
    known: Collection[str] = (),
    only: Collection[str] = (),
) -> Report:
    try:
        if (finding := session.greet()) is not None:
            late = int(finding.fault in UNANSWERED)
            tally = Tally(cases=1, failed=1 - late, undecided=late, findings=[finding])
            return Report("", {"hello": tally}, frozenset(), ())
        return Report(session.offer.name, run(), frozenset(known), only)
    finally:
        session.implementation._stop()


def run_suite(
    implementation: Implementation,
    only: Sequence[str],
    seed: int,
    profile: str,
    timeout: float,
    known: Collection[str],
    progress: Callable[[int, int, str], None] = lambda done, total, method: None,
) -> Report:
    require(set(only) <= set(TESTED), f"only takes methods among {', '.join(TESTED)}")
    session = _session(implementation, seed, profile, timeout)
    methods = [method for method in TESTED if method in only or not only]

    def run() -> dict[str, Tally]:
        progress(0, len(methods), "drawing the cases")
        tallies, cases = {}, _drawn(session, methods, profile, seed)
        for number, method in enumerate(methods):
            progress(number, len(methods), method)
            tallies[method] = session.run([*fixed(method), *cases.get(method, [])])
        return tallies

    return _report(session, run, known, only)


def replay(implementation: Implementation, recorded: object, timeout: float) -> Report:
    """Run the one case that a finding gave, as it is."""
    given = Field(recorded, "--replay")
    method = given["method"].one_of(TESTED)
    case = {key: given.value[key] for key in keys_of(method) if key in given.value}
    require_valid(method, case)
    session, probes = (
        Session(implementation, timeout),
        [FixedCase(f"{method}/replay", method, case, "")],
    )
    return _report(session, lambda: {method: session.run(probes, shrinks=False)})


def conform(
    implementation: Implementation,
    *,
    only: Sequence[str] = (),
    seed: int = 0,
    profile: str = "standard",
    timeout: float = 10,
    known_failures: Collection[str] = (),
) -> Report:
    """Test an implementation. `assert report.ok, report` makes a test of it."""
    require(
        isinstance(implementation, Implementation),
        "wrap it in function(), learner(), estimator() or command()",
    )
    return run_suite(
        implementation,
        [only] if isinstance(only, str) else only,
        seed,
        profile,
        timeout,
        known_failures,
    )


class _Check:
    def __init__(self, name: str, session: Session, probes: Callable[[], list[FixedCase]]) -> None:
        self.__name__, self._session, self._probes = name, session, probes  # pytest shows the name

    def __call__(self) -> None:
        try:
            tally = self._session.run(self._probes())
        finally:
            self._session.implementation._stop()
        if tally.failures or not tally.cases:
            raise AssertionError("\n\n".join(map(str, tally.failures)) or "no case could be run")
        if tally.unanswered:
            raise Undecided("\n\n".join(map(str, tally.unanswered)))

    def __repr__(self) -> str:
        return self.__name__


def checks(
    implementation: Implementation, *, seed: int = 0, profile: str = "standard", timeout: float = 10
) -> list[Callable[[], None]]:
    """The same test in pieces, for `pytest.mark.parametrize`. Each raises if it finds a failure.

    There is one for each fixed case, and one for each method's search. One with a case that went
    unanswered raises `Undecided`.
    """
    session = _session(implementation, seed, profile, timeout)
    try:
        finding = session.greet()
    finally:
        implementation._stop()
    require(
        finding is None and bool(session.offer.methods),
        f"it offers nothing to test. {finding or ''}",
    )
    found: list[Callable[[], None]] = [
        _Check(probe.id, session, partial(list, [probe]))
        for method in TESTED
        if method in session.offer.methods
        for probe in fixed(method)
        if session.may_ask(probe.method, probe.params)
    ]

    def search(method: str) -> list[FixedCase]:
        return _drawn(session, [method], profile, seed)[method]

    return found + [
        _Check(f"{m}/search", session, partial(search, m))
        for m in TESTED
        if m in session.offer.methods
    ]
