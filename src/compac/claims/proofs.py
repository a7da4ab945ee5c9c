"""Proofs, as an author writes them, and what their primitives do on plain values.

What the primitives mean to the prover is in `compac.prover.primitives`.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, Protocol, TypeVar, cast, overload

from compac.claims.assertions import AuthoringError
from compac.claims.case import Abandoned, Case, assume, running_case
from compac.claims.checkable import NO_SUBJECT, Checkable, Control, NoSubject
from compac.claims.claim import Claim, Declared, Given, Given_co, S, TakesSubject, checkables
from compac.claims.domains import Domain, Draw, Tuning
from compac.claims.hints import Opaque
from compac.claims.invariants import Invariant, watching
from compac.claims.kinds import OPAQUE_VALUES, small_values
from compac.claims.source import is_interactive
from compac.claims.verdicts import Role
from compac.claims.written import any_signature
from compac.kernel import NATURALS, RATIONALS, REALS, MetricSpace
from compac.kernel.errors import InvalidArgument, require

T = TypeVar("T")
Holds = TypeVar("Holds", bound=Callable[..., bool])

SAMPLED = 16
"""How many values `every` gives in a plain run."""

_EFFORT = 0.5  # the random cases check the prover, and the verdict rests on none of them
_UNBOUNDED = "a proof's inputs have no bound"
_OTHER_SOURCE = "the proof is written for another source. Name it alone to try it on yours"


@dataclass(eq=False, repr=False)
class ProofSpec(Checkable):
    """A proof as the engines see it. `own` is the subject that it was written for."""

    own: object = NO_SUBJECT
    contracts: Sequence["ProofSpec"] = ()
    invariants: list[Invariant] = field(default_factory=list)
    decreases: Callable[..., int] | None = None
    is_only_searched: bool = False

    is_proof = True

    @property
    def skips(self) -> dict[str, str]:
        unproved = {"prover": _OTHER_SOURCE} if self.is_only_searched else {}
        return {"enumeration": _UNBOUNDED, **unproved}

    def only_searched(self) -> "ProofSpec":
        return replace(self, invariants=[], is_only_searched=True)

    @property
    def place(self) -> str:
        return f"{self.function.__code__.co_filename}:{self.function.__code__.co_firstlineno}"

    def invariants_with(self, subject: object) -> list[Invariant]:
        """Those that have a loop to be about, when a control or a user's code is the subject."""
        theirs = [replace(i, function=subject) for i in self.invariants if i.function is self.own]
        every_one = [*self.invariants, *(theirs if subject is not self.own else [])]
        return [invariant for invariant in every_one if invariant.place]

    def run(self, source: Draw | Mapping[str, object], control: Control | None = None) -> Case:
        """Only the proof's own plain cases have missteps. A solver's have a tracer already."""
        if control is not None or (isinstance(source, Draw) and not source._is_plain):
            case = super().run(source, control)
            case.misstep = None
            return case
        if len(self.invariants) not in self._watched:
            self._watched[len(self.invariants)] = self.invariants_with(self.subject)
        with watching(self._watched[len(self.invariants)]):
            return super().run(source, control)

    def _domain_of(self, annotation: object, name: str) -> Domain[object]:
        return small_values(annotation, name)

    @cached_property
    def _watched(self) -> dict[int, list[Invariant]]:
        return {}


def proof_spec_of(value: object) -> ProofSpec | None:
    found = checkables(value) if isinstance(value, Claim) else []
    return found[0] if found and isinstance(found[0], ProofSpec) else None


class Proof(Claim[S]):
    """A claim about every value of its inputs' types. Make one with `proof`."""

    def invariant(
        self, *, of: object = None, loop: int = 0, decreases: Callable[..., int] | None = None
    ) -> Callable[[Holds], Holds]:
        """Say what holds at the head of a loop of the subject, or `of` a function that it calls.

        The parameters are that function's variables, with `done` for the number of turns so far
        and `yielded` for what a generator has yielded, and then the proof's inputs. A `while`
        needs an integer that `decreases`. A loop may have several invariants.
        """
        argument = self._checkable
        assert isinstance(argument, ProofSpec)

        def add(holds: Holds) -> Holds:
            names = tuple(any_signature(argument.function).parameters)
            inputs = names if argument.subject is NO_SUBJECT else names[1:]
            function = argument.subject if of is None else of
            invariant = Invariant(function, loop, holds, decreases, inputs)
            invariant.validate()
            if is_interactive(holds):  # a cell that is run again replaces what it said before
                argument.invariants[:] = [i for i in argument.invariants if i.key != invariant.key]
            argument.invariants.append(invariant)
            return holds

        return add


class ProofOf(Protocol[Given_co]):
    def __call__(self, function: TakesSubject[Given_co, Declared], /) -> Proof[Declared]: ...


