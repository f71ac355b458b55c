"""What makes gradient descent faster: mini-batches, standardisation, momentum, Adam and Newton's method."""

import numpy as np

from pyml._core.types import Floats
from pyml._core.wording import counted
from pyml.workbench.catalog.controls import Choice, Slider, evenly, options
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number
from pyml.workbench.lessons.figures._descent import SquaredError, contour_layers, descend, path_layers
from pyml.workbench.lessons.framework import Shown, figure
from pyml.workbench.results.picture_types import Axis, Key, Layer, Line, Plot, Tone

_EXAMPLES, BATCH_RATE = 40, 0.05
_BATCH_SIZES = {"Batch": _EXAMPLES, "Mini-batch": 8, "Stochastic": 1}


def noisy_line() -> SquaredError:
    random = np.random.default_rng(3)
    x = random.normal(0.3, 1, _EXAMPLES)
    return SquaredError(
        np.column_stack([np.ones(_EXAMPLES), x]), 2 + 3 * x + random.normal(0, 1.5, _EXAMPLES)
    )


def _in_batches(problem: SquaredError, size: int, epochs: int) -> Floats:
    """Return the path when each epoch shuffles the examples, and takes one step for each batch of them."""
    random, path = np.random.default_rng(0), [np.zeros(2)]
    for _ in range(epochs):
        for batch in random.permutation(_EXAMPLES).reshape(-1, size):
            gradient = SquaredError(problem.X[batch], problem.y[batch]).gradient(path[-1])
            path.append(path[-1] - BATCH_RATE * gradient)
    return np.array(path)


def _contour_plot(problem: SquaredError, x: Axis, y: Axis, summary: str, *paths: tuple[Key, Floats]) -> Plot:
    layers: list[Layer] = contour_layers(problem.loss, problem.minimum, x, y)
    for key, path in paths:
        layers[-1:-1] = path_layers(path, key.tone)
    legend = [*(key for key, _ in paths), Key("Minimum", "ink", "cross")]
    return Plot(summary=summary, x=x, y=y, layers=layers, legend=legend, square=True)


@figure(
    ["Three paths on the same contours"],
    Slider("epochs", "Epochs", "Each epoch uses every example once.", "1", (*evenly(1, 6), "10", "20", "30")),
)
def batches(settings: Settings) -> Shown:
    problem, epochs = noisy_line(), settings.count("epochs", at_least=1, at_most=30)
    paths = {name: _in_batches(problem, size, epochs) for name, size in _BATCH_SIZES.items()}
    losses = {name: float(problem.loss(path[-1])) for name, path in paths.items()}
    lowest = float(problem.loss(problem.minimum))
    told = [
        f"{name}: {counted(len(path) - 1, 'step')}, MSE {number(losses[name])}."
        for name, path in paths.items()
    ]
    readout = f"{' '.join(told)} The lowest possible MSE is {number(lowest)}."
    # The stochastic path is the longest, so it is drawn first and hides neither of the others.
    keyed = [(Key(name, tone, "line"), paths[name]) for tone, name in reversed(list(enumerate(paths)))]
    plot = _contour_plot(
        problem, Axis("intercept β₀", (-0.4, 4.2)), Axis("slope β₁", (-0.4, 4.2)), readout, *keyed
    )
    return Shown([plot], readout, {"paths": paths, "losses": losses, "lowest": lowest})


_MOST_STEPS, _ARRIVED = 300, 0.01
_RATES = ("0.01", "0.02", "0.03", "0.035", "0.05", "0.1", "0.2", "0.3", "0.4")
_UNSCALED_AXES = Axis("coefficient of distance", (-0.5, 5.5)), Axis("coefficient of cooking time", (-2, 4))


def deliveries(*, standardised: bool = False) -> SquaredError:
    """Delivery times from distance and cooking time, whose standard deviations are 1 km and 5 minutes.

    The features and the target are centred, so the intercept is 0 and two parameters remain.
    """
    random = np.random.default_rng(1)
    draws = random.normal(size=(_EXAMPLES, 2))
    draws = (draws - draws.mean(axis=0)) / draws.std(axis=0)
    y = draws * [1, 5] @ [4, 1] + random.normal(0, 1, _EXAMPLES)
    return SquaredError(draws * (1 if standardised else np.array([1, 5])), y - y.mean())


def _until_arrival(problem: SquaredError, path: Floats) -> tuple[Floats, int | None]:
    """Cut a path where its MSE is within 1% of the lowest and stays so. Also return that step, if any."""
    last_away = np.flatnonzero(problem.loss(path) > (1 + _ARRIVED) * problem.loss(problem.minimum))[-1]
    return (path, None) if last_away == len(path) - 1 else (path[: last_away + 2], int(last_away) + 1)


