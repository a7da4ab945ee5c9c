"""An impossibility proof that runs: the claim that it makes, and the kind that `refute` takes."""

import re
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any, Generic, TypeVar

from compac.claims.case import telling
from compac.claims.certificates import Facts, accepts
from compac.claims.claim import Claim, claim
from compac.claims.domains import Domain
from compac.kernel import Pending
from compac.kernel.errors import require
from compac.theory.attacks import Adversary, Match, Owed, Refuted

C = TypeVar("C")


@dataclass(frozen=True)
class Impossibility(Generic[C]):
    """No function of type `C` keeps a promise. A theorem module that holds one adds `refute KIND`.

    `promise` ends the sentence "No candidate ...", and `signature` shows how one is called. The
    `checker` replays a certificate's facts on the candidate, raises `Rejected` unless they show it
    wrong, and should share no code with the `adversary`. If candidates claim a size, `size_fact`
    names the fact that records it.
    """

    kind: str
    _: KW_ONLY
    signature: str
    promise: str
    adversary: Adversary[C]
    checker: Callable[[C, Facts], None]
    size_fact: str | None = None

    def __post_init__(self) -> None:
        is_a_word = re.fullmatch("[a-z][a-z0-9-]*", self.kind) is not None
        require(is_a_word, f"a kind is a word like real-equality, and {self.kind!r} is not")

    def accepts(self, candidate: C, outcome: Refuted | Owed) -> bool:
        """Whether an attack ended in a certificate, and the checker agrees with it."""
        return accepts(self.checker, candidate, outcome)

    def claim(
        self,
        candidates: Domain[C] | Domain[tuple[C, int]],
        *,
        name: str = "each_candidate_is_refuted_or_owes_an_answer",
        main: bool = False,
        owes: Callable[[C, int], bool] | None = None,
    ) -> Claim[Adversary[C]]:
        """The claim that the adversary beats these candidates. Its controls are other adversaries.

        A candidate comes alone, or paired with the size that it claims. It says `Pending()` where
        it would run for ever, and may be said to owe an answer just if it has said that. An
        adversary could provoke that with a question beside the point, so `owes(candidate, size)`
        may say which candidates are really left owing.
        """

        def is_refuted_or_owes(
            adversary: Adversary[C], candidate: Annotated[Any, candidates]
        ) -> None:
            function, size = (candidate, Match.size) if callable(candidate) else candidate
            silences: list[Pending] = []
            outcome = adversary(_overheard(function, silences), Match(size))
            telling(not silences)
            assert owes is None or bool(silences) == owes(function, size)
            if silences:
                assert isinstance(outcome, Owed)
            else:
                assert isinstance(outcome, Refuted)
                assert self.accepts(function, outcome)
                assert self.size_fact is None or outcome.facts.get(self.size_fact) == size

        is_refuted_or_owes.__doc__ = (
            f"No candidate of this family {self.promise}. Each one that answers is refuted, by a "
            "certificate that the checker accepts, and each other one owes an answer."
        )
        return claim(of=self.adversary, name=name, main=main)(is_refuted_or_owes)


def _overheard(function: Any, silences: list[Pending]) -> Any:
    """The same function, noting each `Pending` from it or from a function that it returns."""

    def call(*arguments: object) -> object:
        said = function(*arguments)
        if isinstance(said, Pending):
            silences.append(said)
        # `callable` would make a solver choose a value for a symbolic answer.
        is_function = not isinstance(said, int) and callable(said)
        return _overheard(said, silences) if is_function else said

    return call
