/** Turns generated data into a drawing of the same points. */
import { useLayoutEffect, useState } from "preact/hooks";
import { useQuery } from "../../../state/query";
import { type Settings, useStore } from "../../../state/store";
import { Icon } from "../../../ui/Icon";
import { Trouble } from "../../shared/Trouble";
import "./drawing.css";

export function EditPoints() {
  const store = useStore();
  const settings = store.settings.value;
  // The request lapses when the settings change, so that it never brings back earlier data.
  const [asked, setAsked] = useState<Settings>();
  const query = useQuery("editable", asked === settings ? { settings } : undefined);
  const changes = query.isStale ? undefined : query.value;
  useLayoutEffect(() => changes && store.change(changes), [changes]);
  return (
    <div class="edit-points">
      <button type="button" class="quiet" onClick={() => setAsked(settings)}>
        <Icon name="pen" />
        Edit these points
      </button>
      <Trouble query={query} />
    </div>
  );
}
