"""`learn` as a scikit-learn classifier. No other module of the package needs scikit-learn."""

from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from compac.answers.learning import learn
from compac.answers.values import names_of
from compac.kernel.errors import require


def _unrounded(given: Any, checked: Any) -> Any:
    """The caller's own entries, since scikit-learn's check may turn them into doubles."""
    if isinstance(given, (list, tuple)):
        return np.array(given, dtype=object)
    return given if isinstance(given, np.ndarray) or names_of(given) else checked


class ExactClassifier(ClassifierMixin, BaseEstimator):
    """A hypothesis of the class `kind`, as `compac.learn` finds it.

    Once fitted it has the `Fit` as `fit_`, whose label 1 is `positive`, or else `classes_[1]`.
    """

    def __init__(self, kind: str = "stump", positive: object = None) -> None:
        self.kind, self.positive = kind, positive

    def fit(self, X: Any, y: Any) -> Self:
        self.__dict__.pop("fit_", None)  # a refusal must not leave the old rule under new names
        points, labels = validate_data(self, X, y)
        check_classification_targets(labels)
        classes, bits = np.unique(labels, return_inverse=True)
        require(len(classes) > 1, "the labels have only one class, and two are needed")
        require(
            len(classes) == 2,
            f"Only binary classification is supported, and there are {len(classes)} classes: use "
            "OneVsRestClassifier",
        )
        known = classes.tolist()
        one = known[1] if self.positive is None else self.positive
        require(
            one in known, f"the labels are {known[0]!r} and {known[1]!r}, so {one!r} can't be 1"
        )
        self.classes_, self._one = classes, known.index(one)
        features = names_of(X) or None  # in scikit-learn every column is one
        found = learn(_unrounded(X, points), bits == self._one, self.kind, features=features)
        self.fit_ = replace(found, _outcome=f"the label is {one}")
        return self

    def decision_function(self, X: Any) -> NDArray[np.float64]:
        """1 where the label is `classes_[1]`, and -1 elsewhere."""
        check_is_fitted(self, "fit_")
        bits = self.fit_.predict(_unrounded(X, validate_data(self, X, reset=False)))
        return np.where(np.array(bits) == self._one, 1.0, -1.0)

    def predict(self, X: Any) -> NDArray[Any]:
        is_second = self.decision_function(X) > 0
        return self.classes_.take(is_second.astype(np.intp))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
