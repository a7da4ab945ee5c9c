"""What the talk says, which modules run it, and where it needs repair. No verdict is kept here."""

from dataclasses import dataclass

from compac.engines.catalog import Theorem

CONTROL = "as_in_the_talk"
"""How the name of a control starts, if it is the talk's own version of a repaired statement."""


@dataclass(frozen=True)
class Item:
    """The first module is the one that states it."""

    label: str
    says: str
    modules: tuple[str, ...]


@dataclass(frozen=True)
class Repair:
    title: str
    fault: str
    mended: str


def _item(label: str, says: str, modules: str) -> Item:
    return Item(label, says, tuple(modules.split()))


THEOREMS = [
    _item(
        "Theorem 4.2",
        "A class with a computable presentation has an ERM that is computable in the realizable "
        "case.",
        "ideal_point_erm standard_classes_have_an_erm standard_classes_are_pac "
        "ideal_points_must_be_indices",
    ),
    _item(
        "Theorem 3.12",
        "Some computable PAC learner has no computable sample function.",
        "sample_function_noncomputable",
    ),
    _item(
        "Theorem 9 of Agarwal et al.",
        "Some class of VC dimension 1 has no computable proper PAC learner, even in the realizable "
        "case.",
        "halting_class_no_proper_learner halting_class_dimension",
    ),
    _item(
        "Theorem 10 of Agarwal et al.",
        "A class whose programs can be listed (a CER class) has an ERM that is computable in the "
        "realizable case.",
        "enumerable_class_erm",
    ),
    _item(
        "The corollary of Theorem 10",
        "A CER class of finite VC dimension is computably PAC learnable in the realizable case.",
        "enumerable_class_learnable",
    ),
    _item(
        "The fundamental theorem",
        "A countable class is PAC learnable, agnostically and by any ERM, just if its VC dimension "
        "is finite. This is Theorem 6.7 of Shalev-Shwartz and Ben-David.",
        "fundamental_theorem sauer_shelah no_free_lunch vc_sample_bounds",
    ),
]

DEFINITIONS = [
    _item("Definition 2.18", "Curried learners", "learner_laws"),
    _item("Definitions 3.2 and 3.3", "Computable presentations", "computable_presentations"),
    _item("Definition 3.4", "Proper and induced learners", "learner_laws"),
    _item("Definition 3.5", "Realizable samples", "learner_laws"),
    _item(
        "Definition 3.6",
        "Computable in the realizable case",
        "learner_laws stump_no_total_learner",
    ),
]

REMARKS = [
    _item(
        "Computation on ℕ",
        "Arithmetic and finite sets are computable, and 0′ is not",
        "computable_arithmetic computable_is_enumerable finite_sets_computable halting_undecidable",
    ),
    _item(
        "Computable reals",
        "Inequality can be confirmed, and equality can't",
        "real_apartness real_equality_undecidable",
    ),
    _item(
        "Computable metric spaces",
        "Their computable maps are continuous",
        "metric_space_axioms ideal_points_are_dense preimages_and_realizers "
        "computable_is_continuous",
    ),
    _item("The halting class", "It has an improper learner", "halting_class_improper_learner"),
    _item(
        "The decision stump",
        "The classical learner is not computable, and the step learner is",
        "classical_stump_noncomputable real_classifiers_constant step_class step_learner",
    ),
]

REPAIRS = {
    "ideal_points_must_be_indices": Repair(
        "Theorem 4.2 needs its ideal points to be indices",
        "The talk lets ideal points lie outside the space of indices. Thresholds with "
        "noncomputable cutoffs, on the computable reals, then have no computable ERM.",
        "Each ideal point is an index.",
    ),
    "sample_function_noncomputable": Repair(
        "Theorem 3.12's decoder can miss a number",
        "An error of $1/n$ is within $ε = 1/n$, so $n$ may be listed after a valid sample size.",
        "The learner has error $2^{-e-1}$, and the decoder asks for $ε = 2^{-n-2}$.",
    ),
    "enumerable_class_learnable": Repair(
        "The learner for a CER class need not halt",
        "The talk's learners over ℕ are total, and some CER class of VC dimension 1 has no total "
        "computable learner.",
        "The learner need halt only on realizable samples.",
    ),
    "fundamental_theorem": Repair(
        "A class needs a member, and learning needs a finite dimension",
        "The empty class has no ERM. The finite sets of naturals have a computable presentation, "
        "and can't be learned even in the realizable case.",
        "The class is not empty, and its VC dimension is finite.",
    ),
    "classical_stump_noncomputable": Repair(
        "The classical stump errs in one branch",
        "Cutting at the least positive example gives that example the label 0.",
        "Cut at the greatest negative one, or below all the points if there is none.",
    ),
    "computable_is_enumerable": Repair(
        "The listing of a computable set has two gaps",
        "The empty set has no member to fall back on, and a list that starts at 1 can lose 0.",
        "A stage may list nothing, and stages count from 0.",
    ),
}
"""By the module that keeps the talk's version as a control."""


def labels_of(theorem: Theorem) -> list[str]:
    """The talk's theorems and numbered definitions that a module is about."""
    items = [*THEOREMS, *DEFINITIONS] if theorem.path is None else []
    return [item.label for item in items if theorem.name in item.modules]
