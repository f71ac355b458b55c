/**
 * Work on an opened file or a drawing is a project, which the link names as `project=<id>`.
 * Only a change saves it: following a link, or going Back, never overwrites what is stored.
 */
import { engine } from "../engine/client";
import { holdUntil } from "../state/activity";
import { linkStore } from "../state/link";
import { saveBeforeReload } from "../state/reloading";
import { changed, groupOf, type Settings, type Store, unsetting } from "../state/store";
import { drawingLeft, known, newId, remark, saveFault, writesInProgress } from "./status";

/** An embedded page has no list of projects, so nobody could find or delete them. */
const isEmbedded = (settings: Settings) => ["1", "true"].includes(settings.embed);

const isOwnData = (settings: Settings) =>
  settings.data === "file" ? !!settings["data.file"] : settings.data === "drawn" && !!settings["data.points"];

let lastWrite: Promise<unknown> | undefined;

function save(): void {
  const settings = linkStore.settings.peek();
  if (!settings.project || isEmbedded(settings)) return;
  writesInProgress.value++;
  const writing = import("./saving").then(
    ({ saveSoon }) => saveSoon(settings),
    () => {
      saveFault.value = {
        id: settings.project,
        message: "Part of pyml did not load. Check your connection.",
      };
    },
  );
  lastWrite = holdUntil(writing.finally(() => writesInProgress.value--));
}

export function saveAgain(): void {
  saveFault.value = undefined;
  save();
}

const hasFailed = () => !!saveFault.peek() && saveFault.peek()?.id === linkStore.settings.peek().project;

saveBeforeReload({
  isSaved: () => writesInProgress.peek() === 0 && !hasFailed(),
  save() {
    if (hasFailed()) saveAgain();
    return lastWrite;
  },
});

/** The link's store, with each change saved. */
export const projectStore: Store = {
  settings: linkStore.settings,
  change(changes, gesture) {
    const before = linkStore.settings.peek();
    const after = changed(before, changes);
    const keys = Object.keys(changes);
    const begins =
      !after.project && isOwnData(after) && !isEmbedded(after) && keys.some((key) => groupOf(key) !== "view");
    if (before.project && !known.has(before.project)) known.set(before.project, { base: before });
    const id = begins ? newId() : after.project;
    if (begins) known.set(id, {});
    if (after.data === "drawn") drawingLeft.value = undefined;
    else if (before.data === "drawn") drawingLeft.value = before;
    if (id !== before.project) remark.value = "";
    linkStore.change(begins ? { ...changes, project: id } : changes, gesture);
    if (keys.some((key) => key !== "view.step")) save();
  },
};

/** Puts other work on screen, in one step for Back. */
export function show(settings: Settings): void {
  remark.value = "";
  linkStore.change({ ...unsetting(linkStore.settings.peek(), () => true), ...settings });
}

/** Shows work and stores it as a project of its own. */
export function beginProject(settings: Settings, name?: string): void {
  const id = newId();
  known.set(id, { name });
  show({ ...settings, project: id });
  save();
}

engine.findFilesWith(async (hash) => (await import("./database")).storedFile(hash));
