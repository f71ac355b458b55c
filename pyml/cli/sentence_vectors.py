"""Encoding texts as a stage of its own, since it can take longer than all the rest of a command."""

import sys
from collections.abc import Mapping, Sequence
from typing import Any

from pyml._core.steps import run
from pyml._core.wording import counted
from pyml.base import fitting
from pyml.cli.terminal import say, showing_progress
from pyml.table import Table
from pyml.workbench.calls.predicting.saved import texts_to_embed_for
from pyml.workbench.catalog import AUTO
from pyml.workbench.catalog.data import TEXT
from pyml.workbench.fitting.encoding_time import NATIVE_SECONDS_A_TOKEN, duration, likely_tokens
from pyml.workbench.fitting.experiment import unfitted_pipeline
from pyml.workbench.fitting.plain_words import refusing_plainly
from pyml.workbench.fitting.plan import planning
from pyml.workbench.fitting.text_encoding import text_encoder, texts_to_embed

_UNMENTIONED_SECONDS = 5


def encode_for_fitting(settings: Mapping[str, str]) -> None:
    if settings.get(TEXT.key) != "embedding":
        return
    given = {key: text for key, text in settings.items() if (key, text) != ("model", AUTO)}
    plan = showing_progress("Reading", refusing_plainly(planning(given), given, keys=True))
    if texts := texts_to_embed(plan):
        if "model" in given:
            unfitted_pipeline(plan)  # What it refuses should not be found after the wait.
        _encode(text_encoder(plan, 0), texts)


def encode_for_predicting(model: Any, table: Table) -> None:
    for encoder, texts in texts_to_embed_for(model, table):
        _encode(encoder, texts)


def _encode(encoder: Any, cells: Sequence[str | None]) -> None:
    texts = list(dict.fromkeys(cell or "" for cell in cells))
    encoder.transform(texts[:1])  # Without the weights there is nothing to estimate.
    if (seconds := sum(run(likely_tokens(texts))) * NATIVE_SECONDS_A_TOKEN) > _UNMENTIONED_SECONDS:
        say(f"Sentence vectors for {counted(len(texts), 'text')} take {duration(seconds)}.", to=sys.stderr)
    showing_progress("Encoding", fitting(encoder, texts))
