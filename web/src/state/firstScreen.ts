/** A page that opens at `#/play` shows the build's results for that link until Python has computed them. */
import { effect, signal } from "@preact/signals";
import { engine, storedCalls } from "../engine/client";
import { isBusy } from "./activity";
import { linkStore, path } from "./link";

/** A moved slider leaves the picture up, dimmed, as any new fit does. With these it would show other work. */
const OTHER_WORK = ["data", "model", "project"];

export const callKey = (method: string, args: object) => JSON.stringify([method, args]);

/** Results by `callKey`, for as long as they may be shown. */
export const storedResults = signal<ReadonlyMap<string, unknown> | undefined>(undefined);

const isPlainLink = () => path.peek() === "/play" && Object.keys(linkStore.settings.peek()).length === 0;

export function showFirstScreen(): void {
  if (!isPlainLink()) return;
  let isOver = false;
  const end = () => {
    isOver = true;
    storedResults.value = undefined;
  };
  addEventListener("popstate", () => isPlainLink() || end());
  effect(() => {
    if (isOver) return;
    const { state } = engine.status.value;
    const isOtherWork = OTHER_WORK.some((key) => key in linkStore.settings.value);
    if (isOtherWork || state === "failed" || (state === "ready" && !isBusy.value)) end();
  });
  // Without the file, the page waits for Python as it does at any other link.
  storedCalls().then((calls) => {
    if (!isOver)
      storedResults.value = new Map(calls.map((call) => [callKey(call.method, call.args), call.value]));
  }, console.debug);
}
