import { useState } from "preact/hooks";
import { useQuery } from "../../../state/query";
import type { Settings } from "../../../state/store";
import { useCanExplain } from "../../shared/explaining";
import { Waterfall } from "./Waterfall";

/** The reasons for a typed row. They follow the typing, once they are asked for. */
export function TypedReasons({ settings, row }: { settings?: Settings; row: Record<string, string> }) {
  const [isOpen, setOpen] = useState(false);
  const canExplain = useCanExplain();
  const query = useQuery(
    "explain_typed_row",
    canExplain && isOpen && settings ? { settings, row } : undefined,
  );
  if (!canExplain) return null;
  return (
    <details class="typed-reasons" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Why this prediction</summary>
      {isOpen && <Waterfall query={query} />}
    </details>
  );
}
