"""The mathematics that is built on the kernel. The theorems' claims check each of these names."""

from compac.theory.agnostic import erm_by_counting, erm_by_relabelling, erm_by_resampling
from compac.theory.bounds import (
    agnostic_bound,
    box_bound,
    compression_bound,
    hoeffding_bound,
    realizable_bound,
    threshold_bound,
    union_bound,
)
from compac.theory.diagonal_class import DiagonalClass, RosterEntry
from compac.theory.dimensions import (
    fat_shattering_dimension,
    littlestone_dimension,
    natarajan_bound,
    natarajan_dimension,
)
from compac.theory.enumerable import clocked_class, finite_sets
from compac.theory.expectations import real_expectation, real_sample_expectation
from compac.theory.experts import weighted_majority_learner
from compac.theory.gap_class import GapClass, WitnessRoster
from compac.theory.growth import sauer_bound
from compac.theory.halting_class import (
    halting_from_proper_learner,
    memorising_learner,
    relative_halting_class,
)
from compac.theory.late_arrivals import membership_from_sample_function, skimming_learner
from compac.theory.marked_pairs import in_pair_class, marked_pair
from compac.theory.meaning import LearningProblem, Meaning, NamedPoint
from compac.theory.no_free_lunch import Defeat, defeat
from compac.theory.nonuniform import best_of_a_growing_prefix, function_that_defeats
from compac.theory.online import standard_optimal_learner
from compac.theory.perceptron import perceptron_weights
from compac.theory.punctured_blocks import asymptotic_block_erm, in_block_class
from compac.theory.radon import radon_weights
from compac.theory.random_points import RandomPoints
from compac.theory.reductions import zero_if_it_halts, zero_unless_it_halts
from compac.theory.robust import robust_loss
from compac.theory.sample_sizes import agnostic_sample_size, realizable_sample_size
from compac.theory.step import step_learner
from compac.theory.supports import Support
from compac.theory.true_errors import disagreement
from compac.theory.witnesses import DimensionWitness, learner_from_witness, witness_from_learner

__all__ = [
    "Defeat",
    "DiagonalClass",
    "DimensionWitness",
    "GapClass",
    "LearningProblem",
    "Meaning",
    "NamedPoint",
    "RandomPoints",
    "RosterEntry",
    "Support",
    "WitnessRoster",
    "agnostic_bound",
    "agnostic_sample_size",
    "asymptotic_block_erm",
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
