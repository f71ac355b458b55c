"""Stacking: a final model learns how to combine the members, from predictions on rows they had not seen."""

from functools import partial
from typing import Any, Self

import numpy as np

from pyml._core.check_inputs import as_matrix
from pyml._core.check_params import check_choice, check_flag
from pyml._core.meta_estimators import RESPONSES, class_response, first_method, offered_if, one_hot
from pyml._core.scores import accuracy_score, r2_score
from pyml._core.steps import Step, Steps, Work, as_part, run, within
from pyml._core.types import Array, Data, Floats
from pyml.base import ClassifierMixin, RegressorMixin, clone, fitting
from pyml.ensemble._heterogeneous import HeterogeneousEnsemble
from pyml.linear_model import LogisticRegression, Ridge
from pyml.model_selection._holdout import Split
from pyml.model_selection._splitters import splits_for
from pyml.model_selection._trials import Trials
from pyml.model_selection._validation import cross_predicting

# The share of a fit's progress that goes to the members.
_MEMBERS = 0.9


class _Stacking(HeterogeneousEnsemble):
    final_estimator: Any
    cv: Any
    passthrough: bool
    _usual_final: type

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        """Yield a "member" step for each, whose snapshot stacks the members so far.

        Its facts are `index`, `name`, `method`, `n_folds`, `n_columns` (what the member adds to the final
        model's input) and `score` (the accuracy or R² of its out-of-fold answers).
        """
        members = self._active_members()
        self._check_kind("final_estimator", self._final())
        check_flag("passthrough", self.passthrough)
        X, y = self._learn_data(X, y)
        trials = Trials(X, y, fit_params={"sample_weight": sample_weight})
        splits = splits_for(self.cv, self, X, y)
        self.estimators_, self.names_ = [], []
        self.stack_method_: list[str] = []
        out_of_fold: list[Floats] = []
        for index, (name, member) in enumerate(members):
            adding = as_part(self._adding(name, member, trials, splits), index, len(members))
            out_of_fold.append((yield from within(adding, 0, _MEMBERS)))
            progress = _MEMBERS * (index + 1) / len(members)
            snapshot: Any = partial(self._stack_so_far, out_of_fold, trials)
            if index == len(members) - 1:
                yield from within(self._combining(out_of_fold, trials), progress, 1)
                progress, snapshot = 1.0, self._copy_with
            facts = {"index": index, "name": name, "method": self.stack_method_[-1], "n_folds": len(splits)}
            facts |= {"n_columns": out_of_fold[-1].shape[1], "score": self._merit(out_of_fold[-1], y)}
            yield Step(progress, "member", facts, snapshot)

    def _adding(self, name: str, member: Any, trials: Trials, splits: list[Split]) -> Work[Floats]:
        """Fit a member on all rows, and return the answers of copies that each left those rows out."""
        method = self._method_of(member)
        fitted = yield from as_part(trials.fitting_on(member, np.arange(len(trials.X))), 0, len(splits) + 1)
        folds = cross_predicting(member, trials, splits, method)
        answers = yield from within(folds, 1 / (len(splits) + 1), 1)
        self.estimators_, self.names_ = [*self.estimators_, fitted], [*self.names_, name]
        self.stack_method_ = [*self.stack_method_, method]
        return self._as_columns(answers, method)

    def _combining(self, out_of_fold: list[Floats], trials: Trials) -> Steps:
        inputs = self._final_inputs(out_of_fold, trials.X)
        work = fitting(clone(self._final()), inputs, trials.y, **(trials.fit_params or {}))
        self.final_estimator_ = yield from as_part(work, 0, 1)

    def _stack_so_far(self, out_of_fold: list[Floats], trials: Trials) -> Self:
        stack = self._copy_with()
        run(stack._combining(out_of_fold, trials))
        return stack

    def predict(self, X: Data) -> Array:
        """Return the final model's prediction from the members' answers."""
        inputs = self.transform(X)
        predictions: Array = self.final_estimator_.predict(inputs)
        return predictions

    def transform(self, X: Data) -> Floats:
        """Return what the final model sees: the members' answers, and then X with `passthrough`."""
        self._check_fitted()
        members = zip(self.estimators_, self.stack_method_, strict=True)
        return self._final_inputs([self._answer(member, X, method) for member, method in members], X)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the names of the columns of `transform`."""
        self._check_fitted()
        n_classes = len(getattr(self, "classes_", ()))
        names = self._output_names([n_classes if n_classes > 2 else 1] * len(self.names_))
        return np.array(names + (self._input_names(input_features) if self.passthrough else []), dtype=object)

    def _final(self) -> Any:
        return self._usual_final() if self.final_estimator is None else self.final_estimator

    def _final_inputs(self, answers: list[Floats], X: Data) -> Floats:
        return np.hstack([*answers, as_matrix(X)] if self.passthrough else answers)

    def _method_of(self, member: Any) -> str:
        return "predict"

    def _answer(self, member: Any, X: Data, method: str) -> Floats:
        return self._as_columns(member.predict(X), method)

    def _as_columns(self, answers: Array, method: str) -> Floats:
        return np.asarray(answers, dtype=np.float64).reshape(len(answers), -1)

    def _merit(self, columns: Floats, y: Array) -> float:
        return r2_score(y, columns[:, 0])


def _final_has(stack: _Stacking, method: str) -> bool:
    return hasattr(getattr(stack, "final_estimator_", stack._final()), method)


class StackingClassifier(_Stacking, ClassifierMixin):
    """Fit a final classifier on the out-of-fold answers of several others.

    `estimators` lists (name, classifier); "drop" leaves one out, and `name__setting` reaches its settings.
    `final_estimator` is LogisticRegression unless given; another stack there makes another layer. `cv` is
    as in `cross_val_predict`. `passthrough` shows the final model X too, which must then hold numbers.

    `stack_method` is the members' answer: "predict_proba", "decision_function", "predict", or "auto" for
    the first of these that each has. A member gives a column for each class, or only the later class's if
    there are two. Its predicted labels count as 1 for their class and 0 for the rest, where scikit-learn
    would number the classes in one column.

    Fitted: `classes_`, `final_estimator_`, and for the members kept `estimators_` (each refitted on all
    rows), `names_`, `named_estimators_` and `stack_method_`.
    """

    _usual_final = LogisticRegression

    def __init__(
        self,
        estimators: list[tuple[str, Any]],
        final_estimator: Any = None,
        *,
        cv: Any = None,
        stack_method: str = "auto",
        passthrough: bool = False,
    ) -> None:
        self.estimators = estimators
        self.final_estimator = final_estimator
        self.cv = cv
        self.stack_method = stack_method
        self.passthrough = passthrough

    @offered_if(_final_has)
    def predict_proba(self, X: Data) -> Any:
        """Return the final model's class probabilities: (rows, classes)."""
        inputs = self.transform(X)
        return self.final_estimator_.predict_proba(inputs)

    @offered_if(_final_has)
    def decision_function(self, X: Data) -> Any:
        """Return the final model's decision values."""
        inputs = self.transform(X)
        return self.final_estimator_.decision_function(inputs)

    def _method_of(self, member: Any) -> str:
        method = check_choice("stack_method", self.stack_method, ("auto", *RESPONSES))
        return first_method(member, RESPONSES if method == "auto" else (method,))

    def _answer(self, member: Any, X: Data, method: str) -> Floats:
        return _without_twin(class_response(member, X, method, self.classes_))

    def _as_columns(self, answers: Array, method: str) -> Floats:
        columns = one_hot(answers, self.classes_) if method == "predict" else answers
        return _without_twin(super()._as_columns(columns, method))

    def _merit(self, columns: Floats, y: Array) -> float:
        if len(self.classes_) == 2:
            chosen = 1 * (columns[:, 0] > (0 if self.stack_method_[-1] == "decision_function" else 0.5))
        else:
            chosen = columns.argmax(axis=1)
        return accuracy_score(y, self.classes_[chosen])


class StackingRegressor(_Stacking, RegressorMixin):
    """Fit a final regressor on the out-of-fold predictions of several others.

    `estimators` lists (name, regressor); "drop" leaves one out, and `name__setting` reaches its settings.
    `final_estimator` is Ridge() unless given (scikit-learn tunes its alpha); another stack there makes
    another layer. `cv` is as in `cross_val_predict`. `passthrough` shows the final model X too, which must
    then hold numbers.

    Fitted: `final_estimator_`, and for the members kept `estimators_` (each refitted on all rows),
    `names_`, `named_estimators_` and `stack_method_`.
    """

    _usual_final = Ridge

    def __init__(
        self,
        estimators: list[tuple[str, Any]],
        final_estimator: Any = None,
        *,
        cv: Any = None,
        passthrough: bool = False,
    ) -> None:
        self.estimators = estimators
        self.final_estimator = final_estimator
        self.cv = cv
        self.passthrough = passthrough


def _without_twin(by_class: Floats) -> Floats:
    """Of two classes' columns, keep the later: the other says nothing more."""
    return by_class[:, 1:] if by_class.shape[1] == 2 else by_class
