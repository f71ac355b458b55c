/**
 * The projects in IndexedDB. docs/your-data.md describes the records, which every later release must open.
 * Each change is one transaction, so neither a killed tab nor a second one can leave half of it.
 */
import { createStore, get, promisifyRequest } from "idb-keyval";
import { deleteVectors } from "../state/sentences/stored";
import { groupOf, type Settings } from "../state/store";
import { announceChange } from "./status";

const VERSION = 1;
export const MOST_LETTERS_IN_A_NAME = 200;

interface Stored {
  version: number;
  name: string;
  /** When it last changed, in milliseconds since 1970. */
  saved: number;
  settings: Settings;
}

export type Project = Stored & { id: string };
export interface Unreadable {
  id: string;
  name: string;
  fault: string;
}

export interface Draft {
  id: string;
  settings: Settings;
  /** What this tab takes the stored settings to be. A new project has none. */
  base?: Settings;
  /** The name that it gets if it is not stored yet. */
  name: string;
  file?: { hash: string; bytes: Uint8Array };
}

const shelf = createStore("pyml", "projects");
const PROJECT = "project:";
const FILE = "file:";
const keysFrom = (prefix: string) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

function checked(id: string, record: Partial<Stored> | null | undefined): Project | Unreadable {
  const { version, name, saved, settings } = record ?? {};
  const title = typeof name === "string" ? name : "Unknown project";
  if (typeof version === "number" && version > VERSION) {
    return { id, name: title, fault: "A newer release of pyml saved it. Reload the page, and press Update." };
  }
  const hasSettings =
    settings?.constructor === Object && Object.values(settings).every((text) => typeof text === "string");
  if (
    version === VERSION &&
    name === title &&
    typeof saved === "number" &&
    Math.abs(saved) < 8e15 &&
    hasSettings
  ) {
    return { id, version, name, saved, settings };
  }
  return { id, name: title, fault: "It is damaged. Import an exported copy, or open its file again." };
}

/** Settles once the disk has the change. A full disk shows only then. */
function changing<T>(change: (store: IDBObjectStore) => Promise<T>): Promise<T> {
  return shelf("readwrite", async (store) => {
    const { transaction } = store;
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [result] = await Promise.all([change(store), committed]);
    announceChange();
    return result;
  });
}

async function projectsIn(store: IDBObjectStore): Promise<(Project | Unreadable)[]> {
  const [keys, records] = await Promise.all([
    promisifyRequest(store.getAllKeys(keysFrom(PROJECT))),
    promisifyRequest(store.getAll(keysFrom(PROJECT))),
  ]);
  return keys.map((key, index) => checked(String(key).slice(PROJECT.length), records[index]));
}

/** The newest first. */
export async function listProjects(): Promise<(Project | Unreadable)[]> {
  const time = (project: Project | Unreadable) => ("saved" in project ? project.saved : 0);
  return (await shelf("readonly", projectsIn)).sort((one, other) => time(other) - time(one));
}

export async function storedName(id: string): Promise<string | undefined> {
  const project = checked(id, await get(PROJECT + id, shelf));
  return "settings" in project ? project.name : undefined;
}

export async function storedFile(hash: string): Promise<Uint8Array | undefined> {
  const bytes = await get(FILE + hash, shelf);
  return bytes instanceof Uint8Array ? bytes : undefined;
}

/** Two tabs that only look at the same work in different ways are not in conflict. */
function isSameWork(one: Settings | undefined, other: Settings): boolean {
  const isEqual = (key: string) => groupOf(key) === "view" || one?.[key] === other[key];
  return !!one && Object.keys({ ...one, ...other }).every(isEqual);
}

async function unusedName(store: IDBObjectStore, wanted: string): Promise<string> {
  const taken = new Set((await projectsIn(store)).map(({ name }) => name));
  const stem = wanted.replace(/ \(\d+\)$/, "").slice(0, MOST_LETTERS_IN_A_NAME - 10);
  let name = wanted.slice(0, MOST_LETTERS_IN_A_NAME);
  for (let copy = 2; taken.has(name); copy++) name = `${stem} (${copy})`;
  return name;
}

/**
 * Stores a draft, and returns the project that now holds it, or nothing if it had nothing to add.
 * Where the stored project has moved on without this tab, the draft becomes a copy named by `spareId`.
 */
export function saveProject(draft: Draft, spareId: string): Promise<Project | undefined> {
  const { settings, base, file } = draft;
  return changing(async (store) => {
    const record = await promisifyRequest(store.get(PROJECT + draft.id));
    const stored = record === undefined ? undefined : checked(draft.id, record);
    const mayReplace =
      stored && "settings" in stored && [base, settings].some((own) => isSameWork(own, stored.settings));
    if (!mayReplace && isSameWork(base, settings)) return undefined;
    const id = stored && !mayReplace ? spareId : draft.id;
    const name = mayReplace ? stored.name : await unusedName(store, stored?.name ?? draft.name);
    // A file that has just been opened is written in any case: the stored copy may be the damaged one.
    if (file && !(base && (await promisifyRequest(store.count(FILE + file.hash))))) {
      store.put(file.bytes, FILE + file.hash);
    }
    const saved: Stored = { version: VERSION, name, saved: Date.now(), settings };
    store.put(saved, PROJECT + id);
    return { ...saved, id };
  });
}

export function renameProject(id: string, name: string): Promise<void> {
  return changing(async (store) => {
    const record = await promisifyRequest(store.get(PROJECT + id));
    if ("settings" in checked(id, record)) store.put({ ...record, name }, PROJECT + id);
  });
}

/** Deletes the files that no other project names, too. Sentence vectors belong to no one project, so all go. */
export async function deleteProject(id: string): Promise<void> {
  await deleteVectors();
  return changing(async (store) => {
    store.delete(PROJECT + id);
    // A newer release may keep a file's hash anywhere in its record.
    const others = JSON.stringify(await promisifyRequest(store.getAll(keysFrom(PROJECT))));
    for (const key of await promisifyRequest(store.getAllKeys(keysFrom(FILE)))) {
      if (!others.includes(String(key).slice(FILE.length))) store.delete(key);
    }
  });
}
