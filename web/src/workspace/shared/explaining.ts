/** The row whose reasons are shown. It is no part of the link, and lapses when the rows change. */
import { signal } from "@preact/signals";
import type { Interaction } from "../../charts/interaction";
import { projectStore } from "../../projects/projects";
import { groupOf, only, type Settings, useStore } from "../../state/store";
import { useFit } from "./fit";
import { useHidden } from "./hidden";

/** A file of new rows, by its hash, with the choices for reading it. */
export interface NewRows {
  file: string;
  choices: Settings;
}

/** `row` is a position in the whole of the data, or else in a file of new rows. */
interface ChosenRow {
  row: number;
  among?: NewRows;
  data: string;
}

const chosen = signal<ChosenRow | undefined>(undefined);

export function stopExplaining(): void {
  chosen.value = undefined;
}

/** The row of the data whose reasons are on screen, which a script and a report then include. */
export const openRow = signal<number | undefined>(undefined);

/** Names the rows on screen, or is undefined where there are no reasons: in a lesson, or without a target. */
function useExplainable(): string | undefined {
  const { settings, task, run, source } = useFit();
  const isHidden = useHidden();
  const isWorkspace = useStore() === projectStore;
  if (!isWorkspace || task === "unsupervised" || run.value?.code || ["tabs", "explain"].some(isHidden))
    return undefined;
  const movesRows = (key: string) =>
    source?.kind === "file"
      ? key === "data.file" || groupOf(key) === "read"
      : ["data", "seed"].includes(groupOf(key));
  return JSON.stringify(only(settings, movesRows));
}

export const useCanExplain = () => useExplainable() !== undefined;

export function useChosenRow(): ChosenRow | undefined {
  const data = useExplainable();
  return chosen.value?.data === data ? chosen.value : undefined;
}

/** What makes the rows of a picture or a list open their reasons. */
export function useExplaining(among?: NewRows): Pick<Interaction, "onRow" | "litRow"> {
  const data = useExplainable();
  const shown = useChosenRow();
  if (data === undefined) return {};
  const litRow = JSON.stringify(shown?.among) === JSON.stringify(among) ? shown?.row : undefined;
  return {
    litRow,
    onRow(row) {
      chosen.value = row === litRow ? undefined : { row, among, data };
    },
  };
}
