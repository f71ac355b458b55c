import { useStore } from "../../state/store";

/** Tells whether the link's `hide=` lists a panel, a tab or a setting. */
export function useHidden(): (name: string) => boolean {
  const names = useStore().settings.value.hide?.split(",") ?? [];
  return (name) => names.includes(name);
}
