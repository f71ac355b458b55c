/** What this tab knows about its projects, shared by the code that saves them and the parts that show them. */
import { signal } from "@preact/signals";
import type { Settings } from "../state/store";

/** The settings that this tab takes to be stored for a project, or the name for a new one. */
export const known = new Map<string, { base?: Settings; name?: string }>();

/** Why a project's last change was not saved. */
export const saveFault = signal<{ id: string; message: string } | undefined>(undefined);
/** Something about the open project that the user should know. */
export const remark = signal("");

/** The settings of the drawing that other data replaced. Draw brings it back. */
export const drawingLeft = signal<Settings | undefined>(undefined);

export const writesInProgress = signal(0);

/** Counts the changes of the stored projects, by this tab and by others. */
export const storedChanges = signal(0);
const otherTabs = new BroadcastChannel("pyml-projects");
otherTabs.onmessage = () => storedChanges.value++;

export function announceChange(): void {
  storedChanges.value++;
  otherTabs.postMessage("changed");
}

export const isListOpen = signal(false);

export const newId = () => crypto.randomUUID().slice(0, 8);
