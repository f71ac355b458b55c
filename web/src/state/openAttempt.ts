/** The file that is being opened. Nothing else changes until it has been read. */
import { signal } from "@preact/signals";
import { holdBriefly } from "./activity";
import { localStore, type Store } from "./store";

/** As pyml/table/_limits.py has it. A larger file is refused before the browser loads it. */
export const MOST_BYTES = 100_000_000;

export interface Attempt {
  id: number;
  files: File[];
  /** It was given in answer to a link that asks for its file. */
  isAskedFor: boolean;
  /** `read.` settings for this file, apart from those of the work on screen. */
  choices: Store;
}

export const attempt = signal<Attempt | undefined>(undefined);
/** Counts the files that were given after a call had missed them. The settings do not change with those. */
export const lateArrivals = signal(0);

let lastId = 0;

export function openFiles(files: File[], isAskedFor = false): void {
  if (files.length === 0) return;
  holdBriefly();
  attempt.value = { id: ++lastId, files, isAskedFor, choices: localStore({}) };
}

export function endAttempt(): void {
  attempt.value = undefined;
}
