/** The changes of settings that another file, or another sheet, brings. */

import type { Source } from "../../../engine/messages";
import { sourceNamed } from "../../../state/catalog";
import { type Changes, only, type Settings } from "../../../state/store";
import { choosingSource, type Setup } from "../../shared/setup";

/** The model stays, to be tried on the new rows. Powers that suited two columns would swamp twenty. */
export function choosingFile(settings: Settings, setup: Setup, named: Changes): Changes {
  return {
    ...choosingSource(settings, setup, sourceNamed("file") as Source),
    "prep.degree": null,
    // A model that was only the default for having no target gives way once there is one.
    model: settings.model ?? (setup.task === "unsupervised" ? null : (setup.model?.id ?? null)),
    ...named,
  };
}

/** Another sheet is another table, to which the choices of lines and columns do not apply. */
export function rereading(settings: Settings, setup: Setup, changes: Changes): Changes {
  if (!("read.sheet" in changes)) return changes;
  const file = only(settings, (key) => ["data.file", "data.name", "project"].includes(key));
  return choosingFile(settings, setup, { ...file, ...changes });
}
