"""The four notions of learnability over ℕ, and the results that say how they are related."""

from collections.abc import Mapping
from dataclasses import dataclass

from compac.tools.report.chapters import Chapter


@dataclass(frozen=True)
class Notion:
    """`theorem` states its equivalent. `separation` shows that the next notion doesn't imply it."""

    name: str
    equivalent: str
    theorem: str
    separation: str | None


_NOTIONS = [
    Notion(
        "Proper, with a computable sample function",
        "finite VC dimension and a computable ERM",
        "strong_learner_gives_erm",
        "proper_but_not_strong",
    ),
    Notion(
        "Proper computable PAC",
        "finite VC dimension and a computable asymptotic ERM",
        "proper_but_not_strong",
        "no_proper_agnostic_learner",
    ),
    Notion(
        "Computable PAC",
        "a computable witness: finite effective VC dimension",
        "effective_vc_dimension",
        "no_improper_learner",
    ),
    Notion("PAC", "finite VC dimension", "fundamental_theorem", None),
]


def notions(ours: Mapping[str, Chapter]) -> list[Notion]:
    """Strongest first, or none unless the report has each page that they lead to."""
    needed = {name for notion in _NOTIONS for name in (notion.theorem, notion.separation) if name}
    return _NOTIONS if needed <= set(ours) else []
