/** The tabs below the picture. Each is the default export of <name>/<Name>.tsx, fetched when it is opened. */
import type { ComponentType } from "preact";
import { useRef } from "preact/hooks";
import { useStore } from "../../state/store";
import { Lazy } from "../../ui/Lazy";
import { useHidden } from "../shared/hidden";

const MODULES: Record<string, (() => Promise<{ default: ComponentType }>) | undefined> = {
  Diagnose: () => import("./diagnose/Diagnose"),
  Explain: () => import("./explain/Explain"),
  Compare: () => import("./compare/Compare"),
  Tune: () => import("./tune/Tune"),
  Predict: () => import("./predict/Predict"),
  Table: () => import("./table/Table"),
  // It opens beside the picture, so Workspace.tsx loads it.
  Code: undefined,
};
const TABS = Object.entries(MODULES).map(([title, load]) => ({ id: title.toLowerCase(), title, load }));

export function Tabs() {
  const store = useStore();
  const isHidden = useHidden();
  const section = useRef<HTMLElement>(null);
  const tabs = TABS.filter(({ id }) => !isHidden(id));
  const open = tabs.find(({ id }) => id === store.settings.value["view.tab"]);
  const toggle = (id: string) => {
    store.change({ "view.tab": id === open?.id ? null : id });
    if (!open?.load && id !== "code")
      requestAnimationFrame(() => section.current?.scrollIntoView({ block: "nearest" }));
  };
  return (
    <section ref={section} class="tabs" aria-label="More about the model">
      <div class="tab-bar">
        {tabs.map(({ id, title }) => (
          <button
            key={id}
            type="button"
            data-tab={id}
            aria-expanded={id === open?.id}
            onClick={() => toggle(id)}
          >
            {title}
          </button>
        ))}
      </div>
      {open?.load && (
        <section class="tab-panel" aria-label={open.title}>
          <Lazy key={open.id} load={open.load} />
        </section>
      )}
    </section>
  );
}
