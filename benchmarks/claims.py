"""Where `compac check` spends its time: python benchmarks/claims.py PROFILE [NAME ...]"""

import resource
import sys
from collections import Counter

from compac.engines.catalog import Theorem, select
from compac.engines.runner import Settings, run_claims
from compac.engines.verdict import ENGINES, prepare


def _spent() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main(profile: str, *names: str) -> None:
    total: Counter[str] = Counter()
    for engine in ENGINES:
        prepare(engine)
    print(f"CPU seconds under {', '.join(ENGINES)}")
    for theorem in select(names):
        for claim in theorem.claims:
            costs = []
            for engine in ENGINES:
                before = _spent()
                one = Theorem(theorem.name, theorem.module, (claim,), theorem.path)
                run_claims([one], Settings(engine, profile, jobs=1))
                costs.append(_spent() - before)
            print(*(f"{cost:6.2f}" for cost in costs), f" {theorem.name}.{claim.name}", flush=True)
            total[theorem.name] += round(1000 * sum(costs))
    for name, milliseconds in [*total.most_common(), ("in all", total.total())]:
        print(f"{milliseconds / 1000:7.2f}  {name}")


if __name__ == "__main__":
    main(*sys.argv[1:])
