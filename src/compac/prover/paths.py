"""The paths through some code, what is known on each, and what is left to prove.

A branch is explored by running the code again. No solver is asked on the way, so a path may be
impossible, and whatever goes wrong on one is an obligation to show that it is. No obligation is
ever waived.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import product
from math import inf
from typing import Any, Literal, NamedTuple, NoReturn, TypeAlias, TypeVar

from compac.prover import terms
from compac.prover.terms import FALSE, TREE, TRUE, Term, and_, conjuncts, implies, not_

T = TypeVar("T")

Ends: TypeAlias = list[tuple[list[Term], T]]
"""For each path that reaches the end, the conditions that chose it and its result."""

Duty: TypeAlias = Literal["goal", "refusal", "invariant"]
"""Why something is to be proved. It changes only what an author is told."""

LOCALS = terms.symbol("locals", (), TREE, "of a proof")
"""The values that a run comes by and that no formula gives, such as a loop's last variables."""

MOST_RUNS, _MOST_PATHS = 30_000, 2_048  # in all, and through one piece of code


class Unreadable(Exception):
    """No path of this proof is of any use. The message says why."""


class Raised(Exception):
    """An exception of the code, on its way to the `try` that handles it."""

    def __init__(self, kind: type) -> None:
        self.kind = kind


class _Ended(Exception):
    """Nothing more happens on this path."""


class Mode(NamedTuple):
    """The circumstances of the code that is running."""

    places: tuple[str, ...] = ()  # the lines being run, with the innermost last
    calls: tuple[Any, ...] = ()  # the scopes of the functions being run
    catching: tuple[type, ...] = ()  # the exceptions that some `try` will handle
    apart: bool = False  # Python may run it many times, later or never
    paused: bool = False  # Python may run other code in the middle of it
    private: bool = False  # what it learns is no part of the proof's statement
    horizon: int = 0  # what was known before this time simplifies no term
    blame: object = None  # the contract that it is trying to apply


@dataclass(frozen=True)
class Obligation:
    """`part` is the source of the conjunct, and `offered` has terms to try as witnesses."""

    what: str
    part: str
    mode: Mode
    duty: Duty
    known: tuple[Term, ...]
    goal: Term
    offered: tuple[Term, ...] = ()


class Fact(NamedTuple):
    """Something that holds wherever its guards do. A definition holds whatever is assumed."""

    guards: tuple[Term, ...]
    term: Term
    is_private: bool
    is_definition: bool = False
    hypothesis: str = ""

    @property
    def formula(self) -> Term:
        return implies(and_(*self.guards), self.term)


class Case(NamedTuple):
    """One of the ways in which a call goes: what its result then is, and what is then known."""

    result: Term
    known: tuple[Term, ...]


@dataclass
class Path:
    """`known` has the time at which each thing came to be. `facts` go to the enclosing path.

    What is known only from steps and lemmas is `private`, and simplifies no part of a statement.
    A variable in `cases` stands for a call's result, and each obligation is put in each case.
    """

    known: dict[Term, float] = field(default_factory=dict)
    bound: tuple[Term, ...] = ()
    cases: dict[Term, list[Case]] = field(default_factory=dict)
    offered: tuple[Term, ...] = ()
    replay: list[bool] = field(default_factory=list)
    waiting: list[list[bool]] = field(default_factory=list)
    guards: list[Term] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    private: frozenset[Term] = frozenset()


@dataclass
class State:
    """Only code that runs under the `owner` that made a value may change it or use it up.

    `valid` has all that was taken to hold by itself, and `sources` the text of each conjunct.
    """

    path: Path = field(default_factory=Path)
    mode: Mode = field(default_factory=Mode)
    owner: object = field(default_factory=object)
    symbols: int = 0
    runs: int = 0
    most_runs: int = MOST_RUNS
    obligations: dict[tuple[tuple[Term, ...], Term], Obligation] = field(default_factory=dict)
    valid: dict[Term, None] = field(default_factory=dict)
    sources: dict[Term, str] = field(default_factory=dict)


now = State()


@contextmanager
def standing_in(state: object, other: object) -> Iterator[None]:
    """Give a shared record the fields of another, for a while."""
    before = dict(vars(state))
    vars(state).update(vars(other))
    try:
        yield
    finally:
        vars(state).update(before)


