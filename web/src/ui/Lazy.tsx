import type { ComponentType } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { holdUntil } from "../state/activity";
import { saveAndReload } from "../state/reloading";

/** A part of the page whose code is fetched when it is first shown. Give it a `key` where `load` varies. */
export function Lazy({ load }: { load(): Promise<{ default: ComponentType }> }) {
  const [loaded, setLoaded] = useState<{ default: ComponentType } | "failed">();
  useLayoutEffect(() => {
    holdUntil(load().then(setLoaded, () => setLoaded("failed")));
  }, []);
  if (loaded !== "failed") return loaded ? <loaded.default /> : null;
  // A browser remembers a module that failed to load, so only a reload tries it again.
  return (
    <div class="message fault" role="alert">
      <p>This part of pyml did not load. Check your connection, then try again.</p>
      <button type="button" onClick={saveAndReload}>
        Retry
      </button>
    </div>
  );
}
