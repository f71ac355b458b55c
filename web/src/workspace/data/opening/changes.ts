/** The changes of settings that another file, or another sheet, brings. */

import type { Source } from "../../../engine/messages";
import { sourceNamed } from "../../../state/catalog";
import { type Changes, groupOf, only, type Settings, unsetting } from "../../../state/store";
import type { Fit } from "../../shared/fit";
import { choosingSource, type Setup } from "../../shared/setup";

/** The model stays, to be tried on the new rows. Powers that suited two columns would swamp twenty. */
export function choosingFile(settings: Settings, setup: Setup, named: Changes): Changes {
  return {
    ...choosingSource(settings, setup, sourceNamed("file") as Source),
    "prep.degree": null,
    // A file opens in Explore, of which the table is a part.
    ...(settings["view.tab"] === "table" ? {} : { "view.tab": null, "view.picture": null }),
    // A model that was only the default for having no target gives way once there is one.
    model: settings.model ?? (setup.task === "unsupervised" ? null : (setup.model?.id ?? null)),
    ...named,
  };
}

/** A JSON object with the work on each sheet that was left, by the sheet's value of `read.sheet`. */
const OTHER_SHEETS = "project.sheets";
/** As pyml/workbench/common/link_settings.py has it. */
const MOST_LETTERS_IN_A_SETTING = 100_000;

const namesFile = (key: string) => ["data", "data.file", "data.name", "project"].includes(key);
const belongsToSheet = (key: string) =>
  !namesFile(key) &&
  !["project", "code", "compare", "predict", "embed", "present", "hide"].includes(groupOf(key)) &&
  !["view.tab", "read.sheet"].includes(key);

/** The text comes from a link, so it may hold anything. */
function otherSheets(settings: Settings): Map<string, Settings> {
  try {
    const sheets = Object.entries<Settings>(JSON.parse(settings[OTHER_SHEETS] ?? "{}"));
    const isValid = (work: Settings) => (key: string) => belongsToSheet(key) && typeof work[key] === "string";
    return new Map(sheets.map(([sheet, work]) => [sheet, only(work, isValid(work))]));
  } catch {
    return new Map();
  }
}

/** Where a link cannot hold them all, the sheets that were left longest ago are forgotten. */
function written(sheets: [string, Settings][]): string | null {
  if (sheets.length === 0) return null;
  const text = JSON.stringify(Object.fromEntries(sheets));
  return text.length > MOST_LETTERS_IN_A_SETTING ? written(sheets.slice(1)) : text;
}

/** Another sheet is another table, with its own choices of lines and columns. They come back with their sheet. */
export function rereading(settings: Settings, fit: Fit, changes: Changes): Changes {
  if (!("read.sheet" in changes)) return changes;
  const sheets = otherSheets(settings);
  const current = settings["read.sheet"] ?? fit.description.value?.sheets?.value;
  if (current !== undefined) sheets.set(current, only(settings, belongsToSheet));
  const next = changes["read.sheet"] ?? "";
  const earlier = sheets.get(next);
  sheets.delete(next);
  const work = earlier
    ? { ...unsetting(settings, (key) => belongsToSheet(key) || groupOf(key) === "predict"), ...earlier }
    : choosingFile(settings, fit, only(settings, namesFile));
  return { ...work, ...changes, [OTHER_SHEETS]: written([...sheets]) };
}

/** The ways out of a sheet that cannot be read. Undoing the choice of sheet returns to the one last left. */
export function leavingFault(settings: Settings, fit: Fit, changes: Changes): Changes {
  const last = [...otherSheets(settings).keys()].at(-1);
  if (last === undefined || !("read.sheet" in changes)) return changes;
  return rereading(settings, fit, { "read.sheet": changes["read.sheet"] ?? last });
}