@contextmanager
def mode(**changes: Any) -> Iterator[None]:
    before, now.mode = now.mode, now.mode._replace(**changes)
    try:
        yield
    finally:
        now.mode = before


@contextmanager
def out_of_turn(**changes: Any) -> Iterator[None]:
    """For code that is not run here as Python would run it. It can have no effect outside."""
    before, now.owner = now.owner, object()
    try:
        with mode(**{"catching": (), "apart": True, **changes}):
            yield
    finally:
        now.owner = before


def variable(sort: terms.Sort) -> Term:
    """Two paths that have parted may use one name for two things, since only one is taken."""
    now.symbols += 1
    return terms.symbol("k", (), sort, now.symbols)


def local(label: str, identity: Hashable = None) -> Term:
    """A tree for a value that this run has here, for the variables that are now bound."""
    now.symbols += 1
    place = terms.symbol(label, (), TREE, (identity, now.symbols))
    return terms.applied(LOCALS, terms.tuple_(place, *now.path.bound))


# What is known.


def settled(condition: Term) -> Term:
    """TRUE or FALSE, if the path has that very condition, and otherwise the condition."""
    if condition.value is not None:
        return condition
    known, horizon = now.path.known, now.mode.horizon
    hidden = () if now.mode.private else now.path.private
    for answer, parts in ((TRUE, conjuncts(condition)), (FALSE, conjuncts(not_(condition)))):
        if all(known.get(part, -1) >= horizon and part not in hidden for part in parts):
            return answer
    return condition


def note(fact: Term) -> None:
    """Know something until this path ends."""
    now.path.known.update(dict.fromkeys(conjuncts(fact), now.runs))
    now.path.private -= {*conjuncts(fact)}


def learn(fact: Term) -> None:
    """Know something that holds whenever this path is taken."""
    path, is_private = now.path, now.mode.private
    parts = [part for part in conjuncts(fact) if not (is_private and part in path.known)]
    path.facts += [Fact(tuple(path.guards), part, is_private) for part in parts]
    private = path.private.union(parts)
    note(fact)
    if is_private:
        path.private = private


def define(fact: Term) -> None:
    """Know something that holds by a symbol's definition, on any path and for any arguments."""
    now.path.facts += [Fact((), part, now.mode.private, True) for part in conjuncts(fact)]
    now.path.known.update(dict.fromkeys(conjuncts(fact), inf))
    now.valid[fact] = None


def suppose(condition: Term, words: str) -> None:
    """Know a hypothesis, which whoever uses the proof must show."""
    for part in conjuncts(condition):
        source = now.sources.get(part, words)
        said = words if source in words else f"{words} ({source})"
        now.path.facts.append(Fact(tuple(now.path.guards), part, False, hypothesis=said))
    note(condition)


# What is to be proved.


def _oblige(goal: Term, what: str, duty: Duty) -> None:
    path = now.path
    for cases in product(*path.cases.values()):
        known, part = [*path.known, *(fact for case in cases for fact in case.known)], goal
        offered = path.offered
        for result, case in reversed(list(zip(path.cases, cases, strict=True))):
            put = terms.substitution({result: case.result})
            known, part = [fact for one in known for fact in conjuncts(put(one))], put(part)
            offered = tuple(map(put, offered))
        facts = dict.fromkeys(known)
        if FALSE not in facts and not all(one in facts for one in conjuncts(part)):
            source = now.sources.get(goal, "")
            found = Obligation(what, source, now.mode, duty, tuple(facts), part, offered)
            now.obligations.setdefault((found.known, part), found)


def prove(goal: Term, what: str, duty: Duty = "goal", *, keep: bool = False) -> None:
    """From here on the goal is known. To `keep` it is to hand it to the enclosing path too."""
    for part in conjuncts(goal):
        if part not in now.path.known:
            _oblige(part, what, duty)
        (learn if keep else note)(part)
        if part is FALSE:
            raise _Ended


def fail(what: str, duty: Duty = "goal") -> NoReturn:
    """Python would raise an exception here, so this path must be impossible."""
    prove(FALSE, what, duty)
    raise _Ended


def refuse(what: str) -> NoReturn:
    fail(what, "refusal")


def abandon() -> NoReturn:
    """End a path that is known not to be the one that Python takes."""
    learn(FALSE)
    raise _Ended


