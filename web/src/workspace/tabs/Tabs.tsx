/** The tabs below the picture or the scores. Each is the default export of <name>/<Name>.tsx, fetched when it is opened. */
import type { ComponentType } from "preact";
import { useRef } from "preact/hooks";
import { useStore } from "../../state/store";
import { Lazy } from "../../ui/Lazy";
import { useHidden } from "../shared/hidden";
import { wantedTab } from "./openTab";

const MODULES: Record<string, (() => Promise<{ default: ComponentType }>) | undefined> = {
  Explore: () => import("./explore/Explore"),
  Diagnose: () => import("./diagnose/Diagnose"),
  Explain: () => import("./explain/Explain"),
  Compare: () => import("./compare/Compare"),
  Tune: () => import("./tune/Tune"),
  Predict: () => import("./predict/Predict"),
  Picture: () => import("./picture/Picture"),
  // It opens beside the picture, so Workspace.tsx loads it.
  Code: undefined,
};
const TABS = Object.entries(MODULES).map(([title, load]) => ({ id: title.toLowerCase(), title, load }));

/** Where the tabs fill the screen, one is always open. */
export function Tabs({ isFilling }: { isFilling?: boolean }) {
  const store = useStore();
  const isHidden = useHidden();
  const section = useRef<HTMLElement>(null);
  const settings = store.settings.value;
  const isAbsent = (id: string) =>
    (id === "picture" && settings.data !== "file") || (id === "explore" && isHidden("table"));
  const tabs = TABS.filter(({ id }) => !isHidden(id) && !isAbsent(id));
  const fallback = isFilling ? (tabs.find(({ id }) => id === "picture") ?? tabs[0]) : undefined;
  const open = tabs.find(({ id }) => id === wantedTab(settings)) ?? fallback;
  const toggle = (id: string) => {
    if (isFilling) return store.change({ "view.tab": id });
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
