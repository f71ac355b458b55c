/** How Python's download is going, and how long work is. */
import { useEffect, useState } from "preact/hooks";
import { engine } from "../engine/client";
import { stopAll, tasks } from "../state/query";

/** Work that ends sooner than this needs no progress bar. */
const PATIENCE_MS = 450;

const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);

/** Stands in for a picture, or lies over one, until Python is ready. */
export function BootStatus() {
  const status = engine.status.value;
  if (status.state === "ready") return null;
  if (status.state === "failed") {
    return (
      <div class="message fault" role="alert">
        <p>{status.message}</p>
        {status.canRetry && (
          <button type="button" onClick={() => engine.retry()}>
            Retry
          </button>
        )}
      </div>
    );
  }
  const bytes = status.state === "loading" ? status : undefined;
  return (
    <div class="message boot">
      <p>
        {bytes
          ? `Loading Python: ${megabytes(bytes.loaded)} of ${megabytes(bytes.total)} MB`
          : "Starting Python…"}
      </p>
      <progress aria-label="Loading Python" value={bytes?.loaded ?? 1} max={bytes?.total ?? 1} />
      <p class="hint">It runs in this tab, so your data never leaves the device.</p>
    </div>
  );
}

export function WorkProgress() {
  const [oldest] = tasks.value;
  const isWorking = engine.status.value.state === "ready" && oldest !== undefined;
  const [isLong, setLong] = useState(false);
  useEffect(() => {
    setLong(false);
    const timer = isWorking ? setTimeout(() => setLong(true), PATIENCE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isWorking, oldest]);
  if (!isWorking || !isLong) return null;
  return (
    <section class="working" aria-label="Work in progress">
      {engine.doing.value && <span data-doing>{engine.doing.value}</span>}
      <progress aria-label="Working" value={Math.max(...tasks.value.map((task) => task.share))} />
      <button type="button" onClick={stopAll}>
        Stop
      </button>
    </section>
  );
}
