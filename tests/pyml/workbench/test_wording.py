import numpy as np
import pytest

from pyml.workbench.common.wording import number, percent, threshold_text


@pytest.mark.parametrize(
    ("threshold", "values", "text"),
    [
        (1.265, [-2, -1, 0, 1.26, 1.27, 1.8], "1.265"),
        (2.449999, [1.9, 3.0, np.nan], "2.45"),
        (1234.5, [1234, 1235], "1234.5"),
        (12345.678, [12000, 13000], "12,346"),
        (-1e-17, [-1, 1], "0"),
        (0.123456, [], "0.123"),
        (0.9995, None, "0.9995"),
        (0.1 + 0.2, None, "0.3"),
        (-2.5, None, "−2.5"),
    ],
)
def test_a_threshold_has_the_digits_that_it_needs(threshold, values, text):
    assert threshold_text(threshold, values) == text


def test_a_count_against_the_printed_threshold_agrees():
    rng = np.random.default_rng(0)
    for _ in range(200):
        values = np.sort(rng.normal(10.0 ** rng.integers(-3, 11), 10.0 ** rng.integers(-2, 3), 20))
        printed = threshold_text(values[9:11].mean(), values)
        assert (values <= float(printed.replace("−", "-").replace(",", ""))).sum() == 10


def test_a_limit_on_places_does_not_round_twice():
    # Through 16.15, the second would become 16.2%.
    assert [percent(share, places=2) for share in (0.83853, 0.16147)] == ["83.9%", "16.1%"]
    assert [percent(share, places=2) for share in (1e-9, 0.001234)] == ["0%", "0.12%"]
    assert number(-1e-17, places=4) == "0"
