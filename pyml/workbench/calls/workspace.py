"""The calls that fill the workspace. Each takes the link's settings, and returns plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypedDict, cast

from pyml._core.steps import Work, within
from pyml._core.wording import counted, listed
from pyml.workbench.calls.drawing import asking_for_points
from pyml.workbench.calls.in_use import in_use
from pyml.workbench.calls.warnings.solver import solver_notices
from pyml.workbench.catalog.controls import Task
from pyml.workbench.common.errors import Notice, Refusal, noting_warnings
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.data.dataset import dataset_for
from pyml.workbench.fitting.preprocessing import preparation_notes
from pyml.workbench.results.choose_axes import AxesMenu, column_plane, drawable_columns
from pyml.workbench.results.class_tones import in_class_tones
from pyml.workbench.results.fitted_state import Scene, scene_for
from pyml.workbench.results.picture_types import Changes, Picture, Plot
from pyml.workbench.results.scores import Score, scores_of
from pyml.workbench.studies.learning_curve import learning_curve
from pyml.workbench.views.diagnose.held_out import is_supervised
from pyml.workbench.views.main_picture.plot import data_picture, main_kind, main_picture
from pyml.workbench.views.shared.registry import Place, Probe, offers, view

_PLACES = ("side", "diagnose", "explain")
# Why columns are left out. An id gets a warning of its own.
_REASONS = {"chosen": "by choice", "empty": "as empty", "split": "as the groups of the split"}

# This picture is a study, and the registry finds only what is in views/.
view("learning_curve", "Learning curve", is_supervised, place="diagnose", rank=70, costly=True)(
    learning_curve
)


@dataclass(frozen=True)
class Timeline:
    count: int
    step: int
    sentence: str


@dataclass(frozen=True)
class OfferedView:
    kind: str
    title: str
    place: Place
    costly: bool
    waits: bool


@dataclass(frozen=True)
class MainPicture:
    kind: str
    plot: Plot
    axes: AxesMenu | None = None


class RowCounts(TypedDict):
    train: int
    test: int
    unlabelled: int


@dataclass(frozen=True)
class Run:
    """`notes` say what was done unasked, and `in_use` what the goal adds to the model."""

    model: str
    task: Task
    rows: RowCounts
    scores: list[Score]
    notices: list[Notice]
    notes: list[str]
    views: list[OfferedView]
    main: MainPicture | None
    timeline: Timeline | None
    in_use: list[Notice]


def run(settings: Mapping[str, str]) -> Work[Run]:
    """Fit, and return the scores, the main picture and the list of other pictures on offer."""
    with asking_for_points(settings):
        scene = yield from within(scene_for(settings), 0, 0.8)
    scores = yield from within(scores_of(scene), 0.8, 0.9)
    notes = notes_on(scene)
    try:
        plane, menu = yield from within(scene.plane_and_menu(), 0.9, 0.92)
    except Refusal as refusal:
        if not refusal.details["prompt"]:
            raise
        main, notes = None, [*notes, str(refusal)]
    else:
        plot = yield from within(noting_warnings(main_picture(scene, plane), []), 0.92, 1)
        main = MainPicture(main_kind(scene, plane), in_class_tones(scene.data, plot), menu)
    split = scene.prepared.split
    rows = RowCounts(train=len(split.train), test=len(split.test), unlabelled=len(split.unlabelled))
    notices = solver_notices(scene)
    views = [
        OfferedView(
            offer.name,
            offer.title,
            cast(Place, offer.use),
            offer.costly,
            offer.costly and scene.data.is_large,
        )
        for offer in offers(scene, _PLACES)
    ]
    timeline = yield from _timeline(scene)
    added = yield from within(in_use(scene), 1, 1)
    return Run(
        scene.plan.entry.id, scene.plan.task, rows, scores, notices, notes, views, main, timeline, added
    )


def sketch(settings: Mapping[str, str]) -> Work[MainPicture | None]:
    """Return the rows alone, to be looked at and drawn on while no model can be fitted."""
    data = yield from dataset_for(settings)
    if not drawable_columns(data.features):
        return None
    plot = data_picture(data, column_plane(data, data.features, Settings(settings)))
    return MainPicture("data", in_class_tones(data, plot))


def picture(settings: Mapping[str, str], kind: str) -> Work[Picture]:
    """Return one of the pictures that `run` lists."""
    scene = yield from scene_for(settings)
    for offer in offers(scene, _PLACES, kind):
        drawn: Picture = yield from noting_warnings(offer.result(scene), [])
        return in_class_tones(scene.data, _marked_as_bare(scene, drawn) if offer.use == "side" else drawn)
    raise Refusal(f"{scene.plan.entry.name} has no picture called {kind!r}.", prompt=True)


def _marked_as_bare(scene: Scene, drawn: Picture) -> Picture:
    """A side picture shows the fitted model itself, whose classes may not be those that are predicted."""
    added = [name for name in ("calibration", "threshold") if getattr(scene.post, name)]
    if not added:
        return drawn
    return replace(drawn, caption=f"{drawn.caption} This is the model before its {listed(added)}.".lstrip())


def probe(settings: Mapping[str, str], x: float = 0, y: float = 0, node: int | None = None) -> Work[Probe]:
    """Return what lights up for a place of the main picture, or for a node of a tree."""
    scene = yield from scene_for(settings)
    plane = yield from scene.plane()
    of, arguments = ("place", (x, y)) if node is None else ("node", (node,))
    parts: list[Probe] = []
    for offer in offers(scene, ["probe"], of):
        parts.append((yield from noting_warnings(offer.result(scene, plane, *arguments), [])))
    return Probe(
        " ".join(part.text for part in parts if part.text),
        in_class_tones(scene.data, [layer for part in parts for layer in part.layers]),
        [lit for part in parts for lit in part.nodes],
    )


def drag(settings: Mapping[str, str], action: str, index: int, x: float, y: float) -> Work[Changes]:
    """Return the changes of settings that put a handle at this position."""
    scene = yield from scene_for(settings)
    changes: Changes = {}
    for offer in offers(scene, ["drag"], action):
        changes = yield from offer.result(scene, index, x, y)
    return changes


def notes_on(scene: Scene) -> list[str]:
    """Say which rows were left out, and what the preparation did that the user would not assume."""
    data, notes = (
        scene.data,
        [*scene.data.formula_notes, *preparation_notes(scene.plan, scene.prepared.steps)],
    )
    if data.sample_label:
        notes.insert(0, data.sample_label)
    elif repeats := data.rows_filtered - len(data.table):
        notes.append(f"{counted(repeats, 'repeated row')}: left out.")
    for reason, why in _REASONS.items():
        if names := [name for name in data.left_out if data.left_out[name] == reason]:
            notes.append(f"Left out {why}: {listed(names)}.")
    if scene.plan.task != "unsupervised" and not data.is_made_up and (gaps := int((~data.has_target).sum())):
        fate = "used as unlabelled" if scene.plan.entry.takes_unlabelled else "left out"
        notes.append(f"{counted(gaps, 'row')} without {data.target}: {fate}.")
    return notes


def _timeline(scene: Scene) -> Work[Timeline | None]:
    moment, last = scene.moment, scene.experiment.last
    if moment is None or last is None:
        return None
    sentences = []
    for offer in offers(scene, ["narrator"], moment.kind):
        sentences.append((yield from offer.result(scene, moment.facts)))
    return Timeline(last.number, moment.number, " ".join(sentences))
