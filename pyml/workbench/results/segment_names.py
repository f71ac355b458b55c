"""The names that a user gives to clusters: `segments.names`, a JSON list in the order of their numbers."""

from collections.abc import Sequence

from pyml.workbench.catalog.roles import NOISE
from pyml.workbench.common.errors import Cure, Refusal
from pyml.workbench.common.link_settings import Settings

SEGMENT_NAMES = "segments.names"
MOST_LETTERS = 60


def given_names(settings: Settings) -> list[str]:
    """Return the names as given. An empty one leaves its cluster unnamed."""
    names = settings.structure(SEGMENT_NAMES) or []
    if not isinstance(names, list) or not all(isinstance(n, str) and len(n) <= MOST_LETTERS for n in names):
        raise Refusal(
            f"{SEGMENT_NAMES} must list a name for each cluster, of up to {MOST_LETTERS} characters, "
            'such as ["Savers", "Spenders"].',
            Cure("Remove the names", {SEGMENT_NAMES: None}),
        )
    return [name.strip() for name in names]


def cluster_name(names: Sequence[str], label: int) -> str:
    """Python numbers clusters from 0, and users from 1."""
    if label == NOISE:
        return "noise"
    return (names[label] if label < len(names) else "") or f"Cluster {label + 1}"