def _outcome(problem: SquaredError, path: Floats, steps: int | None) -> str:
    if steps is not None:
        return f"converges in {counted(steps, 'step')}"
    has_grown = problem.loss(path[-1]) > problem.loss(path[0])
    return "diverges" if has_grown else f"has not converged after {_MOST_STEPS} steps"


@figure(
    ["Original features", "Standardised features"],
    Slider("rate", "Learning rate η", "Both descents use the same rate.", "0.035", _RATES),
)
def scaling(settings: Settings) -> Shown:
    rate, plots, counts = settings.number("rate", at_least=0), [], []
    scaled_axes = Axis(_UNSCALED_AXES[0].label, (-0.5, 7.5)), Axis(_UNSCALED_AXES[1].label, (-0.5, 7.5))
    for name, axes in (("original", _UNSCALED_AXES), ("standardised", scaled_axes)):
        problem = deliveries(standardised=name == "standardised")
        path, steps = _until_arrival(problem, descend(problem.gradient, np.zeros(2), rate, _MOST_STEPS))
        told = f"With the {name} features, the descent {_outcome(problem, path, steps)}."
        plots.append(_contour_plot(problem, *axes, told, (Key("Steps", "test", "line"), path)))
        counts.append(steps)
    return Shown(plots, " ".join(plot.summary for plot in plots), {"steps": counts})


PLAIN_RATE = 0.035


def _beside_plain_descent(name: str, path: Floats) -> Shown:
    """Show a method's path and loss on the original features, beside those of plain gradient descent."""
    problem, plain = deliveries(), "Plain descent"
    whole = {plain: descend(problem.gradient, np.zeros(2), PLAIN_RATE, _MOST_STEPS), name: path}
    cut = {method: _until_arrival(problem, places) for method, places in whole.items()}
    tones: dict[str, Tone] = {plain: "train", name: "test"}
    keys = {method: Key(method, tone, "line") for method, tone in tones.items()}
    readout = " ".join(f"{method} {_outcome(problem, *cut[method])}." for method in cut)
    paths = _contour_plot(problem, *_UNSCALED_AXES, readout, *((keys[each], cut[each][0]) for each in cut))
    curves = Plot(
        summary="The MSE after each of the first 80 steps, for both methods.",
        x=Axis("step", (0, 80), "whole"),
        y=Axis("MSE (log scale)", (0.5, 60), "log"),
        layers=[
            Line(np.arange(81), problem.loss(whole[method][:81]), tone) for method, tone in tones.items()
        ],
        legend=list(keys.values()),
    )
    return Shown([paths, curves], readout, {"plain": cut[plain][1], "steps": cut[name][1], "path": path})


@figure(
    ["The paths", "The loss"],
    Slider("momentum", "Momentum μ", "The share of the last step that is kept.", "0.5", evenly(0, 0.9, 0.1)),
)
def momentum(settings: Settings) -> Shown:
    share = settings.number("momentum", at_least=0, at_most=0.99)
    path = descend(deliveries().gradient, np.zeros(2), PLAIN_RATE, _MOST_STEPS, share)
    return _beside_plain_descent("Momentum", path)


def _adam(problem: SquaredError, rate: float = 0.3) -> Floats:
    """Divide a running mean of the gradient by the root of a running mean of its square."""
    path, mean, square = [np.zeros(2)], np.zeros(2), np.zeros(2)
    for step in range(1, _MOST_STEPS + 1):
        gradient = problem.gradient(path[-1])
        mean, square = 0.9 * mean + 0.1 * gradient, 0.999 * square + 0.001 * gradient**2
        # Both means start at 0, and these divisors correct for that.
        direction = mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)
        path.append(path[-1] - rate * direction)
    return np.array(path)


def _newton(problem: SquaredError) -> Floats:
    inverse = np.linalg.inv(problem.hessian)
    return descend(lambda w: inverse @ problem.gradient(w), np.zeros(2), 1, _MOST_STEPS)


_METHODS = options(adam="Adam", newton="Newton's method")


@figure(["The paths", "The loss"], Choice("method", "Method", "How each step is chosen.", "adam", _METHODS))
def optimisers(settings: Settings) -> Shown:
    method = settings.choice("method", dict(_METHODS))
    return _beside_plain_descent(
        dict(_METHODS)[method], (_adam if method == "adam" else _newton)(deliveries())
    )