def _made(
    role: Role,
    of: object,
    using: Sequence[Proof[Any]],
    decreases: Callable[..., int] | None,
    stated: Callable[..., object],
) -> Proof[Any]:
    word = "lemma" if role == "lemma" else "proof"
    require(inspect.isfunction(stated), f"@{word} goes on a function; its subject is of=...")
    require(isinstance(using, (list, tuple)), "using= takes a list of proofs")
    using = list({id(one): one for one in using}.values())  # two lists of contracts may overlap
    contracts = [one for one in map(proof_spec_of, using) if one is not None]
    subjects = {one.subject for one in contracts if inspect.isfunction(one.subject)}
    if len(subjects) != len(using):
        raise AuthoringError(stated, "using= takes proofs of functions, one for each function")
    if not (decreases is None or inspect.isfunction(decreases)):
        raise AuthoringError(stated, "decreases= takes a function of the proof's inputs")
    name, tuning = stated.__name__, Tuning(_EFFORT)
    made = ProofSpec(
        name, stated, of, tuning, role=role, own=of, contracts=contracts, decreases=decreases
    )
    return Proof(made, name)


@overload
def proof(function: Callable[..., object], /) -> Proof[NoSubject]: ...
@overload
def proof(
    *,
    of: Given,
    main: bool = ...,
    using: Sequence[Proof[Any]] = ...,
    decreases: Callable[..., int] | None = ...,
) -> ProofOf[Given]: ...
@overload
def proof(
    *,
    main: bool = ...,
    using: Sequence[Proof[Any]] = ...,
    decreases: Callable[..., int] | None = ...,
) -> Callable[[Callable[..., object]], Proof[NoSubject]]: ...
def proof(
    function: Callable[..., object] | None = None,
    /,
    *,
    of: object = NO_SUBJECT,
    main: bool = False,
    using: Sequence[Proof[Any]] = (),
    decreases: Callable[..., int] | None = None,
) -> Proof[Any] | Callable[..., Proof[Any]]:
    """Make a typed function a claim that the prover proves for every value of its inputs' types.

    `of` and `main` are as for `claim`. `using` lists contracts: proofs whose inputs are their
    subjects' arguments. A call of such a subject is then not run, and what its contract asserts is
    known. `decreases` takes the inputs, in order, to a natural number. Where that is smaller, the
    proof may `use` itself, and is the contract for its subject's calls of itself.
    """
    make = partial(_made, "main" if main else "other", of, using, decreases)
    return make if function is None else make(function)


@overload
def lemma(function: Callable[..., object], /) -> Proof[NoSubject]: ...
@overload
def lemma(
    *, of: Given, using: Sequence[Proof[Any]] = ..., decreases: Callable[..., int] | None = ...
) -> ProofOf[Given]: ...
@overload
def lemma(
    *, using: Sequence[Proof[Any]] = ..., decreases: Callable[..., int] | None = ...
) -> Callable[[Callable[..., object]], Proof[NoSubject]]: ...
def lemma(
    function: Callable[..., object] | None = None,
    /,
    *,
    of: object = NO_SUBJECT,
    using: Sequence[Proof[Any]] = (),
    decreases: Callable[..., int] | None = None,
) -> Proof[Any] | Callable[..., Proof[Any]]:
    """A `proof` that is only a step towards others. It needs no control, and is not evidence.

    One with a subject may assert nothing. It then says that the subject returns a value of the
    declared type.
    """
    make = partial(_made, "lemma", of, using, decreases)
    return make if function is None else make(function)


def every(kind: type[T] | MetricSpace[T]) -> Iterator[T]:
    """All of `NATURALS`, `REALS`, `int` or an `Opaque` type, for `all`, `any` and `some`.

    A plain run sees the first few, and draws no conclusion from having got to the end of those.
    """
    case = running_case("every")
    values: Iterable[object]
    if kind is NATURALS or kind is REALS:
        values = range(SAMPLED) if kind is NATURALS else RATIONALS.first(SAMPLED)
    elif kind is int:
        values = [(k + 1) // 2 * (1 if k % 2 else -1) for k in range(SAMPLED)]
    elif isinstance(kind, type) and issubclass(kind, Opaque):
        values = map(kind, range(OPAQUE_VALUES))
    else:
        raise InvalidArgument("every() takes NATURALS, REALS, int or a subclass of Opaque")
    yield from cast(Iterable[T], values)
    case.ran_out = True


def some(items: Iterable[T]) -> T:
    """The first of some items. That there is one must be proved."""
    case = running_case("some")
    for item in items:
        case.settle()
        return item
    require(case.ran_out, "some() was given nothing")
    case.end("out of fuel")
    raise Abandoned


def by_induction(
    statement: Callable[[int], bool], n: int, step: Callable[[int], object] | None = None
) -> bool:
    """`statement(n)`, from `statement(0)` and the step from each k below n to k + 1.

    `step(k)` may `use` lemmas, and assert what helps. A plain run tries each number up to n.
    """
    require(n >= 0, "an induction is up to a natural number")
    return all(statement(k) for k in range(n + 1))


def use(lemma: Proof[Any], /, *inputs: object) -> None:
    """Know what another proof asserts of these inputs. Its hypotheses must be proved here."""
    require(proof_spec_of(lemma) is not None, "use() takes a proof, and then its inputs")


def unfold(function: Callable[..., object], /, *arguments: object) -> None:
    """Know that a function which has a contract gives, on these arguments, what its source does."""


def exhibit(*values: object) -> None:
    """Offer values as witnesses of an "exists" in the next assertion."""


def granted(condition: object, fact: str) -> None:
    """`assume`, for a case of a known fact that isn't proved here. The proof is then
    conditional."""
    assume(condition, fact)
