/** What this tab knows about its projects, shared by the code that saves them and the parts that show them. */
import { signal } from "@preact/signals";
import type { Settings } from "../state/store";

/** The settings that this tab takes to be stored for a project, or the name for a new one. */
export const known = new Map<string, { base?: Settings; name?: string }>();

/** Why a project's last change was not saved. */
export const saveFault = signal<{ id: string; message: string } | undefined>(undefined);
/** Something about the open project that the user should know. */
export const remark = signal("");

export const isListOpen = signal(false);

export const newId = () => crypto.randomUUID().slice(0, 8);
