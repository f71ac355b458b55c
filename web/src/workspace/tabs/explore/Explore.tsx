/** The data before any model: its columns, their pairs and its rows, with the filter and new columns. */
import { groupOf, only, useStore } from "../../../state/store";
import { Lazy } from "../../../ui/Lazy";
import { useDataName } from "../../shared/dataName";
import { useFit } from "../../shared/fit";
import { Columns } from "./Columns";
import { FormulaTools } from "./FormulaTools";
import { Pairs } from "./Pairs";
import "../table/table.css";
import "./explore.css";

const PARTS = [
  { id: "columns", title: "Columns", changes: { "view.tab": "explore", "view.explore": null } },
  { id: "pairs", title: "Pairs", changes: { "view.tab": "explore", "view.explore": "pairs" } },
  { id: "table", title: "Table", changes: { "view.tab": "table", "view.explore": null } },
];
const loadTable = () => import("../table/Table");

export default function Explore() {
  const store = useStore();
  const fit = useFit();
  const { "view.tab": tab, "view.explore": named } = store.settings.value;
  const part = tab === "table" ? tab : named === "pairs" ? named : "columns";
  const settings = only(fit.settings, (key) => ["data", "read", "split", "seed"].includes(groupOf(key)));
  return (
    <div key={useDataName()} class="explore">
      <FormulaTools settings={settings}>
        <div class="segments">
          {PARTS.map(({ id, title, changes }) => (
            <button
              key={id}
              type="button"
              data-tab={id}
              aria-pressed={id === part}
              onClick={() => store.change(changes)}
            >
              {title}
            </button>
          ))}
        </div>
      </FormulaTools>
      {part === "columns" && <Columns settings={settings} />}
      {part === "pairs" && <Pairs settings={settings} />}
      {part === "table" && (
        <section aria-label="Table">
          <Lazy load={loadTable} />
        </section>
      )}
    </div>
  );
}
