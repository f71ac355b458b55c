import numpy as np
import pytest

from pyml.datasets import load_table
from pyml.workbench.lessons.figures.preprocessing import NUMERIC, TEST_ROWS, standardised_value
from tests.support.course import says, shown
from tests.support.lesson_outputs import printed

SLUG = "preprocessing"
FILE, IMPUTED, ENCODED, SCALED, NEW_BIRD, THREE_VALUES, LEAK, FEWER_FEATURES = range(8)


def rows(index):
    return shown(SLUG, index).facts["table"]


def test_each_stage_learns_from_the_training_set_alone():
    table, facts = load_table("penguins"), shown(SLUG, SCALED).facts
    train = np.delete(np.asarray(table[NUMERIC], dtype=float), TEST_ROWS, axis=0)
    assert (len(table), len(train), len(TEST_ROWS)) == (344, 258, 86)
    medians = np.nanmedian(train, axis=0)
    filled = np.where(np.isnan(train), medians, train)
    assert facts["medians"] == pytest.approx(medians)
    assert facts["mean"] == pytest.approx(filled.mean(axis=0))
    assert facts["deviation"] == pytest.approx(filled.std(axis=0))
    says("44.9", medians[0])
    says("3,975", medians[1])
    says("4,189", facts["mean"][1])
    says("800", facts["deviation"][1])
    says("-0.55", (table["body_mass_g"][0] - filled[:, 1].mean()) / filled[:, 1].std())


def test_the_table_after_each_stage():
    assert rows(FILE)["4 (training)"][:2] == rows(FILE)["272 (test)"][:2] == ["missing"] * 2
    assert rows(IMPUTED)["4 (training)"][:2] == rows(IMPUTED)["272 (test)"][:2] == ["44.9", "3,975"]
    assert rows(ENCODED)["1 (training)"] == ["39.1", "3,750", "0", "0", "1"]
    assert rows(SCALED)["1 (training)"][1:] == ["−0.55", "0", "0", "1"]


def test_a_new_penguin_passes_through_the_pipeline():
    facts = shown(SLUG, NEW_BIRD).facts
    says("95.3%", facts["accuracy"])
    says("0.89", facts["prepared"][0])
    says("-0.61", facts["prepared"][1].replace("−", "-"))
    assert (facts["prepared"][2:], facts["answer"]) == (["0", "1", "0"], "Chinstrap")
    assert shown(SLUG, NEW_BIRD, "bill=38").facts["answer"] == "Adelie"
    assert shown(SLUG, NEW_BIRD, "bill=missing").facts["shares"].max() == 1
    assert shown(SLUG, NEW_BIRD, "island=Cormorant").facts["prepared"][2:] == ["0"] * 3


def test_the_test_value_is_standardised_to_99_unless_it_leaks():
    assert shown(SLUG, THREE_VALUES).facts["z"].tolist() == [-1, 1, 99]
    leaked = shown(SLUG, THREE_VALUES, "leak=true").facts
    says("34", leaked["mean"])
    says("46.7", leaked["deviation"])
    for text, value in zip(("-0.73", "-0.69", "1.41"), leaked["z"], strict=True):
        says(text, value)


def test_selecting_before_the_split_finds_a_result_in_random_numbers():
    honest, leaked = (shown(SLUG, LEAK, f"leak={flag}").facts for flag in ("false", "true"))
    says("52%", honest["estimate"])
    says("92%", leaked["estimate"])
    says("51%", leaked["new"])
    assert 0.5 < shown(SLUG, FEWER_FEATURES).facts["estimate"] < leaked["estimate"] - 0.2


@pytest.mark.slow
def test_without_the_leak_the_mean_estimate_is_that_of_guessing():
    estimates = [shown(SLUG, LEAK, f"seed={seed}&features=500").facts["estimate"] for seed in range(21)]
    assert np.mean(estimates) == pytest.approx(0.5, abs=0.05)


def test_the_code_needs_its_scaler():
    scaled, raw = (printed(SLUG, (", StandardScaler())", end)) for end in (", StandardScaler())", ")"))
    assert scaled.endswith("Chinstrap\n")
    accuracies = [float(output.split()[2].removesuffix("%")) for output in (scaled, raw)]
    assert accuracies[0] > 93 > 85 > accuracies[1]


@pytest.mark.parametrize("seed", range(5))
def test_the_exercise_agrees_with_numpy(seed):
    drawn = standardised_value(np.random.default_rng(seed))
    *train, test = (float(drawn.values[name]) for name in ("low", "high", "test"))
    assert drawn.answer == (test - np.mean(train)) / np.std(train)
