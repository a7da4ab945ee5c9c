"""The class of punctured and marked blocks, written out on its first four blocks."""

from compac.theory.discrete import Support
from compac.theory.separations import BlockSchedule

BLOCKS = {1: (0,), 2: (2, 4), 3: (6, 8, 10), 4: (12, 14, 16, 18)}


def block_traces(sizes: BlockSchedule) -> list[Support]:
    """What the members leave of those blocks, the first ten markers and the scheduled ones."""
    stages = {*range(10), *(a for a in sizes.stages if a is not None)}
    punctured = [Support(set(block) - {x}) for block in BLOCKS.values() for x in block]
    return punctured + [Support((*BLOCKS.get(sizes(a), ()), 2 * a + 1)) for a in stages]
