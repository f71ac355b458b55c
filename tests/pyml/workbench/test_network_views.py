"""A network's pictures and sentences, against a forward pass by hand."""

import numpy as np
from numpy.testing import assert_allclose

from tests.support.weighted_views import layers_of, numbers_in, picture_of, scene_of, sentence_of

LINK = "data=moons&data.n=100&model=mlp&hidden_layer_sizes=4,4&max_iter=5"


def test_units_show_each_layers_output_at_the_chosen_step():
    link = f"{LINK}&view.step=2"
    model = scene_of(link).model
    plot = picture_of(link, "units").panels[0].plot
    width = plot.layers[0].width
    values = np.stack(np.meshgrid(*(np.linspace(*axis.domain, width) for axis in (plot.x, plot.y))), axis=-1)
    for depth in (0, 1):
        values = np.tanh(values @ model.coefs_[depth] + model.intercepts_[depth])
        panels = picture_of(f"{link}&view.layer={depth + 1}", "units").panels
        drawn = np.stack([panel.plot.layers[0].depth for panel in panels], axis=-1)
        assert_allclose(drawn / 127.5 - 1, values, atol=0.005)


def test_units_of_a_curve_are_curves():
    link = "data=sine&model=mlp&hidden_layer_sizes=2&activation=relu&max_iter=5"
    model, [line] = scene_of(link).model, layers_of(picture_of(link, "units").panels[1].plot, "line")
    assert_allclose(line.y, np.maximum(line.x * model.coefs_[0][0, 1] + model.intercepts_[0][1], 0))


def test_diagram_has_a_line_of_the_right_sign_for_each_weight():
    weights = np.concatenate([coef.ravel() for coef in scene_of(LINK).model.coefs_])
    lines = layers_of(picture_of(LINK, "network"), "segments")
    counts = [sum(len(line.x1) for line in lines if line.tones == tone) for tone in ("train", "test")]
    assert counts == [(weights > 0).sum(), (weights < 0).sum()]


def test_epoch_sentence_takes_the_weight_from_one_step_to_the_next():
    before, after = (scene_of(f"{LINK}&view.step={step}").model.coefs_[0][0, 0] for step in (2, 3))
    told = numbers_in(sentence_of(LINK, 3), "w − learning rate × d =")[:4]
    assert_allclose(told, [before, 0.03, (before - after) / 0.03, after], rtol=1e-3)
    assert "28 small random weights" in sentence_of(LINK, 1)
