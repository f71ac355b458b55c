import { useLayoutEffect, useState } from "preact/hooks";
import { holdUntil } from "../state/activity";

/** Whether the browser may delete the projects by itself. Saving the first one asks it not to. */
export function Persistence() {
  const [isGranted, setGranted] = useState<boolean>();
  useLayoutEffect(() => {
    holdUntil(navigator.storage.persisted().then(setGranted, () => setGranted(false)));
  }, []);
  if (isGranted === undefined) return null;
  return (
    <p class="hint" data-persistent={String(isGranted)}>
      {isGranted
        ? "This browser has granted persistent storage: it will not delete projects to free space."
        : "This browser has not granted persistent storage. It may delete projects when space is short. Safari deletes them after seven days without a visit."}
    </p>
  );
}
