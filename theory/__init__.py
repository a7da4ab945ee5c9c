"""The mathematics that is built on the kernel. The theorems' claims check each of these names."""

from compac.theory.agnostic import erm_by_counting, erm_by_relabelling, erm_by_resampling
from compac.theory.analysis import Map, Metric
from compac.theory.bounds import (
    agnostic_bound,
    agnostic_sample_size,
    box_bound,
    compression_bound,
    hoeffding_bound,
    realizable_bound,
    realizable_sample_size,
    sample_size,
    threshold_bound,
    union_bound,
)
from compac.theory.computability import zero_if_it_halts, zero_unless_it_halts
from compac.theory.dimensions import (
    fat_shattering_dimension,
    littlestone_dimension,
    natarajan_bound,
    natarajan_dimension,
    radon_weights,
    sauer_bound,
)
from compac.theory.discrete import Support, clocked_class, finite_sets
from compac.theory.distributions import (
    RandomPoints,
    disagreement,
    real_expectation,
    real_sample_expectation,
)
from compac.theory.halting_class import (
    halting_from_proper_learner,
    memorising_learner,
    relative_halting_class,
)
from compac.theory.no_free_lunch import Defeat, defeat
from compac.theory.online import (
    perceptron_weights,
    standard_optimal_learner,
    weighted_majority_learner,
)
from compac.theory.presentations import LearningProblem, NamedPoint, Semantics
from compac.theory.robust import robust_loss
from compac.theory.sample_functions import membership_from_sample_function, skimming_learner
from compac.theory.separations import (
    DiagonalClass,
    GapClass,
    RosterEntry,
    WitnessRoster,
    asymptotic_block_erm,
    best_cutoff,
    in_block_class,
    in_pair_class,
    marked_pair,
)
from compac.theory.standard_learners import step_learner
from compac.theory.witnesses import (
    DimensionWitness,
    best_of_a_growing_prefix,
    function_that_defeats,
    learner_from_witness,
    witness_from_learner,
)

__all__ = [
    "Defeat",
    "DiagonalClass",
    "DimensionWitness",
    "GapClass",
    "LearningProblem",
    "Map",
    "Metric",
    "NamedPoint",
    "RandomPoints",
    "RosterEntry",
    "Semantics",
    "Support",
    "WitnessRoster",
    "agnostic_bound",
    "agnostic_sample_size",
    "asymptotic_block_erm",
    "best_cutoff",
    "best_of_a_growing_prefix",
    "box_bound",
    "clocked_class",
    "compression_bound",
    "defeat",
    "disagreement",
    "erm_by_counting",
    "erm_by_relabelling",
    "erm_by_resampling",
    "fat_shattering_dimension",
    "finite_sets",
    "function_that_defeats",
    "halting_from_proper_learner",
    "hoeffding_bound",
    "in_block_class",
    "in_pair_class",
    "learner_from_witness",
    "littlestone_dimension",
    "marked_pair",
    "membership_from_sample_function",
    "memorising_learner",
    "natarajan_bound",
    "natarajan_dimension",
    "perceptron_weights",
    "radon_weights",
    "real_expectation",
    "real_sample_expectation",
    "realizable_bound",
    "realizable_sample_size",
    "relative_halting_class",
    "robust_loss",
    "sample_size",
    "sauer_bound",
    "skimming_learner",
    "standard_optimal_learner",
    "step_learner",
    "threshold_bound",
    "union_bound",
    "weighted_majority_learner",
    "witness_from_learner",
    "zero_if_it_halts",
    "zero_unless_it_halts",
]
