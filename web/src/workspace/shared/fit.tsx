/** The fit of the surrounding store's settings, shared by every panel that shows a part of it. */
import { type Signal, useSignal } from "@preact/signals";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useLayoutEffect } from "preact/hooks";
import type { Focus, Interaction } from "../../charts/interaction";
import { type ArgumentsOf, engine } from "../../engine/client";
import type { Changes, Description, Handle, Probe } from "../../engine/messages";
import { remark } from "../../projects/status";
import { callKey } from "../../state/firstScreen";
import { type Query, useQuery, useWork } from "../../state/query";
import { groupOf, only, type Settings, type Store, useStore } from "../../state/store";
import { altersHidden } from "./hidden";
import { type Setup, setupOf } from "./setup";
import type { ShownRun, UserCode } from "./userCode";

export interface Fit extends Setup {
  /** The settings that Python needs: without those that only arrange the page. */
  settings: Settings;
  description: Query<Description>;
  run: Query<ShownRun>;
  /** `settings` once their fit has come back, so that further pictures wait for it and find it cached.
   * Those pictures are of the library's model, so there are none for a user's code. */
  settled?: Settings;
  /** Opens pictures to picks and drags. */
  interaction: Interaction;
  /** What the pointer is on. */
  focus: Signal<Focus | undefined>;
}

export const FitContext = createContext<Fit | undefined>(undefined);
const ProbeContext = createContext<Probe | undefined>(undefined);

export function useFit(): Fit {
  const fit = useContext(FitContext);
  if (!fit) throw new Error("useFit needs a FitProvider around it.");
  return fit;
}

/** What lights up under the pointer. It is apart from the fit, so that a move redraws only what shows it. */
export const useProbe = () => useContext(ProbeContext);

const ARRANGING = [
  "view.tab",
  "view.picture",
  "view.file",
  "view.explore",
  "view.column",
  "view.other",
  "code",
  "embed",
  "present",
  "hide",
  "project",
  "compare",
  "tune",
  "predict",
];
const matters = (key: string) => !ARRANGING.includes(key) && !ARRANGING.includes(groupOf(key));
const shapesData = (key: string) => ["data", "read", "split", "seed"].includes(groupOf(key));

function ProbeProvider({ children }: { children: ComponentChildren }) {
  const { settled, focus, run } = useFit();
  const args = settled && run.value?.main && focus.value && { settings: settled, ...focus.value };
  const probe = useQuery("probe", args);
  return <ProbeContext.Provider value={args && probe.value}>{children}</ProbeContext.Provider>;
}

/** A picture invites a press or a drag whatever the link hides, so a refusal needs a word. */
function changeFromPicture(store: Store, changes: Changes, gesture?: string): void {
  if (altersHidden(store.settings.peek(), changes))
    remark.value = "This link hides that setting, so it keeps its value.";
  else store.change(changes, gesture);
}

/** Python turns a handle's position into settings, since only it knows what the position means. */
function useDragging(settings: Settings): NonNullable<Interaction["onDrag"]> {
  const store = useStore();
  const dragged = useSignal<ArgumentsOf<"drag"> | undefined>(undefined);
  const { value } = useQuery("drag", dragged.value);
  useLayoutEffect(() => value && changeFromPicture(store, value, "drag"), [value]);
  return ({ action, index }: Handle, x, y) => {
    dragged.value = { settings, action, index, x, y };
  };
}

interface Props {
  children: ComponentChildren;
  isPaused?: boolean;
  /** A user's code, to fit in place of the library's model. */
  code?: UserCode;
}

/** While it `isPaused`, nothing is asked of Python. */
export function FitProvider({ children, isPaused, code }: Props) {
  const store = useStore();
  const settings = only(store.settings.value, matters);
  const description = useQuery("describe", isPaused ? undefined : { settings: only(settings, shapesData) });
  const setup = setupOf(settings, description.value);
  const own = code?.model === setup.model?.id ? code : undefined;
  const key = callKey("run", { settings, code: own?.id });
  const run = useWork<ShownRun>(isPaused ? undefined : key, (job) =>
    own ? own.run(settings, job) : engine.call("run", { settings }, job),
  );
  const focus = useSignal<Focus | undefined>(undefined);
  const fit: Fit = {
    ...setup,
    settings,
    description,
    run,
    settled: run.value && !run.isStale && !own ? settings : undefined,
    interaction: { onPick: (pick) => changeFromPicture(store, pick), onDrag: useDragging(settings) },
    focus,
  };
  return (
    <FitContext.Provider value={fit}>
      <ProbeProvider>{children}</ProbeProvider>
    </FitContext.Provider>
  );
}
