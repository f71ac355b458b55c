/** Writes projects to the shelf, one at a time. Of changes that come faster than that, the newest wins. */
import { engine } from "../engine/client";
import { catalog, sourceNamed } from "../state/catalog";
import { linkStore } from "../state/link";
import { only, type Settings } from "../state/store";
import { saveProject } from "./database";
import { known, newId, remark, saveFault } from "./status";

/** Writing a large file to a full disk at each move of a slider would stall the page. */
const PAUSE_AFTER_FAULT_MS = 5000;

const waiting = new Map<string, Settings>();
let working: Promise<void> | undefined;
let lastFaultTime = 0;
let lastStoredFile: string | undefined;
let hasAskedToPersist = false;

export const usualName = (settings: Settings) =>
  settings["data.name"] ??
  (settings.data === "drawn"
    ? "Drawing"
    : (sourceNamed(settings.data ?? catalog.default_source)?.name ?? "Project"));

/** The work itself, without the keys that say where and how one page shows it. */
export const workIn = (settings: Settings) =>
  only(settings, (key) => !["project", "embed", "present", "hide"].includes(key));

export function explained(cause: unknown): string {
  return cause instanceof DOMException && cause.name === "QuotaExceededError"
    ? "The disk is full, or the browser gives this site no more of it. Free some space, or delete a project."
    : "The browser refuses this site its storage, as some do in a private window.";
}

export function saveSoon(settings: Settings): Promise<void> | undefined {
  const isPaused =
    saveFault.peek()?.id === settings.project && performance.now() - lastFaultTime < PAUSE_AFTER_FAULT_MS;
  if (isPaused) return undefined;
  waiting.set(settings.project, workIn(settings));
  working ??= drain();
  return working;
}

async function drain(): Promise<void> {
  for (const [id, settings] of waiting) {
    waiting.delete(id);
    await write(id, settings).catch((cause) => {
      lastFaultTime = performance.now();
      saveFault.value = { id, message: explained(cause) };
    });
  }
  working = undefined;
}

async function write(id: string, settings: Settings): Promise<void> {
  const hash = settings.data === "file" ? settings["data.file"] : undefined;
  const bytes = hash && (await engine.findFile(hash));
  // The page is asking for the file, and a project without it would be of no use.
  if (hash && !bytes) return;
  const { base, name = usualName(settings) } = known.get(id) ?? {};
  const file = hash && bytes ? { hash, bytes } : undefined;
  const saved = await saveProject({ id, settings, base: base && workIn(base), name, file }, newId());
  if (!saved) return;
  // Firefox puts this question to the user, so it waits until there is work to keep.
  if (!hasAskedToPersist) navigator.storage.persist().catch(console.debug);
  hasAskedToPersist = true;
  known.set(saved.id, { base: settings, name: saved.name });
  if (saveFault.peek()?.id === id) saveFault.value = undefined;
  if (saved.id !== id) moveToCopy(id, saved.id, saved.name);
  // The shelf has the earlier file, should Back call for it.
  if (lastStoredFile && lastStoredFile !== hash) engine.dropFile(lastStoredFile);
  lastStoredFile = hash;
}

function moveToCopy(id: string, copy: string, name: string): void {
  const next = waiting.get(id);
  if (next && waiting.delete(id)) waiting.set(copy, next);
  if (linkStore.settings.peek().project !== id) return;
  linkStore.change({ project: copy });
  remark.value = `The saved project differs from this tab's, perhaps through another tab. Both are kept: this one is now “${name}”.`;
}
