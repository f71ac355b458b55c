/** Pairs of columns by their association, and the picture of the pair that is chosen. */
import { useState } from "preact/hooks";
import { useQuery } from "../../../state/query";
import { type Settings, useStore } from "../../../state/store";
import { useFit } from "../../shared/fit";
import { Ranked } from "./Ranked";

export function Pairs({ settings }: { settings: Settings }) {
  const store = useStore();
  const names = useFit().description.value?.columns.map(({ name }) => name) ?? [];
  const [{ column, page }, setPlace] = useState({ column: "", page: 0 });
  const ranking = useQuery("rank_pairs", { settings, column, page });
  const { "view.column": name, "view.other": other } = store.settings.value;
  const isNamed = names.includes(name) && names.includes(other);
  const chosen = isNamed ? { name, other, kind: "" } : ranking.value?.entries[0];
  const pair =
    chosen?.other === undefined ? undefined : { settings, column: chosen.name, other: chosen.other };
  const pictures = useQuery("pair_pictures", pair);
  return (
    <Ranked
      noun="pair"
      ranking={ranking}
      pictures={pictures}
      chosen={chosen}
      labelOf={({ name, other }) => (other === column ? name : `${name} and ${other}`)}
      onChoose={({ name, other }) => store.change({ "view.column": name, "view.other": other ?? null })}
      onPage={(page) => setPlace({ column, page })}
    >
      <label>
        Pairs with
        <select
          value={column}
          onChange={({ currentTarget }) => {
            setPlace({ column: currentTarget.value, page: 0 });
            if (isNamed) store.change({ "view.other": null });
          }}
        >
          <option value="">any column</option>
          {names.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </label>
    </Ranked>
  );
}
