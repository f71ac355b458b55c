"""The data that the workspace offers, and the controls for making, preparing and splitting it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from pyml.workbench.catalog.controls import (
    CLASSIFICATION,
    SUPERVISED,
    Choice,
    Control,
    Slider,
    Switch,
    Task,
    by_ratio,
    evenly,
    options,
)

SourceKind: TypeAlias = Literal["generator", "drawn", "example", "file"]


@dataclass(frozen=True)
class Source:
    """Where rows come from, with the target and the task that they have unless the user picks others."""

    id: str
    name: str
    kind: SourceKind
    task: Task
    target: str
    about: str
    unused: tuple[str, ...] = ()

    @property
    def is_table(self) -> bool:
        return self.kind in ("example", "file")


SOURCES = {
    source.id: source
    for source in (
        Source("moons", "Moons", "generator", "classification", "class", "Interlocking arcs."),
        Source("circles", "Circles", "generator", "classification", "class", "Rings, one inside another."),
        Source("blobs", "Blobs", "generator", "classification", "class", "Round clouds of points."),
        Source(
            "xor", "XOR", "generator", "classification", "class", "Neither feature predicts the class alone."
        ),
        Source(
            "spirals", "Spirals", "generator", "classification", "class", "Arms that wind round each other."
        ),
        Source("line", "Line", "generator", "regression", "y", "A number that rises steadily with x."),
        Source("sine", "Sine", "generator", "regression", "y", "A number that rises and falls with x."),
        Source("drawn", "Drawn", "drawn", "classification", "class", "Points placed by hand."),
        Source(
            "iris", "Iris", "example", "classification", "species", "150 flowers (Anderson; Fisher, 1936)."
        ),
        Source(
            "penguins",
            "Penguins",
            "example",
            "classification",
            "species",
            "344 penguins of the Palmer Archipelago (Gorman; Horst and Hill, 2020).",
        ),
        Source("wine", "Wine", "example", "classification", "cultivar", "178 Italian wines (Forina; UCI)."),
        Source(
            "breast_cancer",
            "Breast cancer",
            "example",
            "classification",
            "diagnosis",
            "Cell measurements of 569 tumours (Wolberg, Street and Mangasarian; UCI).",
        ),
        Source(
            "digits",
            "Digits",
            "example",
            "classification",
            "digit",
            "1,797 handwritten digits of 8 × 8 pixels (Alpaydin and Kaynak; UCI).",
        ),
        Source(
            "auto_mpg",
            "Auto MPG",
            "example",
            "regression",
            "mpg",
            "Fuel use of 392 cars (StatLib; ISLP).",
            ("name",),
        ),
        Source("weather", "Weather", "example", "classification", "play", "14 days (Quinlan, 1986)."),
        Source("file", "Your file", "file", "unsupervised", "", "It stays on this device."),
    )
}

GENERATOR_CONTROLS: tuple[Control, ...] = (
    Slider("data.n", "Points", "More points make the pattern easier to learn.", "300", by_ratio(10, 5000)),
    Slider("data.noise", "Noise", "Scatters the points away from the pattern.", "0.2", evenly(0, 1, 0.02)),
    Slider("data.classes", "Classes", "How many groups there are.", "2", evenly(2, 6), tasks=CLASSIFICATION),
    Slider(
        "data.imbalance",
        "Imbalance",
        "Makes the later classes rarer.",
        "0",
        evenly(0, 0.95, 0.05),
        tasks=CLASSIFICATION,
    ),
)

SPLIT_CONTROLS: tuple[Control, ...] = (
    Slider(
        "data.labelled",
        "Labelled share",
        "Hides the labels of the other training examples; only self-training (which keeps 5 or more) uses "
        "them.",
        "1",
        ("0.01", "0.02", "0.03", *evenly(0.05, 1, 0.05)),
        tasks=CLASSIFICATION,
    ),
    Slider(
        "split.test",
        "Test share",
        "The size of the test set: examples that score the model, and that it never trains on.",
        "0.25",
        evenly(0, 0.9, 0.05),
        tasks=SUPERVISED,
    ),
    Slider(
        "seed", "Seed", "Redraws everything random: the points, the split and the model.", "0", evenly(0, 99)
    ),
)

SPLIT_METHOD = Choice(
    "split.by",
    "Split",
    "Keep related rows on one side, or test on the latest ones, so that the score is not too high.",
    "random",
    options(random="At random", group="By group", time="By time"),
    tasks=SUPERVISED,
)

FOLDS = Slider(
    "split.folds", "Folds", "More folds train on more examples each, and take longer.", "5", evenly(2, 10)
)

SCALE = Switch(
    "prep.scale",
    "Standardise features",
    "Gives each numeric feature mean 0 and standard deviation 1, so that units do not matter.",
    "false",
)
CATEGORIES = Choice(
    "prep.categories",
    "Categories",
    "Counting suits categories and 0/1 features; a normal distribution over 0 and 1 makes the model "
    "overconfident.",
    "curves",
    options(counts="Counted", curves="Normal"),
    needs="categories",
)
MISSING = Choice(
    "prep.missing",
    "Missing numbers",
    "If they are kept, each split learns their side, so the model can use the fact that a number is missing.",
    "median",
    options(keep="Kept", median="Median"),
    needs="missing",
)
DEGREE = Slider(
    "prep.degree",
    "Polynomial degree",
    "Adds powers and products of the features, so that a linear model can fit curves.",
    "1",
    evenly(1, 12),
)
BINS = Slider(
    "prep.bins",
    "Bins",
    "This model needs categories, so each number is cut into this many ranges.",
    "4",
    evenly(2, 10),
)

TEXT = Choice(
    "prep.text",
    "Text as",
    "Counts say how often each word occurs; TF-IDF gives less weight to words that most texts have. "
    "Sentence vectors come from a network that was trained on English, and take longer.",
    "tfidf",
    options(tfidf="TF-IDF", counts="Counts", embedding="Sentence vectors"),
)
WORDS = Slider(
    "prep.words",
    "Vocabulary",
    "Keeps this many of the most common words of each text column; auto keeps as many as fit in memory.",
    "500",
    (*by_ratio(10, 10_000, whole=True), "auto"),
    when={TEXT.key: ("tfidf", "counts")},
)
TEXT_CONTROLS: tuple[Control, ...] = (TEXT, WORDS)

REDUCTION_CONTROLS: tuple[Control, ...] = (
    Slider(
        "prep.select",
        "Select features",
        "Keeps only the features that have the most mutual information with the target.",
        "none",
        (*by_ratio(1, 100, whole=True), "none"),
        tasks=SUPERVISED,
    ),
    Slider(
        "prep.pca",
        "Reduce by PCA",
        "Replaces the features with this many directions of greatest variance.",
        "none",
        (*by_ratio(1, 100, whole=True), "none"),
    ),
)

SHARED_CONTROLS: tuple[Control, ...] = (
    *SPLIT_CONTROLS,
    SPLIT_METHOD,
    FOLDS,
    SCALE,
    *TEXT_CONTROLS,
    *REDUCTION_CONTROLS,
)

# Settings of the data that the page sets in other ways than by one control.
DATA_KEYS = (
    *(f"data.{name}" for name in ("points", "file", "name", "target", "task", "drop", "keep")),
    *("data.derive", "data.filter", "data.sample", "data.duplicates", "split.column", DEGREE.key, BINS.key),
    *(control.key for control in (*TEXT_CONTROLS, CATEGORIES, MISSING)),
)
