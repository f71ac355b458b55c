/** Which lessons were opened, and which of their questions answered rightly. One key a fact, so tabs never clash. */
import { signal } from "@preact/signals";
import { storage } from "../state/storage";

const PREFIX = "pyml.course.";

const stored = () => new Set(Object.keys(storage() ?? {}).filter((key) => key.startsWith(PREFIX)));
const facts = signal(stored());
addEventListener("storage", () => {
  facts.value = stored();
});

function note(fact: string): void {
  facts.value = new Set([...facts.peek(), PREFIX + fact]);
  storage()?.setItem(PREFIX + fact, "1");
}

export const noteOpened = (slug: string) => note(slug);
export const noteSolved = (slug: string, question: number) => note(`${slug}.${question}`);

export const hasProgress = () => facts.value.size > 0;
export const wasOpened = (slug: string) => facts.value.has(PREFIX + slug);
export const wasSolved = (slug: string, question: number) => facts.value.has(`${PREFIX}${slug}.${question}`);
export const solvedIn = (slug: string) =>
  [...facts.value].filter((fact) => fact.startsWith(`${PREFIX}${slug}.`)).length;

export function resetProgress(): void {
  for (const fact of stored()) storage()?.removeItem(fact);
  facts.value = new Set();
}
