/** Back, Forward and a reload show a page as it was left. What is kept lives in the page's entry of the history. */
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { localStore, type Settings, type Store } from "./store";

const kept = <Value>(key: string): Value | undefined => history.state?.[key];

function keep(key: string, value: unknown): void {
  if (JSON.stringify(kept(key)) !== JSON.stringify(value))
    history.replaceState({ ...history.state, [key]: value }, "");
}

/** Browsers limit how often the history is rewritten, so what changes smoothly is kept when a gesture ends. */
function useKeeping(key: string, read: () => unknown): void {
  useLayoutEffect(() => {
    const events = ["click", "change", "scrollend"];
    const save = () => keep(key, read());
    for (const name of events) addEventListener(name, save);
    return () => {
      for (const name of events) removeEventListener(name, save);
    };
  }, []);
}

export function useKeptState<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(kept<Value>(key) ?? initial);
  const latest = useRef(value);
  // A link within the page starts a new entry, which must hold the value too.
  useKeeping(key, () => (latest.current === initial ? kept(key) : latest.current));
  const change = (next: Value) => {
    latest.current = next;
    keep(key, next);
    setValue(next);
  };
  return [value, change];
}

export function useKeptStore(key: string, initial: Settings): Store {
  const store = useMemo(() => localStore(kept<Settings>(key) ?? initial), []);
  useKeeping(key, () => (store.settings.peek() === initial ? undefined : store.settings.peek()));
  return store;
}

/**
 * Scrolls to where the page was left, or on a first visit to `start`. A link alone would keep the last page's place.
 * A page with links within itself gives a `visit` that changes with each entry of the history.
 */
export function useKeptPlace(start: () => number = () => 0, visit?: unknown): void {
  useLayoutEffect(() => scrollTo({ top: kept<number>("top") ?? start(), behavior: "instant" }), [visit]);
  useKeeping("top", () => scrollY);
}
