/** What the browser holds for the project that the link names. Another tab may rename or delete it. */
import { computed, effect, signal } from "@preact/signals";
import { holdUntil } from "../state/activity";
import { linkStore } from "../state/link";
import { storedChanges } from "./status";

const projectId = computed(() => linkStore.settings.value.project);
const found = signal<{ id: string; name?: string } | undefined>(undefined);

/** Undefined until it has been looked up. It has no `name` if the browser does not hold it. */
export const storedProject = computed(() => (found.value?.id === projectId.value ? found.value : undefined));

effect(() => {
  const [id, changes] = [projectId.value, storedChanges.value];
  if (!id) return;
  const lookUp = async () => {
    const name = await import("./database").then(({ storedName }) => storedName(id)).catch(() => undefined);
    if (id === projectId.peek() && changes === storedChanges.peek()) found.value = { id, name };
  };
  holdUntil(lookUp());
});
