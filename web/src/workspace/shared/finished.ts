import { useRef } from "preact/hooks";
import { groupOf, only, type Settings, SHOWING } from "../../state/store";
import { useFit } from "./fit";

/** The settings that decide the finished model and its names: without the axes, the timeline's step and the like. */
export const ofModel = (settings: Settings) =>
  only(settings, (key) => groupOf(key) === "segments" || !SHOWING.includes(groupOf(key)));

/** Those settings, from the moment that their fit has come back. Moving the timeline does not change them. */
export function useFinished(): Settings | undefined {
  const { settings, settled } = useFit();
  const wanted = ofModel(settings);
  const lastFitted = useRef("");
  if (settled) lastFitted.current = JSON.stringify(wanted);
  return lastFitted.current === JSON.stringify(wanted) ? wanted : undefined;
}
