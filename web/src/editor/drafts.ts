/** Edits are kept in the browser's small store, at every change, so no reload or update can lose them. */
import { useMemo, useState } from "preact/hooks";
import { saveBeforeReload } from "../state/reloading";
import { storage } from "../state/storage";

interface Stored {
  /** Absent while the code is the original, so that a new release can improve that. */
  text?: string;
  /** The edits that the last reset or replacement took away. */
  previous?: string;
}

export interface Draft {
  text: string;
  isEdited: boolean;
  /** The text is `first`, which the user has not changed. */
  isBorrowed: boolean;
  /** False once the browser has refused to store a change. */
  isSaved: boolean;
  edit(text: string): void;
  /** Puts other code in the editor, and keeps the edits for `undo`. */
  replace(text: string): void;
  reset(): void;
  /** Brings back the edits that were replaced, if there are any. It works after a reload too. */
  undo?(): void;
}

/** For as long as the page lives, also where the browser refuses its store. */
const unsaved = new Map<string, Stored>();

function read(name: string): Stored {
  try {
    const { text, previous } = unsaved.get(name) ?? JSON.parse(storage()?.getItem(name) ?? "{}");
    const [kept, before] = [text, previous].map((each) => (typeof each === "string" ? each : undefined));
    return { text: kept, previous: before };
  } catch {
    return {};
  }
}

function write(name: string, stored: Stored): void {
  try {
    localStorage.setItem(name, JSON.stringify(stored));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, stored);
  }
}

saveBeforeReload({
  isSaved: () => unsaved.size === 0,
  save() {
    for (const [name, stored] of [...unsaved]) write(name, stored);
  },
});

const nameOf = (key: string) => `pyml-code/${key}`;

/** The edited text that is stored under `key`, if there is any. */
export const storedDraft = (key: string) => read(nameOf(key)).text;

/** The code that is stored under `key`, such as `model/kmeans`. Without any, it is `first` or the original. */
export function useDraft(key: string, original: string, first = original): Draft {
  const name = nameOf(key);
  const [, redraw] = useState({});
  const current = useMemo(() => ({ stored: read(name), isTouched: false }), [name]);
  const { stored } = current;
  const text = stored.text ?? (current.isTouched ? original : first);
  const isEdited = text !== original;
  const put = (next: string, previous: string | undefined) => {
    // Another tab may have stored other edits since this one read them.
    const others = read(name).text;
    const kept = others !== undefined && others !== current.stored.text ? others : previous;
    current.stored = { text: next === original ? undefined : next, previous: kept };
    current.isTouched = true;
    write(name, current.stored);
    redraw({});
  };
  const replace = (next: string) => put(next, isEdited ? text : stored.previous);
  const { previous } = stored;
  return {
    text,
    isEdited,
    isBorrowed: isEdited && stored.text === undefined,
    isSaved: !unsaved.has(name),
    edit: (next) => put(next, next === previous ? undefined : previous),
    replace,
    reset: () => replace(original),
    undo:
      previous === undefined || previous === text
        ? undefined
        : () => put(previous, isEdited ? text : undefined),
  };
}
