"""One class against the rest, cut at one threshold.

`view.positive` and `view.threshold` try a cut in Diagnose alone. Without them, it is the model's own.
"""

import math
from dataclasses import dataclass

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Floats, Indices, Mask
from pyml.workbench.common.errors import Cure, Refusal
from pyml.workbench.common.typed_numbers import typed_number
from pyml.workbench.common.wording import shortened
from pyml.workbench.fitting.goal import THRESHOLD
from pyml.workbench.results.fitted_state import Answers, Scene
from pyml.workbench.views.diagnose.held_out import classifies, held_out_rows

TRIAL_THRESHOLD = "view.threshold"
USE_THRESHOLD = "Use this threshold"


@dataclass(frozen=True)
class Cut:
    """A held-out row is called positive where its score for the class `code` is at least the threshold."""

    code: int
    name: str
    is_positive: Mask
    scores: Floats
    threshold: float
    score_name: str

    @property
    def in_words(self) -> str:
        """The name, in quotes where it could be taken for one of a sentence's numbers."""
        return self.name if self.name[:1].isalpha() else f"“{self.name}”"

    @property
    def called(self) -> Mask:
        return self.scores >= self.threshold

    @property
    def hits(self) -> int:
        return int((self.called & self.is_positive).sum())

    @property
    def false_alarms(self) -> int:
        return int((self.called & ~self.is_positive).sum())


def ranks_rows(scene: Scene) -> bool:
    has_scores = scene.offers("predict_proba") or scene.offers("decision_function")
    return classifies(scene) and has_scores and len(scene.data.classes) > 1


def cut_for(scene: Scene) -> Work[Cut]:
    answers, _ = yield from scene.held_out_answers()
    names, chosen = scene.data.class_names, scene.plan.settings.text("view.positive")
    code = names.index(chosen) if chosen in names else _default_class(scene, answers)
    scores = np.asarray(answers.scores)[:, code]
    is_chance, in_use = scene.gives_probabilities, scene.post.threshold
    threshold = given_threshold(scene)
    if threshold is None:
        is_in_use = in_use and in_use.positive == code
        threshold = in_use.value if in_use and is_in_use else _own_threshold(answers, code, scores, is_chance)
    score_name = f"{'Probability of' if is_chance else 'Decision value for'} {names[code]}"
    return Cut(code, names[code], answers.actual == code, scores, threshold, score_name)


def two_sided_cut(scene: Scene) -> Work[Cut]:
    """Return the cut, or refuse where the held-out rows lie all on one side of it."""
    cut = yield from cut_for(scene)
    if cut.is_positive.all() or not cut.is_positive.any():
        named = [key for key in ("view.positive", "goal.positive") if key in scene.plan.settings]
        raise Refusal(
            f"This needs examples of {cut.name} and of another class, but "
            f"{'all' if cut.is_positive.any() else 'none'} of the {held_out_rows(scene, len(cut.scores))} "
            f"are {cut.name}. Add examples, or hold out more.",
            *([Cure("Use the default class", dict.fromkeys(named))] if named else []),
            prompt=True,
        )
    return cut


def given_threshold(scene: Scene) -> float | None:
    """Return `view.threshold`, if it is set. Refuse one that is no number, or that no score can reach."""
    text, (low, high) = scene.plan.settings.text(TRIAL_THRESHOLD), threshold_limits(scene)
    if not text:
        return None
    try:
        if low <= (value := typed_number(text)) <= high:
            return float(value)
        reason = "This model gives probabilities, from 0 to 1." if high == 1 else "It must be finite."
    except ValueError as error:
        reason = str(error)
    own = Cure("Use the model's own", {TRIAL_THRESHOLD: None})
    raise Refusal(f"The threshold cannot be {shortened(text, 40)!r}. {reason}", own)


def threshold_limits(scene: Scene) -> tuple[float, float]:
    return (0.0, 1.0) if scene.gives_probabilities else (-1e300, 1e300)


def follows_threshold(scene: Scene) -> bool:
    """With two classes, a threshold that the user has moved decides every prediction."""
    return ranks_rows(scene) and len(scene.data.classes) == 2 and given_threshold(scene) is not None


def ways_to_use(scene: Scene, cut: Cut) -> list[Cure]:
    """Return the button that makes a threshold on trial the model's own, if there is one."""
    if not (follows_threshold(scene) and scene.gives_probabilities):
        return []
    changes = {THRESHOLD: f"{cut.threshold:.15g}", TRIAL_THRESHOLD: None}
    other_class = {} if cut.code == scene.plan.goal.positive else {"goal.positive": cut.name}
    return [Cure(USE_THRESHOLD, changes | other_class)]


def predictions(scene: Scene) -> Work[tuple[Answers, Indices]]:
    """Return the held-out answers, and the class that each row is called."""
    answers, _ = yield from scene.held_out_answers()
    if not follows_threshold(scene):
        return answers, answers.predicted
    cut = yield from cut_for(scene)
    return answers, np.where(cut.called, cut.code, 1 - cut.code)


def shortest_threshold(scores: Floats, lowest_called: float) -> float:
    """Return a threshold of few digits that calls the same rows positive as this score does."""
    below = scores[scores < lowest_called]
    for digits in range(2, 16):
        short: float = math.floor(lowest_called * 10**digits) / 10**digits
        if short <= lowest_called and not (below >= short).any():
            return short
    return lowest_called


def _default_class(scene: Scene, answers: Answers) -> int:
    """In a link of version 1, `view.threshold` is for the second of two classes, whichever is rare."""
    settings, positive = scene.plan.settings, scene.plan.goal.positive
    is_old = settings.text("v", "1") == "1" and not any(key.startswith("goal.") for key in settings.given)
    if is_old and len(scene.data.classes) == 2:
        return 1
    return int(answers.actual.min()) if positive is None else positive


def _own_threshold(answers: Answers, code: int, scores: Floats, is_chance: bool) -> float:
    """Return 0.5, or 0 for a decision value, unless that is not where the model itself draws the line."""
    usual, own = 0.5 if is_chance else 0.0, answers.predicted == code
    has_several = np.asarray(answers.scores).shape[1] > 2
    if (is_chance and has_several) or np.array_equal(scores >= usual, own) or not own.any():
        return usual
    return shortest_threshold(scores, float(np.sort(scores)[-own.sum()]))
