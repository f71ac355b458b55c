import { Figure } from "../../../charts/Figure";
import type { RowReasons } from "../../../engine/messages";
import type { Query } from "../../../state/query";
import { Trouble } from "../../shared/Trouble";
import "./reasons.css";

export function Waterfall({ query }: { query: Query<RowReasons> }) {
  const { value, isStale } = query;
  return (
    <div class={isStale ? "waterfall stale" : "waterfall"} style={{ "--bars": value?.plot.y.names?.length }}>
      {value?.outcome && <p aria-live="polite">{value.outcome}</p>}
      {value && <Figure kind="waterfall" picture={value.plot} />}
      <Trouble query={query} />
    </div>
  );
}
