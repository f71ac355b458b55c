"""The formula that lecture mode shows: that of the timeline's step, or else the model's."""

from collections.abc import Mapping
from dataclasses import dataclass

from pyml._core.steps import Work
from pyml.workbench.results.fitted_state import Scene, scene_for
from pyml.workbench.views.clusters import has_centres, has_core_points, has_merges
from pyml.workbench.views.ensembles import fits_residuals, labels_itself, resamples, reweighs, stacks
from pyml.workbench.views.gaussians import has_class_gaussians, has_discriminants, is_mixture
from pyml.workbench.views.linear import is_linear
from pyml.workbench.views.neighbours import asks_neighbours, has_factors
from pyml.workbench.views.network import is_network
from pyml.workbench.views.shared.registry import When


@dataclass(frozen=True)
class _Formula:
    """Lines of TeX for steps of these `kinds`, where `when` holds. A fit with no steps has the kind ""."""

    kinds: tuple[str, ...]
    lines: tuple[str, ...]
    when: When = lambda scene: True


def _all(*tests: When) -> When:
    return lambda scene: all(test(scene) for test in tests)


def _regresses(scene: Scene) -> bool:
    return scene.plan.task == "regression"


def _has_several_classes(scene: Scene) -> bool:
    return len(scene.data.classes) > 2


def _set_to(name: str, value: str) -> When:
    return lambda scene: getattr(scene.model, name, None) == value


_GAIN = r"\text{gain} = I(S) - \sum_{v} \frac{|S_v|}{|S|}\, I(S_v)"
_VOTE = r"\hat y = \arg\max_k \sum_m [\,h_m(x) = k\,]"
_SOFT_VOTE = r"\hat y = \arg\max_k \frac{1}{M} \sum_m P_m(k \mid x)"
_MEAN = r"\hat y = \frac{1}{M} \sum_m h_m(x)"
_ODDS = r"\ln \frac{1 - \varepsilon}{\varepsilon}"
_WEIGHTED_ERROR = r"\varepsilon = \sum_{i \text{ wrong}} w_i"
_REWEIGHT = r"w_i \leftarrow w_i\, e^{2\alpha} \quad \text{if } i \text{ is wrong}"
_BOOST = r"F_m = F_{m-1} + \eta\, h_m"
_DUAL = r"\max_\alpha \sum_i \alpha_i - \tfrac12 \sum_{i,j} \alpha_i \alpha_j y_i y_j K_{ij}"
_LINKAGES = {
    "single": r"\min_{a \in A,\, b \in B} \|a - b\|",
    "complete": r"\max_{a \in A,\, b \in B} \|a - b\|",
    "average": r"\frac{1}{mn} \sum_{a \in A} \sum_{b \in B} \|a - b\|",
    "ward": r"\sqrt{\frac{2mn}{m + n}}\; \|\mu_A - \mu_B\|",
}
_NEIGHBOURHOOD = r"N(x) = \{\, z : \|x - z\| \le \varepsilon \,\}"

