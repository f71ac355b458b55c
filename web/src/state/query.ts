/** A call to Python that follows its arguments: the newest wins, and the last result stays up meanwhile. */
import { signal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import {
  type ArgumentsOf,
  EngineError,
  type Exactly,
  engine,
  type Method,
  type ResultOf,
} from "../engine/client";
import { hold, holdBriefly } from "./activity";
import { callKey, storedResults } from "./firstScreen";

/** A call this young may finish before a newer one starts, so that a drag shows pictures on its way. */
const GRACE_MS = 250;
/** Painting the bar at every report would take a quarter of a core from the workers. */
const REPAINT_MS = 200;

export interface Query<T> {
  value?: T;
  error?: EngineError;
  /** The value or error is for other arguments than the present ones, or has not come yet. */
  isStale: boolean;
  isStopped: boolean;
  /** The value is the build's, and may be withdrawn; see firstScreen.ts. */
  isStored?: boolean;
  retry(): void;
}

interface Outcome<T> {
  key?: string;
  value?: T;
  error?: EngineError;
  isStopped?: boolean;
  isStored?: boolean;
}

export interface Task {
  share: number;
  since: number;
  stop(): void;
}

/** The work in progress, oldest first, for the progress bar and its Stop button. */
export const tasks = signal<readonly Task[]>([]);

/** Lists work under the progress bar, and keeps the page busy, until `finish` is called. */
export function beginTask(stop: () => void): { progress(share: number): void; finish(): void } {
  const task: Task = { share: 0, since: performance.now(), stop };
  const release = hold();
  let due = 0;
  tasks.value = [...tasks.peek(), task];
  return {
    progress(share) {
      task.share = share;
      if (performance.now() < due) return;
      due = performance.now() + REPAINT_MS;
      tasks.value = [...tasks.peek()];
    },
    finish() {
      tasks.value = tasks.peek().filter((other) => other !== task);
      release();
    },
  };
}

export function stopAll(): void {
  for (const task of tasks.peek()) task.stop();
}

engine.findVectorsWith(async (...request) => (await import("./sentences/vectors")).vectorsFor(...request));

const acceptances = signal(0);

/** Says yes to an estimate. Every query that it has held back goes ahead. */
export function acceptEstimate(error: EngineError): void {
  error.details.accept?.();
  acceptances.value++;
}

export interface Job {
  signal: AbortSignal;
  onProgress(share: number): void;
}

export function asEngineError(cause: unknown): EngineError {
  if (cause instanceof EngineError) return cause;
  const message = "Something went wrong in the page. Reload it; your settings are in its address.";
  return new EngineError({ kind: "internal", message, details: { cause: String(cause) } });
}

class Follower<T> {
  readonly outcome = signal<Outcome<T>>({});
  private wanted?: { key: string; work(job: Job): Promise<T> };
  private running?: { key: string; since: number; controller: AbortController };
  private graceTimer?: number;
  private stored: Outcome<T> = {};

  /** Until there is an outcome, a result of the first screen stands in. The work is done all the same. */
  shown(key: string | undefined): Outcome<T> {
    if (this.outcome.value.key !== undefined) return this.outcome.value;
    const results = storedResults.value;
    if (!results) this.stored = {};
    else if (key !== undefined && results.has(key))
      this.stored = { key, value: results.get(key) as T, isStored: true };
    return this.stored.key ? this.stored : this.outcome.value;
  }

  want(wanted: Follower<T>["wanted"]): void {
    this.wanted = wanted;
    clearTimeout(this.graceTimer);
    const { running } = this;
    if (!running) this.startIfNeeded();
    else if (running.key !== wanted?.key) {
      const grace = wanted ? running.since + GRACE_MS - performance.now() : 0;
      this.graceTimer = window.setTimeout(() => running.controller.abort(), grace);
    }
  }

  retry = (): void => {
    this.outcome.value = {};
    this.want(this.wanted);
  };

  private async startIfNeeded(): Promise<void> {
    if (!this.wanted || this.wanted.key === this.outcome.peek().key) return;
    const { key, work } = this.wanted;
    const controller = new AbortController();
    this.running = { key, since: performance.now(), controller };
    const task = beginTask(() => {
      this.outcome.value = { key: this.wanted?.key, isStopped: true };
      controller.abort();
    });
    const outcome: Outcome<T> = await work({ signal: controller.signal, onProgress: task.progress }).then(
      (value) => ({ key, value }),
      (cause) => ({ key, error: asEngineError(cause) }),
    );
    if (!controller.signal.aborted) this.outcome.value = outcome;
    clearTimeout(this.graceTimer);
    this.running = undefined;
    task.finish();
    this.startIfNeeded();
  }
}

/** Does `work` whenever `key` changes. With no key it waits, and keeps what it has as stale. */
export function useWork<T>(key: string | undefined, work: (job: Job) => Promise<T>): Query<T> {
  const follower = useMemo(() => new Follower<T>(), []);
  useLayoutEffect(() => {
    holdBriefly();
    follower.want(key === undefined ? undefined : { key, work });
  }, [key]);
  useLayoutEffect(() => () => follower.want(undefined), []);
  useLayoutEffect(
    () => acceptances.subscribe(() => follower.outcome.peek().error?.kind === "estimate" && follower.retry()),
    [],
  );
  const outcome = follower.shown(key);
  const isStale = key === undefined || outcome.key !== key;
  const { value, error, isStopped = false, isStored } = outcome;
  return { value, error, isStale, isStopped: isStopped && !isStale, isStored, retry: follower.retry };
}

/** Calls a method of pyml/workbench/worker/methods.py whenever `args` change. */
export function useQuery<M extends Method, Given extends ArgumentsOf<M>>(
  method: M,
  args: Exactly<M, Given> | undefined,
  background = false,
): Query<ResultOf<M>> {
  const key = args && callKey(method, args);
  return useWork(key, (job) =>
    engine.call<M, Given>(method, args as Exactly<M, Given>, { ...job, background }),
  );
}
