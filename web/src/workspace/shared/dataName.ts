import { useStore } from "../../state/store";

/** Tells one table from another, so that rows meant for one are not offered to the next. */
export function useDataName(): string {
  const settings = useStore().settings.value;
  return `${settings.data}/${settings["data.file"]}`;
}
