"""Law suites: our claims about a kind of object, ready to run on yours.

Each suite is a list of claims. Bind it to a name in a theorem module, and they are that module's.
`erm_law`, `leeway_law` and `domain_law` each make one claim of `presentation_laws` alone.
"""

from compac.theorems.laws._learners import learner_laws
from compac.theorems.laws._presentations import erm_law, presentation_laws
from compac.theorems.laws._promises import domain_law, leeway_law
from compac.theorems.laws._spaces import metric_space_laws

__all__ = [
    "domain_law",
    "erm_law",
    "learner_laws",
    "leeway_law",
    "metric_space_laws",
    "presentation_laws",
]
