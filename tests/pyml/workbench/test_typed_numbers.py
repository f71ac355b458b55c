"""One parser reads typed numbers: in a slider's box, in a link and after `--set`."""

import math

import pytest

from pyml._core.steps import run
from pyml.workbench.calls.typed_values import typed_value
from pyml.workbench.common.errors import Refusal
from pyml.workbench.common.typed_numbers import typed_number
from tests.support.weighted_views import picture_of, scene_of
from tests.support.workbench import call, concluded

MOONS = "data=moons&data.n=40"
RANKED = "data=drawn&split.test=0&data.points=" + ";".join(
    f"{x},0,{label}" for x, label in enumerate("AAABABBB", 1)
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *((text, 0.25) for text in ("0.25", " 0,25 ", "1/4", "1 / 4", "25%", "25 %", "+.25", "2,5E-1")),
        ("0,125", 0.125),
        ("1,5", 1.5),
        ("1234,567", 1234.567),
        ("−3", -3),
        ("7%", 0.07),
        ("100%", 1.0),
        ("1_000", 1000),
        ("∞", math.inf),
        ("-Inf", -math.inf),
    ],
)
def test_a_number_may_be_typed_in_any_usual_way(text, expected):
    assert (typed_number(text), type(typed_number(text))) == (expected, type(expected))


@pytest.mark.parametrize("text", ["", "abc", "nan", "1/0", "1e999", "1,000.5", "1 1/2", "1,2,3", "9" * 5000])
def test_other_text_is_refused(text):
    with pytest.raises(ValueError, match="Type a number"):
        typed_number(text)


def test_a_comma_with_two_meanings_is_refused_with_both():
    with pytest.raises(ValueError, match=r"Type 1500 or 1\.500"):
        typed_number("1,500")


@pytest.mark.parametrize(
    ("text", "stops", "expected"),
    [
        ("0,2", ["1"], "0.2"),
        ("30%", ["1"], "0.3"),
        ("∞", ["inf"], "inf"),
        ("∞", ["none"], "none"),
        ("None", ["none"], "none"),
    ],
)
def test_a_box_gives_the_spelling_of_a_link(text, stops, expected):
    assert run(typed_value(text, stops)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [("30", "from 0 to 1. For 30 percent, type 30%"), ("abc", "Or type auto"), ("∞", "finite")],
)
def test_a_box_says_what_to_type_instead(text, message):
    with pytest.raises(ValueError, match=message):
        run(typed_value(text, ["auto", "0.5"], (0, 1)))


def test_a_link_takes_the_same_spellings():
    assert scene_of(f"{MOONS}&model=svm&C=1,5").model.C == 1.5
    assert math.isinf(scene_of(f"{MOONS}&model=svm&C=∞").model.C)
    assert call("run", {"data.n": "4e1", "split.test": "30%"}).rows["test"] == 12
    with pytest.raises(ValueError, match=r"members\.0\.C cannot be '1,500'\. The comma"):
        call("run", f"{MOONS}&model=voting&members=svm,tree&members.0.C=1,500")


def test_a_comma_still_separates_the_numbers_of_a_list():
    link = f"{MOONS}&model=mlp&max_iter=1&hidden_layer_sizes=3,100"
    assert scene_of(link).model.hidden_layer_sizes == (3, 100)
    assert call("plan_study", f"{link}&tune.x=hidden_layer_sizes", name="tune").batches


def test_tuning_finds_the_value_in_use_however_it_is_spelled():
    names = concluded("tune", f"{MOONS}&model=logistic&C=0,001&tune.x=C&split.folds=2").picture.x.names
    assert names[0] == "0.001"
    assert "0,001" not in names


@pytest.mark.parametrize(("text", "printed"), [("0.9995", "0.9995"), ("0,2", "0.2"), ("30%25", "0.3")])
def test_a_threshold_is_printed_as_it_was_meant(text, printed):
    link = f"{RANKED}&model=logistic&view.threshold={text}"
    assert f"A threshold of {printed} finds" in picture_of(link, "roc").caption
    assert f"at a threshold of {printed}" in picture_of(link, "confusion").caption


@pytest.mark.parametrize(("text", "reason"), [("2.32", "from 0 to 1"), ("abc", "Type a number")])
def test_a_threshold_that_cannot_be_is_refused_with_a_way_out(text, reason):
    with pytest.raises(Refusal, match=reason) as refusal:
        picture_of(f"{RANKED}&model=logistic&view.threshold={text}", "roc")
    assert refusal.value.details["cures"][0]["changes"] == {"view.threshold": None}


def test_only_a_probability_is_held_between_0_and_1():
    assert "A threshold of 2.32 " in picture_of(f"{RANKED}&model=svm&view.threshold=2.32", "roc").caption
    dragged = call("drag", f"{RANKED}&model=logistic", action="threshold", index=2, x=1.02, y=0)
    assert dragged == {"view.threshold": "1"}