# The first that applies is shown.
_FORMULAS = (
    _Formula(("split",), (r"I(S) = \frac{1}{|S|} \sum_{i \in S} (y_i - \bar y)^2", _GAIN), _regresses),
    _Formula(("split",), (r"I(S) = 1 - \sum_k p_k^2", _GAIN), _set_to("criterion", "gini")),
    _Formula(("split", "multiway_split"), (r"I(S) = -\sum_k p_k \log_2 p_k", _GAIN)),
    _Formula(("start",), (r"w = 0",), is_linear),
    _Formula(("epoch",), (r"w \leftarrow w - \eta\, \nabla L(w)",), is_linear),
    _Formula(("newton",), (r"H\, d = -\nabla L(w)", r"w \leftarrow w + \eta\, d")),
    _Formula(
        ("sweep",),
        (
            r"\rho_j = \tfrac1n\, x_j^\top (y - Xw + x_j w_j)",
            r"w_j \leftarrow \frac{\operatorname{sign}(\rho_j) \max(|\rho_j| - \alpha,\, 0)}{\|x_j\|^2 / n}",
        ),
    ),
    _Formula(("solve",), (r"\tfrac1n X_A^\top (y - X_A w_A) = \alpha \operatorname{sign}(w_A)",)),
    _Formula(("start",), (r"a^{(l)} = g\big(W^{(l)} a^{(l-1)} + b^{(l)}\big)",), is_network),
    _Formula(
        ("epoch",), (r"\frac{\partial L}{\partial w_{ij}} = a_i\, \delta_j", r"w \leftarrow w - \eta\, d")
    ),
    _Formula(("restore",), (r"w \leftarrow \arg\min_{w_t} L_{\text{validation}}(w_t)",)),
    _Formula(("pair", "joint"), (_DUAL, r"0 \le \alpha_i \le C, \quad \sum_i \alpha_i y_i = 0")),
    _Formula(("resampled_member",), (_MEAN,), _all(resamples, _regresses)),
    _Formula(("resampled_member",), (_SOFT_VOTE,), resamples),
    _Formula(
        ("reweighting_round",),
        (
            r"\varepsilon = \sum_i w_i L_i",
            rf"\alpha = \tfrac12 {_ODDS}",
            r"w_i \leftarrow w_i\, e^{2\alpha L_i}",
        ),
        _all(reweighs, _regresses),
    ),
    _Formula(
        ("reweighting_round",),
        (_WEIGHTED_ERROR, rf"\alpha = \tfrac12 \Big({_ODDS} + \ln(K - 1)\Big)", _REWEIGHT),
        _all(reweighs, _has_several_classes),
    ),
    _Formula(("reweighting_round",), (_WEIGHTED_ERROR, rf"\alpha = \tfrac12 {_ODDS}", _REWEIGHT), reweighs),
    _Formula(("residual_round",), (r"h_m \approx y - F_{m-1}", _BOOST), _all(fits_residuals, _regresses)),
    _Formula(("residual_round",), (r"h_m \text{ fits } y - p_{m-1}", _BOOST), fits_residuals),
    _Formula(("member",), (r"\hat y = g\big(h_1(x), \dots, h_M(x)\big)",), stacks),
    _Formula(("member",), (_MEAN,), _regresses),
    _Formula(("member",), (_VOTE,), _set_to("voting", "hard")),
    _Formula(("member",), (_SOFT_VOTE,)),
    _Formula(
        ("start", "round", "final"),
        (r"\text{label } x \text{ if } \max_k P(k \mid x) > \tau",),
        labels_itself,
    ),
    _Formula(("start",), (r"\text{SSE} = \sum_i \min_k \|x_i - \mu_k\|^2",), has_centres),
    _Formula(("assign",), (r"c_i = \arg\min_k \|x_i - \mu_k\|^2",)),
    _Formula(("update",), (r"\mu_k = \frac{1}{n_k} \sum_{i:\, c_i = k} x_i",)),
    *(
        _Formula(("merge",), (f"d(A, B) = {tex}",), _all(has_merges, _set_to("linkage", name)))
        for name, tex in _LINKAGES.items()
    ),
    _Formula(("core",), (_NEIGHBOURHOOD, r"x \text{ is core if } |N(x)| \ge m"), has_core_points),
    _Formula(
        ("seed", "expand"), (_NEIGHBOURHOOD, r"C \leftarrow C \cup N(x) \text{ for each core } x \in C")
    ),
    _Formula(("noise",), (_NEIGHBOURHOOD, r"x \text{ is noise if no } z \in N(x) \text{ is core}")),
    _Formula(("start",), (r"p(x) = \sum_k \pi_k\, \mathcal N(x;\, \mu_k, \Sigma_k)",), is_mixture),
    _Formula(("expectation",), (r"r_{ik} = \frac{\pi_k\, \mathcal N(x_i;\, \mu_k, \Sigma_k)}{p(x_i)}",)),
    _Formula(
        ("maximisation",),
        (r"\pi_k = \frac1n \sum_i r_{ik}", r"\mu_k = \frac{\sum_i r_{ik}\, x_i}{\sum_i r_{ik}}"),
    ),
    _Formula(("",), (r"P(k \mid x) \propto P(k)\, \mathcal N(x;\, \mu_k, \Sigma)",), has_discriminants),
    _Formula(("",), (r"P(k \mid x) \propto P(k)\, \mathcal N(x;\, \mu_k, \Sigma_k)",), has_class_gaussians),
    _Formula(("component",), (r"S\, v_j = \lambda_j\, v_j", r"z_j = v_j^\top (x - \bar x)")),
    _Formula(
        ("",),
        (r"\min_w\; \|y - Xw\|^2 + \alpha \|w\|^2",),
        _all(is_linear, lambda scene: scene.offers("alpha")),
    ),
    _Formula(("",), (r"\min_w\; \|y - Xw\|^2",), is_linear),
    _Formula(
        ("",),
        (r"\text{LOF}(x) = \frac{1}{k} \sum_{z \in N_k(x)} \frac{\text{density}(z)}{\text{density}(x)}",),
        has_factors,
    ),
    _Formula(
        ("",),
        (r"\hat y = \frac{\sum_{i \in N_k(x)} w_i\, y_i}{\sum_{i \in N_k(x)} w_i}",),
        _all(asks_neighbours, _regresses),
    ),
    _Formula(("",), (r"\hat y = \arg\max_c \sum_{i \in N_k(x)} w_i\, [\,y_i = c\,]",), asks_neighbours),
    _Formula(
        ("",),
        (r"P(k \mid x) \propto P(k) \prod_j P(x_j \mid k)",),
        lambda scene: scene.offers("class_count_"),
    ),
)


def step_formula(settings: Mapping[str, str]) -> Work[tuple[str, ...]]:
    """Return lines of TeX, or none where the step has no formula."""
    scene = yield from scene_for(settings)
    kind = scene.moment.kind if scene.moment else ""
    return next((each.lines for each in _FORMULAS if kind in each.kinds and each.when(scene)), ())
