import { signal } from "@preact/signals";

/** Why the last export failed. It shows outside the menu, which has closed by then. */
export const exportFault = signal("");
