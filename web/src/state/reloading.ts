/** A reload saves first. If some work is still not saved, the browser asks before it reloads or closes the page. */

export interface Work {
  isSaved(): boolean;
  /** Saves at once what is waiting to be saved. A reload by the browser does not wait for a promise. */
  save(): unknown;
}

const guarded = new Set<Work>();
const unsaved = () => [...guarded].filter((work) => !work.isSaved());

/** Returns the function that ends this. */
export function saveBeforeReload(work: Work): () => void {
  guarded.add(work);
  return () => guarded.delete(work);
}

/** Use this in place of `location.reload`. */
export async function saveAndReload(): Promise<void> {
  await Promise.allSettled(unsaved().map(async (work) => work.save()));
  location.reload();
}

addEventListener("beforeunload", (event) => {
  for (const work of unsaved()) work.save();
  if (unsaved().length === 0) return;
  event.preventDefault();
  // Chrome before 119 asks only for this.
  event.returnValue = true;
});
