"""The models that the search tries, and the settings that it tries for each, the most promising first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import parse_qsl

from pyml.workbench.catalog import MODELS
from pyml.workbench.catalog.controls import Task

# From this many rows, a boosting model can spare some for early stopping, and larger trees pay.
_MANY_ROWS = 10_000


@dataclass(frozen=True)
class Recipe:
    """A model's settings, written as in a link. The first is compared, and the others are for tuning.

    The models of one `family` make similar mistakes, so only the best of them is tuned and averaged.
    """

    model: str
    family: str
    settings: Sequence[str] = ("",)

    @property
    def variants(self) -> list[dict[str, str]]:
        return [{"model": self.model} | dict(parse_qsl(text)) for text in self.settings]


def recipes_for(task: Task, n_rows: int) -> list[Recipe]:
    """Return the recipes for a task. Where the budget does not cover them all, the earlier ones are kept."""
    share = "sqrt" if task == "classification" else "0.33"
    forest = (
        f"n_estimators=60&max_features={share}&min_samples_leaf=2",
        f"n_estimators=200&max_features={share}",
        "n_estimators=150&max_features=0.5&min_samples_leaf=4",
    )
    network = "hidden_layer_sizes=32&activation=relu&learning_rate_init=0.01&max_iter=60"
    recipes = [
        Recipe("logistic", "linear", ("", "C=0.1", "C=10", "C=0.01")),
        Recipe("ridge", "linear", ("", "alpha=30", "alpha=0.01", "alpha=1000")),
        Recipe("tree", "tree", ("", "max_depth=8&min_samples_leaf=10", "max_depth=2")),
        Recipe("hist_boosting", "boosting", _BOOSTING_LARGE if n_rows >= _MANY_ROWS else _BOOSTING_SMALL),
        Recipe("forest", "forest", forest),
        Recipe("naive_bayes", "bayes"),
        Recipe(
            "knn", "neighbours", ("n_neighbors=15&weights=distance", "", "n_neighbors=40&weights=distance")
        ),
        Recipe("lasso", "linear", ("", "alpha=0.01", "alpha=1", "alpha=0.001")),
        Recipe("mlp", "network", (f"{network}&alpha=0.3", f"{network}&alpha=0.01", f"{network}&alpha=3")),
        Recipe("svm", "kernel", ("", "C=10", "C=0.3")),
        Recipe("adaboost", "adaboost"),
    ]
    return [recipe for recipe in recipes if task in MODELS[recipe.model].classes]


# Tried first where there are words to count, and not otherwise.
FOR_WORDS = Recipe("multinomial_nb", "bayes", ("", "alpha=0.3", "alpha=3"))


def average_of(members: Sequence[Mapping[str, str]]) -> dict[str, str]:
    """Return the settings of a soft vote, or a mean, of these models."""
    own = {"model": "voting", "members": ",".join(member["model"] for member in members)}
    for index, member in enumerate(members):
        own |= {f"members.{index}.{key}": text for key, text in member.items() if key != "model"}
    return own


def members_of(own: Mapping[str, str]) -> list[dict[str, str]]:
    """Undo `average_of`. Any other model has no members."""
    return [
        {"model": model}
        | {key.rpartition(".")[2]: text for key, text in own.items() if key.startswith(f"members.{index}.")}
        for index, model in enumerate(filter(None, own.get("members", "").split(",")))
    ]


_BOOSTING_SMALL = (
    "max_iter=80&max_leaf_nodes=7&max_features=0.5&min_samples_leaf=10",
    "max_iter=120&learning_rate=0.05&max_leaf_nodes=20&max_features=0.3&min_samples_leaf=10",
    "max_iter=120&learning_rate=0.07&max_leaf_nodes=4&max_features=0.5&min_samples_leaf=5",
    "",
    "max_iter=250&max_leaf_nodes=10&max_features=0.5&min_samples_leaf=5",
)
_BOOSTING_LARGE = (
    "max_iter=200&max_leaf_nodes=15&max_features=0.5&early_stopping=true",
    "max_iter=300&learning_rate=0.07&max_leaf_nodes=40&max_features=0.5&early_stopping=true",
    "max_iter=300&max_leaf_nodes=10&max_features=0.3&min_samples_leaf=5&early_stopping=false",
    "max_iter=300&max_leaf_nodes=100&early_stopping=true",
)
