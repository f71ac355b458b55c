"""From the text of a link to one checked plan: the data, the model, the task and every default."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from pyml._core.steps import Work
from pyml.table import Table
from pyml.workbench.catalog import DEFAULT_MODELS, MODELS
from pyml.workbench.catalog.controls import Members, Task
from pyml.workbench.catalog.data import BINS, CATEGORIES, DATA_KEYS, DEGREE, MISSING, TEXT, TEXT_CONTROLS
from pyml.workbench.catalog.defaults import special_defaults
from pyml.workbench.catalog.entry import Entry
from pyml.workbench.common.errors import Cure, Refusal, unknown_key
from pyml.workbench.common.link_settings import LINK_VERSION, SHOWING, Settings, is_about_model
from pyml.workbench.data.dataset import DATA_DEFAULTS, Dataset, dataset_for
from pyml.workbench.fitting.goal import GOAL_KEYS, Goal, goal_for
from pyml.workbench.fitting.model_choice import ModelChoice, entry_named, model_choice


@dataclass(frozen=True)
class Plan:
    """`task` is the model's: an unsupervised model sets the target aside, whatever `data.task` is."""

    settings: Settings
    data: Dataset
    entry: Entry
    task: Task
    goal: Goal

    @cached_property
    def key(self) -> str:
        """Equal for two plans that give the same predictions and scores."""
        return self.fit_key + self.goal.key

    @cached_property
    def fit_key(self) -> str:
        """Equal for two plans that fit the same model. The goal acts only after the fit."""
        return self.entry.id + self.settings.fingerprint(without=(*SHOWING, "goal"))

    @cached_property
    def model(self) -> ModelChoice:
        """Read when a model is first built, which a request that finds its fit in the cache never does."""
        return model_choice(self.settings, self.entry, self.task)

    @property
    def seed(self) -> int:
        return self.settings.count("seed")

    @property
    def keeps_raw_columns(self) -> bool:
        """Whether missing values and categories reach the model."""
        wants = self.entry.takes_raw_columns or (self.entry.plain_class and self.counts_categories)
        return bool(wants) and not self._needs_every_number

    @property
    def keeps_missing(self) -> bool:
        """Whether missing numbers reach a model that takes its categories one-hot encoded."""
        is_asked = (
            self.settings.choice(MISSING.key, MISSING.values) == "keep" and MISSING in self.entry.controls
        )
        return is_asked and "missing" in self.data.holds and not self._needs_every_number

    @property
    def _needs_every_number(self) -> bool:
        """Powers, selection and PCA take neither missing values nor categories."""
        given = self.settings
        reduces = given.optional_count("prep.select") or given.optional_count("prep.pca")
        return bool(reduces) or given.count(DEGREE.key) > 1

    @property
    def counts_categories(self) -> bool:
        """Whether naive Bayes, alone or as a member, has categories to count. PCA leaves none."""
        is_asked = self.settings.choice(CATEGORIES.key, CATEGORIES.values) == "counts"
        return is_asked and "categories" in self.data.holds and not self.settings.optional_count("prep.pca")

    @property
    def embeds_text(self) -> bool:
        """Whether any text columns become sentence vectors, rather than a feature for each word."""
        return self.settings.choice(TEXT.key, TEXT.values) == "embedding"

    @cached_property
    def features(self) -> Table:
        """The columns to learn from. To a model without a target, an amount is one more column."""
        data = self.data
        if self.task == "unsupervised" and data.task == "regression":
            return data.table.drop(data.left_out)
        if self.entry.takes_categories and not self.embeds_text:
            return data.features.drop([name for name, kind in data.features.kinds.items() if kind == "text"])
        return data.features


def planning(given: Mapping[str, str]) -> Work[Plan]:
    """Check the settings, load their data, and fill in the defaults."""
    version = _version_of(given)
    _check_data_keys(given)
    data = yield from dataset_for(given)
    entry = entry_named(given.get("model", DEFAULT_MODELS[data.task]), "model")
    task = _task_of(entry, data, given)
    controls = (DEGREE, BINS, CATEGORIES, MISSING, *TEXT_CONTROLS, *entry.controls_for(task))
    defaults = DATA_DEFAULTS | {control.key: control.default for control in controls}
    defaults |= special_defaults(entry, data.source, version)
    # A member is fitted to the ensemble's target, so the ensemble takes the scale that a member needs.
    for member in _named_members(entry, given):
        if scale := special_defaults(member, data.source, version).get("prep.target"):
            defaults["prep.target"] = scale
    settings = Settings(given, defaults)
    return Plan(settings, data, entry, task, goal_for(settings, data, task))


def with_model(given: Mapping[str, str], model: str) -> dict[str, str]:
    """Return the same data and view with another model, at that model's defaults."""
    kept = {key: text for key, text in given.items() if not is_about_model(key)}
    return {key: text for key, text in kept.items() if key not in (DEGREE.key, BINS.key)} | {"model": model}


def model_change(given: Mapping[str, str], model: str) -> dict[str, str | None]:
    """Return the changes that lead to `with_model`, for a button."""
    return dict.fromkeys(given.keys() - with_model(given, model).keys()) | {"model": model}


def _named_members(entry: Entry, given: Mapping[str, str]) -> list[Entry]:
    """Return the known models among the members that the settings name. `Plan.model` refuses the others."""
    slots = [control.key for control in entry.controls if isinstance(control, Members)]
    return [MODELS[name] for key in slots for name in given.get(key, "").split(",") if name in MODELS]


def _version_of(given: Mapping[str, str]) -> int:
    version = Settings(given, {"v": "1"}).count("v", at_least=1)
    if version > LINK_VERSION:
        raise ValueError(
            f"This link is of version {version}, and this pyml reads up to version {LINK_VERSION}. "
            "Reload the page to get the newest release."
        )
    return version


def _check_data_keys(given: Mapping[str, str]) -> None:
    known = ["data", *DATA_DEFAULTS, *DATA_KEYS, *GOAL_KEYS, "prep.target"]
    for key in given:
        if key.partition(".")[0] in ("data", "prep", "split", "goal", "seed") and key not in known:
            raise unknown_key(key, known)


def _task_of(entry: Entry, data: Dataset, given: Mapping[str, str]) -> Task:
    if "unsupervised" in entry.classes:
        return "unsupervised"
    if data.task in entry.classes:
        return data.task
    if data.task == "unsupervised":
        raise Refusal(
            f"{entry.name} learns to predict one column from the others. Choose that column as the target.",
            Cure("Find groups instead", model_change(given, DEFAULT_MODELS["unsupervised"])),
            prompt=True,
        )
    needs, holds = ("numbers", "classes") if data.task == "classification" else ("classes", "numbers")
    other = MODELS["logistic" if data.task == "classification" else "linear"]
    own_keys = dict.fromkeys(control.key for control in entry.controls)
    raise Refusal(
        f"{entry.name} predicts {needs}, but the target {data.target!r} holds {holds}. "
        "Choose another model or other data.",
        Cure(f"Use {other.name_in_sentence}", own_keys | {"model": other.id}),
    )
