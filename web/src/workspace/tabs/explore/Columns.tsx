/** The columns by their association with the target, and the distribution of the one that is chosen. */
import { useState } from "preact/hooks";
import type { Cure } from "../../../engine/messages";
import { useQuery } from "../../../state/query";
import { type Settings, useStore } from "../../../state/store";
import { useFit } from "../../shared/fit";
import { choosingTarget } from "../../shared/setup";
import { Cures } from "../../shared/Trouble";
import { using } from "../table/overrides";
import { Ranked } from "./Ranked";

/** A longer list than this needs a search box. */
const FEW_COLUMNS = 25;

export function Columns({ settings }: { settings: Settings }) {
  const store = useStore();
  const fit = useFit();
  const [{ search, page }, setPlace] = useState({ search: "", page: 0 });
  const ranking = useQuery("rank_columns", { settings, search, page });
  const description = fit.description.value;
  const target = description?.target;
  const named = (name?: string) => description?.columns.find((column) => column.name === name);
  const entries = ranking.value?.entries ?? [];
  const strongest = entries.find(({ name }) => name !== target && !named(name)?.left_out) ?? entries[0];
  const column = named(store.settings.value["view.column"]) ?? named(strongest?.name);
  const pictures = useQuery("column_pictures", column && { settings, column: column.name });

  const actions: Cure[] = [];
  if (description && column && column.name !== target && fit.source?.kind === "file") {
    const { name, task, left_out } = column;
    const all = store.settings.value;
    if (task)
      actions.push({
        label: `Predict ${name}`,
        changes: { ...choosingTarget(all, fit, description, name), "view.column": null },
      });
    if (left_out !== "empty")
      actions.push({
        label: left_out ? `Use ${name} in the model` : `Leave ${name} out of the model`,
        changes: { ...using(all, [name], !!left_out), "view.column": name },
      });
  }
  return (
    <Ranked
      noun="column"
      ranking={ranking}
      pictures={pictures}
      chosen={column && (entries.find(({ name }) => name === column.name) ?? column)}
      labelOf={({ name }) => (named(name)?.left_out ? `${name} (left out)` : name)}
      onChoose={({ name }) => store.change({ "view.column": name, "view.other": null })}
      onPage={(page) => setPlace({ search, page })}
      actions={<Cures cures={actions} />}
    >
      <h3>{target ? `Association with ${target}` : "Columns"}</h3>
      {(description?.columns.length ?? 0) > FEW_COLUMNS && (
        <input
          type="search"
          aria-label="Find a column"
          placeholder="Find a column"
          value={search}
          onInput={({ currentTarget }) => setPlace({ search: currentTarget.value, page: 0 })}
        />
      )}
    </Ranked>
  );
}
