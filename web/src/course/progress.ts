/** Which lessons were opened, and which of their questions answered rightly. One key a fact, so tabs never clash. */
import { signal } from "@preact/signals";
import { storage } from "../state/storage";

const PREFIX = "pyml.course.";

const stored = () => new Set(Object.keys(storage() ?? {}).filter((key) => key.startsWith(PREFIX)));
const facts = signal(stored());
addEventListener("storage", () => {
  facts.value = stored();
});

export function note(fact: string): void {
  facts.value = new Set([...facts.peek(), PREFIX + fact]);
  storage()?.setItem(PREFIX + fact, "1");
}

export const hasProgress = () => facts.value.size > 0;
export const isNoted = (fact: string) => facts.value.has(PREFIX + fact);

/** A lab's functions are stored by their place in it. */
export const noteSolved = (slug: string, place: number) => note(`${slug}.${place}`);
export const wasSolved = (slug: string, place: number) => isNoted(`${slug}.${place}`);
export const solvedIn = (slug: string) =>
  [...facts.value].filter((fact) => fact.startsWith(`${PREFIX}${slug}.`)).length;

export function resetProgress(): void {
  for (const fact of stored()) storage()?.removeItem(fact);
  facts.value = new Set();
}