# Branches.


def decide(condition: Term) -> bool:
    """Take one side of a branch, and leave the other for another run."""
    path = now.path
    if (condition := settled(condition)).value is not None:
        return condition is TRUE
    if len(path.guards) == len(path.replay):
        path.waiting.append([*path.replay, False])
        path.replay.append(True)
    side = path.replay[len(path.guards)]
    path.guards.append(condition if side else not_(condition))
    note(path.guards[-1])
    return side


def _joined(facts: Iterable[Fact]) -> list[Fact]:
    """What holds on both sides of a branch loses that guard. A hypothesis keeps its first place,
    and anything else its last, so that nothing comes before a hypothesis that it rests on."""
    places: dict[Fact, int] = {}
    for place, fact in enumerate(facts):
        while fact.guards and fact not in places:
            *guards, last = fact.guards
            if (other := fact._replace(guards=(*guards, not_(last)))) not in places:
                break
            earlier, fact = places.pop(other), fact._replace(guards=tuple(guards))
            place = earlier if fact.hypothesis else place
        places.setdefault(fact, place)
    return sorted(places, key=places.__getitem__)


def explored(
    code: Callable[[], T], given: Term = TRUE, over: Term | None = None, **changes: Any
) -> tuple[Ends[T], list[Fact]]:
    """Run every path through some code, for each value of a variable that meets a condition."""
    outer, first, last = now.path, now.symbols, now.symbols
    bound = outer.bound if over is None else (*outer.bound, over)
    ends: Ends[T] = []
    facts: list[Fact] = []
    waiting: list[list[bool]] = [[]]
    while waiting:
        now.runs += 1
        if now.runs > now.most_runs or len(ends) > _MOST_PATHS:
            raise Unreadable(f"{now.mode.places[0]}: it has too many paths: split it into lemmas")
        known, cases = dict(outer.known), dict(outer.cases)
        now.path = path = Path(known, bound, cases, outer.offered, waiting.pop(), waiting)
        path.private = outer.private
        now.symbols = first
        note(given)
        with suppress(_Ended), out_of_turn(**changes):
            ends.append((path.guards, code()))
        facts += path.facts
        last = max(last, now.symbols)
    now.path, now.symbols = outer, last
    return ends, _joined(facts)


def adopt(facts: Iterable[Fact], given: Term = TRUE, over: Term | None = None) -> None:
    """Know what the paths of an exploration found."""
    for fact in facts:
        formula = fact.formula if fact.is_definition else implies(given, fact.formula)
        with mode(private=fact.is_private):
            know = define if fact.is_definition else learn
            know(formula if over is None else terms.forall(over, formula))


def explore(
    code: Callable[[], T], given: Term = TRUE, over: Term | None = None, **changes: Any
) -> Ends[T]:
    ends, facts = explored(code, given, over, **changes)
    adopt(facts, given, over)
    return ends


def guessed(code: Callable[[], object]) -> None:
    """Run some code for a hint. Nothing is learned from it, and so nothing need be proved."""
    obligations, now.obligations = now.obligations, {}
    explored(code)
    now.obligations = obligations


def merged(ends: Sequence[tuple[list[Term], Term]], default: Term = FALSE, depth: int = 0) -> Term:
    """One term for the results of all paths. If there are none, it is never needed."""
    if len(ends) < 2:
        return ends[0][1] if ends else default
    test = ends[0][0][depth]
    yes, no = ([end for end in ends if (end[0][depth] is test) == side] for side in (True, False))
    chosen = merged(yes, default, depth + 1)
    return terms.ite(test, chosen, merged(no, default, depth + 1)) if no else chosen


def either(test: Term, yes: Callable[[], T], no: Callable[[], T]) -> T | Term:
    """A branch. If both sides give terms of one sort, they are joined and the path stays one."""

    def branch() -> T:
        return yes() if decide(test) else no()

    def attempt() -> T | None:
        with suppress(Raised):
            return branch()
        return None

    if settled(test).value is None:
        ends, facts = explored(attempt, catching=now.mode.catching)
        joined = [(guards, end) for guards, end in ends if isinstance(end, Term)]
        if len(joined) == len(ends) and len({end.sort for _, end in joined}) == 1:
            adopt(facts)
            return merged(joined)
    return branch()
